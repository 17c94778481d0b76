package network

import (
	"math"

	"pleat/sequence/protein"
)

// The outputs for a residue are the logits of the eight states, then those of
// its profile, which only training uses.
const (
	states  = len(protein.Eight)
	outputs = states + aminoAcids
)

// reduced gives each of the eight states its place in protein.Three.
var reduced = func() (places [states]int) {
	for s := range places {
		places[s] = protein.Three.Index(protein.Standard[s])
	}
	return places
}()

// softmax turns logits into probabilities, none of which is zero.
func softmax(probabilities, logits []float32, temperature float32) {
	top := logits[0]
	for _, v := range logits {
		if v > top {
			top = v
		}
	}
	var sum float32
	for i, v := range logits {
		probabilities[i] = float32(math.Exp(float64(max((v-top)/temperature, -60))))
		sum += probabilities[i]
	}
	for i := range logits {
		probabilities[i] /= sum
	}
}

// belief holds the probabilities of the eight states.
type belief [states]float32

func newBelief(outputs []float32, temperature float32) (b belief) {
	softmax(b[:], outputs[:states], temperature)
	return b
}

func (b *belief) three() (sums [len(protein.Three)]float32) {
	for s, p := range b {
		sums[reduced[s]] += p
	}
	return sums
}

// stateLoss is the mean of the three-state and eight-state cross-entropies,
// or the former alone for a label that says no more. It writes the gradient of the logits.
func stateLoss(gradient []float32, b *belief, state int, threeState bool) float64 {
	share := float32(0.5) // of the eight-state term
	if threeState {
		share = 0
	}
	group := b.three()[reduced[state]]
	for s, p := range b {
		gradient[s] = p
		if reduced[s] == reduced[state] {
			gradient[s] -= (1 - share) * p / group
		}
	}
	gradient[state] -= share
	return -float64(share)*math.Log(float64(b[state])) - float64(1-share)*math.Log(float64(group))
}

// profileGradient writes the gradient of the cross-entropy of a profile's column.
func profileGradient(gradient, logits []float32, target *column) {
	softmax(gradient, logits, 1)
	for a, f := range target {
		gradient[a] -= f
	}
}
