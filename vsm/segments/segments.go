// Package segments says whether a given stretch of a chain is a helix, a strand
// or coil. The boundaries are given, so its accuracy is not a Q3.
//
// A Library is the method of Ganapathiraju et al. (2003): a vote of the nearest
// reference segments. A Regression also reads a segment's length and surroundings.
package segments

import (
	"errors"

	"pleat/sequence/protein"
)

// DefaultReduction is the paper's: π helix counts as coil.
const DefaultReduction = protein.CASP

// Classifier is a fitted model. It is immutable and safe for concurrent use.
type Classifier interface {
	// Classify returns a call for each span, which must lie within the sequence.
	// It does not read the spans' states.
	Classify(seq protein.Sequence, spans []protein.Segment) ([]Call, error)
	MarshalBinary() ([]byte, error)
}

// Call is the answer for one segment.
type Call struct {
	State byte
	// Shares has a value for each of protein.Three, and sums to 1. They are a
	// Library's votes, or a Regression's probabilities.
	Shares []float64
	// Neighbours are those that voted, the nearest first.
	Neighbours []Neighbour
}

// Reference is a segment of known state.
type Reference struct {
	Chain string
	protein.Segment
	Residues protein.Residues
}

// Neighbour is a reference and its cosine with a query.
type Neighbour struct {
	*Reference
	Cosine float64
}

// Spans returns the runs of helix, strand and coil, less the masked ones. An
// empty reduction means DefaultReduction.
func Spans(states protein.States, reduction protein.Reduction) (spans []protein.Segment) {
	if reduction == "" {
		reduction = DefaultReduction
	}
	for span := range states.Reduce(reduction).Segments() {
		if span.State != protein.Masked {
			spans = append(spans, span)
		}
	}
	return spans
}

// Cut returns the Spans of chains.
func Cut(chains []protein.Chain, reduction protein.Reduction) (references []Reference) {
	for _, chain := range chains {
		for _, span := range Spans(chain.States, reduction) {
			references = append(references, Reference{chain.ID, span, chain.Residues[span.Start:span.End]})
		}
	}
	return references
}

var errNoSegments = errors.New("the training chains have no labelled residue")
