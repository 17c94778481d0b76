package membrane

import (
	"strings"

	"pleat/sequence/protein"
)

// Predictor is a fitted model. It is immutable and safe for concurrent use.
type Predictor interface {
	Predict(protein.Residues) (Prediction, error)
	// Unexplained names the training proteins that were left out because no
	// path fits their labels. A model file does not keep them.
	Unexplained() []string
}

// Prediction is a model's answer for one sequence.
type Prediction struct {
	Topology Topology
	// Probabilities has a row for each residue and a column for each of Labels. Rows sum to 1.
	Probabilities []float32
	// Confidence is the model's probability that the whole topology is right,
	// give or take the ends of its segments.
	Confidence float64
	// Core is the hydrophobic part of the signal peptide, if there is one.
	Core Segment
}

// Row returns the probabilities of residue i, counted from 0.
func (p Prediction) Row(i int) []float32 { return p.Probabilities[i*len(Labels):][:len(Labels)] }

// Expected returns the expected number of residues with a label, from start up to end.
func (p Prediction) Expected(label byte, start, end int) float64 {
	sum, column := 0.0, strings.IndexByte(Labels, label)
	for i := start; i < min(end, len(p.Probabilities)/len(Labels)); i++ {
		sum += float64(p.Row(i)[column])
	}
	return sum
}

// mostExpected returns the most that Expected gives for span residues in a row, or with span 0 for all.
func (p Prediction) mostExpected(label byte, span int) (most float64) {
	sum, column := 0.0, strings.IndexByte(Labels, label)
	for i := range len(p.Probabilities) / len(Labels) {
		if sum += float64(p.Row(i)[column]); span > 0 && i >= span {
			sum -= float64(p.Row(i - span)[column])
		}
		most = max(most, sum)
	}
	return most
}

// Support returns the mean probability of a segment's label over its residues.
func (p Prediction) Support(s Segment) float64 {
	return p.Expected(s.Label, s.Start, s.End) / float64(s.End-s.Start)
}
