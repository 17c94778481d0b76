package sequence

import (
	"math"

	"pleat/sequence/protein"
)

// changeCost is what a change of state must gain, in residues expected to be
// right. On held-out clusters it removes doubtful fragments, which adds 2 to the
// network's SOV99 and 5 to GOR's, and costs no Q3.
const changeCost = 0.15

// Smoothed returns the three-state prediction whose states have the greatest
// sum of probabilities, less a cost for each change of state.
func Smoothed(probabilities []float32) Prediction {
	// Integers let the compiler take maxima without branching.
	const one = 1 << 29
	cost := int32(math.Round(changeCost * one))
	// lag is how far the best path that ends in each state is behind the best of all.
	lags := make([][3]int32, len(probabilities)/3)
	var helix, strand, coil int32
	for i := range lags {
		row := probabilities[3*i : 3*i+3]
		helix = min(helix, cost) - int32(row[0]*one)
		strand = min(strand, cost) - int32(row[1]*one)
		coil = min(coil, cost) - int32(row[2]*one)
		best := min(helix, strand, coil)
		helix, strand, coil = helix-best, strand-best, coil-best
		lags[i] = [3]int32{helix, strand, coil}
	}
	states, state := make([]byte, len(lags)), 0
	for i := len(lags) - 1; i >= 0; i-- {
		if i == len(lags)-1 || lags[i][state] > cost {
			for state = 0; lags[i][state] != 0; {
				state++
			}
		}
		states[i] = protein.Three[state]
	}
	return Prediction{Alphabet: protein.Three, States: protein.States(states), Probabilities: probabilities}
}
