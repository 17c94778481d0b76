// Package sequence defines what every predictor of per-residue structure
// takes and returns. The methods are its subpackages.
package sequence

import (
	"errors"
	"math"
	"slices"

	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// Predictor is a fitted model. It is immutable and safe for concurrent use.
type Predictor interface {
	// Predict returns one state of the alphabet for each residue. A model
	// that cannot give protein.Eight returns ErrThreeStatesOnly.
	Predict(seq protein.Sequence, alphabet protein.Alphabet) (Prediction, error)
}

// ErrThreeStatesOnly reports a request for eight states that a model cannot meet.
var ErrThreeStatesOnly = errors.New("this model predicts three states only")

// Prediction is a model's answer for one sequence.
type Prediction struct {
	Alphabet protein.Alphabet
	States   protein.States
	// Probabilities has one row per residue and one column per state of
	// Alphabet. Rows sum to 1.
	Probabilities []float32
	// RuleBased marks a method that has no probabilities. Its rows of 0 and 1 let
	// it be combined with others, but say nothing of how often it is right.
	RuleBased bool
}

// FromProbabilities returns the prediction that takes the likeliest state of
// each row, and the first of equals.
func FromProbabilities(alphabet protein.Alphabet, probabilities []float32) Prediction {
	p := Prediction{Alphabet: alphabet, Probabilities: probabilities}
	states := make([]byte, len(probabilities)/len(alphabet))
	for i := range states {
		row, best := p.Row(i), 0
		for k, value := range row {
			if value > row[best] {
				best = k
			}
		}
		states[i] = alphabet[best]
	}
	p.States = protein.States(states)
	return p
}

// CheckProbabilities reports the NaN that comes of a damaged model's weights.
func CheckProbabilities(probabilities []float32) error {
	if slices.ContainsFunc(probabilities, func(p float32) bool { return math.IsNaN(float64(p)) }) {
		return modelfile.Damagedf("its weights are so large that its sums overflow")
	}
	return nil
}

// Row returns the probabilities of residue i, counted from 0.
func (p Prediction) Row(i int) []float32 {
	return p.Probabilities[i*len(p.Alphabet) : (i+1)*len(p.Alphabet)]
}

// HasProbabilities reports whether Row and Confidence mean anything to a reader.
func (p Prediction) HasProbabilities() bool { return p.Probabilities != nil && !p.RuleBased }

// Confidence returns the first decimal of the probability of residue i's
// state: with a calibrated model, a 7 is right 70–80% of the time.
func (p Prediction) Confidence(i int) int {
	return min(9, int(10*p.Row(i)[p.Alphabet.Index(p.States[i])]))
}
