package network

import (
	"fmt"
	"sync"

	"pleat/internal/kernel"
	"pleat/internal/nn"
	"pleat/sequence"
	"pleat/sequence/protein"
)

// A long sequence is read in overlapping pieces. They bound the memory, stay in
// cache, and are no longer than the chains that the network has learnt from.
const (
	pieceLength = 1024
	pieceMargin = 64 // residues at a cut that serve only as context
)

// Model is a trained network. It is immutable and safe for concurrent use.
type Model struct {
	network     *nn.Network
	temperature float32 // divides the logits
	threeState  bool    // it has seen no eight-state labels
}

var _ sequence.Predictor = (*Model)(nil)

var workspaces = sync.Pool{New: func() any { return new(nn.Workspace) }}

// UsesProfile reports whether the model reads Sequence.Profile. Such a model
// takes a sequence with no profile as an alignment of itself alone.
func (m *Model) UsesProfile() bool { return m.network.Shape().Inputs == profileFeatures }

// Size returns the number of weights.
func (m *Model) Size() int { return m.network.Shape().Size() }

// Predict returns a state and calibrated probabilities for each residue. Eight
// states are the likeliest of each row. Three are smoothed, so a residue may
// take its neighbours' state where that is nearly as likely.
func (m *Model) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	switch {
	case alphabet != protein.Three && alphabet != protein.Eight:
		return sequence.Prediction{}, fmt.Errorf("the network cannot predict the states %q", alphabet)
	case alphabet == protein.Eight && m.threeState:
		return sequence.Prediction{}, sequence.ErrThreeStatesOnly
	}
	if err := checkProfile(seq); err != nil {
		return sequence.Prediction{}, err
	}
	probabilities := make([]float32, 0, len(seq.Residues)*len(alphabet))
	m.run(seq, func(_ int, outputs []float32) {
		b := newBelief(outputs, m.temperature)
		if alphabet == protein.Eight {
			probabilities = append(probabilities, b[:]...)
		} else {
			three := b.three()
			probabilities = append(probabilities, three[:]...)
		}
	})
	if err := sequence.CheckProbabilities(probabilities); err != nil {
		return sequence.Prediction{}, err
	}
	if alphabet == protein.Eight {
		return sequence.FromProbabilities(alphabet, probabilities), nil
	}
	return sequence.Smoothed(probabilities), nil
}

// Reduce returns the three states that Predict gives, from the eight that it gave.
func Reduce(eight sequence.Prediction) sequence.Prediction {
	probabilities := make([]float32, 0, len(eight.States)*len(protein.Three))
	for i := range len(eight.States) {
		three := (*belief)(eight.Row(i)).three()
		probabilities = append(probabilities, three[:]...)
	}
	return sequence.Smoothed(probabilities)
}

func checkProfile(seq protein.Sequence) error {
	if seq.Profile != nil && len(seq.Profile) != len(seq.Residues) {
		return fmt.Errorf("the profile has %d rows for %d residues", len(seq.Profile), len(seq.Residues))
	}
	for i := range seq.Profile {
		for _, f := range &seq.Profile[i] {
			if !(f >= 0 && f <= 1.001) {
				return fmt.Errorf("row %d of the profile has the frequency %g", i+1, f)
			}
		}
	}
	return nil
}

// run hands use the outputs of each residue, in order.
func (m *Model) run(seq protein.Sequence, use func(i int, outputs []float32)) {
	w := workspaces.Get().(*nn.Workspace)
	defer workspaces.Put(w)
	length, readProfile := len(seq.Residues), m.UsesProfile() && seq.Profile != nil
	pieces := 1
	if length > pieceLength {
		pieces = 1 + length/(pieceLength-2*pieceMargin)
	}
	for n := range min(pieces, length) {
		from, to := n*length/pieces, (n+1)*length/pieces
		first, last := max(from-pieceMargin, 0), min(to+pieceMargin, length)
		outputs := m.network.Run(w, last-first, func(x kernel.Matrix) {
			for i := first; i < last; i++ {
				if residue := protein.Index(seq.Residues[i]); readProfile {
					encodeColumn(x.Row(i-first), residue, &seq.Profile[i])
				} else {
					x.Row(i - first)[residue] = 1
				}
			}
		})
		for i := from; i < to; i++ {
			use(i, outputs.Row(i-first))
		}
	}
}
