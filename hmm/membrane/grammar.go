package membrane

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"pleat/hmm"
)

// A design's labels are those of a Topology in either case. The built-in design
// has finer ones too, which design.yaml explains.
const (
	builtInLabels   = "IOMGXNHCBPE"
	builtInMeanings = "IOMIOSSSBPO"
	barrelLabels    = "BPE"
	signalLabels    = "NHC"
	signalCore      = 'H'
)

// grammar is an HMM whose labels describe a topology.
type grammar struct {
	*hmm.Model
	// columns has, for each of the model's labels, the place in Labels of what it means.
	columns []int
	// sets has, for each of Labels, the model's labels that mean it.
	sets [len(Labels)]hmm.LabelSet
}

func newGrammar(model *hmm.Model) (grammar, error) {
	g := grammar{Model: model}
	for k, letter := range model.Labels() {
		meaning := unicode.ToUpper(letter)
		if g.builtIn() {
			meaning = rune(builtInMeanings[k])
		}
		column := strings.IndexRune(Labels, meaning)
		if column < 0 {
			return g, fmt.Errorf("the label %q has no meaning in a topology; use I (inside), O (outside), M (helix), S (signal peptide), B (strand) or P (periplasm), in either case", letter)
		}
		g.columns = append(g.columns, column)
		g.sets[column] |= hmm.SetOf(string(letter))
	}
	if g.meaning(Helix, Strand) == 0 {
		return g, errors.New("the model has no state in the membrane; label helices M, or strands B")
	}
	if g.meaning(Signal) == 0 { // to TMHMM, a signal peptide is outside
		g.sets[strings.IndexByte(Labels, Signal)] = g.meaning(Outside)
	}
	return g, nil
}

func (g grammar) builtIn() bool { return g.Labels() == builtInLabels }

// meaning returns the model's labels that mean any of the given ones.
func (g grammar) meaning(labels ...byte) (set hmm.LabelSet) {
	for _, label := range labels {
		set |= g.sets[strings.IndexByte(Labels, label)]
	}
	return set
}

// allow returns the labels that agree with a topology if the ends of its
// crossings may move by slack residues. Their middles and the cleavage site stay.
func (g grammar) allow(t Topology, slack int) []hmm.LabelSet {
	allowed, segments := make([]hmm.LabelSet, len(t)), t.Segments()
	for _, s := range segments {
		from, to, set := s.Start, s.End, g.meaning(s.Label)
		if s.Label != Signal {
			from, to = max(t.Cleavage(), from-slack), min(len(t), to+slack)
		}
		for i := from; i < to; i++ {
			allowed[i] |= set
		}
	}
	for k, s := range segments {
		switch {
		case s.InMembrane():
			allowed[(s.Start+s.End)/2] = g.meaning(s.Label)
			if s.End == len(t) && slack > 0 { // most designs cannot finish in the membrane
				allowed[s.End-1] |= g.meaning(Inside, Outside)
			}
		case k == 0 || s.Start == t.Cleavage():
			allowed[s.Start] = g.meaning(s.Label)
		case k == len(segments)-1:
			allowed[s.End-1] = g.meaning(s.Label)
		}
	}
	return allowed
}

// pool adds up the posteriors of the model's labels that mean the same.
func (g grammar) pool(fine []float32) []float32 {
	pooled := make([]float32, len(fine)/len(g.columns)*len(Labels))
	for i := range len(fine) / len(g.columns) {
		row := pooled[i*len(Labels):]
		for k, p := range fine[i*len(g.columns):][:len(g.columns)] {
			row[g.columns[k]] += p
		}
	}
	return pooled
}

// topologyOf translates a path's labels, and finds its signal peptide's core.
func (g grammar) topologyOf(labels string) (Topology, Segment) {
	var meanings [256]byte
	for k, letter := range []byte(g.Labels()) {
		meanings[letter] = Labels[g.columns[k]]
	}
	t := Topology(strings.Map(func(letter rune) rune { return rune(meanings[letter]) }, labels))
	if first := strings.IndexByte(labels, signalCore); first >= 0 {
		return t, Segment{Signal, first, strings.LastIndexByte(labels, signalCore) + 1}
	}
	return t, Segment{Signal, 0, t.Cleavage()}
}
