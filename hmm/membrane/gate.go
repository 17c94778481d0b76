package membrane

import (
	"slices"
	"strings"

	"pleat/hmm"
)

// longestSignal bounds the search for a cleavage site.
const longestSignal = 100

// gate says how sure a model must be to put a protein in the membrane.
type gate struct {
	helices     float32 // the least probability that it has a helix
	barrelDoubt float32 // the most probability that it is no barrel
	// barrelSpan, if set, is how many residues must hold a barrel's fewest strands.
	barrelSpan int
}

// finishing returns the probability that the last residue has one of the model's labels.
func (g grammar) finishing(fine []float32, labels string) (sum float32) {
	for k, p := range fine[len(fine)-len(g.columns):] {
		if strings.IndexByte(labels, g.Labels()[k]) >= 0 {
			sum += p
		}
	}
	return sum
}

// isDoubtfulBarrel reports paths through a barrel that fail the gate, or have
// fewer strands than any barrel, which the grammar cannot count.
func (g grammar) isDoubtfulBarrel(fine []float32, pooled Prediction, gate gate) bool {
	const fewestStrandResidues = 60 // in eight strands
	return g.finishing(fine, barrelLabels) > 0.001 &&
		(g.finishing(fine, "GXIOM") > gate.barrelDoubt || pooled.mostExpected(Strand, gate.barrelSpan) < fewestStrandResidues)
}

// plausible rules out a very long signal peptide, and a barrel unless it is wanted.
func plausible(residues int, barrel bool) []hmm.LabelSet {
	set := hmm.AnyLabel
	if !barrel {
		set &^= hmm.SetOf(barrelLabels)
	}
	allowed := slices.Repeat([]hmm.LabelSet{set &^ hmm.SetOf(signalLabels)}, residues)
	for i := range min(residues, longestSignal-2) {
		allowed[i] = set
	}
	return allowed
}

// decodeByClass picks the class by where paths finish, and then the best path
// of that class. It spoils fine. The confidence is 0 unless the class settles it.
func (g grammar) decodeByClass(fine []float32, pooled Prediction, threshold float32) (path hmm.Path, confidence float64, err error) {
	letters := g.Labels()
	n := len(fine) / len(letters)
	globular, secreted := g.finishing(fine, "G"), g.finishing(fine, "X")
	last, decoded := "IOM", n
	switch {
	case g.finishing(fine, barrelLabels) > 0.5:
		last = barrelLabels
	case g.finishing(fine, last) > threshold:
	case secreted > globular:
		last, decoded, confidence = "X", min(n, longestSignal), float64(secreted)
	default:
		return hmm.Path{Labels: strings.Repeat("G", n)}, float64(globular), nil
	}
	// The path is judged by the labels that users see, but for the regions of a signal peptide.
	for i := range decoded {
		for k, column := range g.columns {
			if Labels[column] != Signal {
				fine[i*len(letters)+k] = pooled.Row(i)[column]
			}
		}
	}
	allowed := slices.Repeat([]hmm.LabelSet{hmm.AnyLabel}, decoded)
	allowed[decoded-1] = hmm.SetOf(last)
	path, err = g.DecodePosterior(fine[:decoded*len(letters)], allowed, g.Design().Decoder)
	path.Labels += strings.Repeat("X", n-decoded)
	return path, confidence, err
}
