package membrane

import "slices"

// leastOverlap is how many residues a predicted crossing must share with the
// true one (Sonnhammer et al., 1998).
const leastOverlap = 5

// Agreement says how a predicted topology compares with the true one.
type Agreement struct {
	// Crossings holds when there are as many, and each is of the same kind as
	// its counterpart and overlaps it by five residues.
	Crossings bool
	// Side holds when the first crossing runs the same way, or there is none.
	Side bool
	// Signal holds when both have a signal peptide, or neither has.
	Signal bool
}

// Whole reports that the whole topology is right.
func (a Agreement) Whole() bool { return a.Crossings && a.Side && a.Signal }

// Compare scores a prediction against a truth of the same length.
func Compare(truth, predicted Topology) Agreement {
	return Agreement{
		Crossings: slices.EqualFunc(truth.Crossings(), predicted.Crossings(), func(a, b Segment) bool {
			return a.Label == b.Label && min(a.End, b.End)-max(a.Start, b.Start) >= min(leastOverlap, a.End-a.Start)
		}),
		Side:   truth.entrySide() == predicted.entrySide(),
		Signal: (truth.Cleavage() > 0) == (predicted.Cleavage() > 0),
	}
}

// entrySide returns the side from which the chain first enters the membrane, or 0.
func (t Topology) entrySide() byte {
	segments := t.Segments()
	switch first := slices.IndexFunc(segments, Segment.InMembrane); {
	case first < 0:
		return 0
	case first > 0 && segments[first-1].Label != Signal:
		return segments[first-1].Label
	case first == 0 && len(segments) > 1 && segments[1].Label == Outside:
		return Inside
	}
	return Outside
}
