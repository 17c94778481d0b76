// Package choufasman predicts structure by the propensities and rules of Chou
// and Fasman (1974, 1978), and explains each step.
//
// The rules are the numerical ones of the textbooks. The papers instead count
// classes of formers and breakers and leave room for judgement, so no program
// reproduces them exactly.
//
//  1. A helix nucleates where 4 of 6 residues have Pα > 1, and a strand where
//     3 of 5 have Pβ > 1.
//  2. A nucleus grows each way while its outermost four residues average at least 1.
//  3. A helix is kept if its mean Pα exceeds 1.03 and its mean Pβ; a strand, if
//     its mean Pβ exceeds 1.05 and its mean Pα.
//  4. Where a helix and a strand overlap, the larger mean over the overlap wins.
//  5. Four residues are a turn, and so coil, if the product of their bend
//     frequencies exceeds a cutoff and their mean Pt exceeds 1, Pα and Pβ.
package choufasman

import (
	"pleat/sequence"
	"pleat/sequence/protein"
)

// Propensities describes one amino acid. Helix, Strand and Turn (Pα, Pβ and
// Pt) are its frequency in that structure over its frequency anywhere.
type Propensities struct {
	Helix  float64 `json:"helix"`
	Strand float64 `json:"strand"`
	Turn   float64 `json:"turn"`
	// Bend is the share of its occurrences that are at each place of a turn.
	Bend [turnLength]float64 `json:"bend"`
}

const turnLength = 4

// Table is in the order of protein.AminoAcids.
type Table [len(protein.AminoAcids)]Propensities

// Model applies the rules to one table.
type Model struct {
	table      Table
	bendCutoff float64
}

// Table returns the model's propensities.
func (m *Model) Table() Table { return m.table }

// Predict implements sequence.Predictor, in three states. It ignores a profile.
func (m *Model) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	if alphabet != protein.Three {
		return sequence.Prediction{}, sequence.ErrThreeStatesOnly
	}
	states := m.Explain(seq.Residues).States
	certainties := make([]float32, len(alphabet)*len(states))
	for i := range len(states) {
		certainties[i*len(alphabet)+alphabet.Index(states[i])] = 1
	}
	return sequence.Prediction{Alphabet: alphabet, States: states, Probabilities: certainties, RuleBased: true}, nil
}
