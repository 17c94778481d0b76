package membrane

import (
	"errors"
	"fmt"
	"math"
	"slices"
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

// longestSignal bounds the search for a cleavage site.
const longestSignal = 100

// gate says how sure a model must be to put a protein in the membrane.
type gate struct {
	helices     float32 // the least probability that it has a helix
	barrelDoubt float32 // the most probability that it is no barrel
}

// predict decodes the evidence. The built-in design tells a chain's first loop
// from its others, so it knows the protein's class, and the gate applies to it.
func (g grammar) predict(ev hmm.Evidence, gate gate) (Prediction, error) {
	posterior, err := g.Posterior(ev)
	if err != nil {
		return Prediction{}, err
	}
	p := Prediction{Probabilities: g.pool(posterior.Probabilities)}
	var path hmm.Path
	switch decoder := g.Design().Decoder; {
	case decoder == hmm.Viterbi || decoder == hmm.OneBest:
		path, err = g.Decode(ev, decoder)
	case !g.builtIn():
		path, err = g.DecodePosterior(posterior.Probabilities, nil, decoder)
	case g.isDoubtfulBarrel(posterior.Probabilities, p, gate.barrelDoubt):
		ev.Allowed = plausible(len(ev.Residues), false)
		return g.predict(ev, gate)
	default:
		path, p.Confidence, err = g.decodeByClass(posterior.Probabilities, p, gate.helices)
	}
	if err != nil {
		return Prediction{}, err
	}
	p.Topology, p.Core = g.topologyOf(path.Labels)
	if p.moveCleavage(); p.Confidence == 0 {
		p.Confidence = g.confidence(ev, p.Topology, posterior.LogLikelihood)
	}
	return p, nil
}

// confidence returns the probability of the paths that have a topology, give or take its segments' ends.
func (g grammar) confidence(ev hmm.Evidence, t Topology, logLikelihood float64) float64 {
	const slack = 10 // a helix that moves further overlaps itself by too little
	ev.Allowed = g.allow(t, slack)
	if cut := t.Cleavage(); cut > 0 && cut < len(t) {
		for i := max(1, cut-slack); i < min(cut+slack, len(t)); i++ {
			ev.Allowed[i] |= g.meaning(Signal, t[cut])
		}
	}
	agreeing, err := g.LogLikelihood(ev)
	if err != nil { // plain posterior decoding can give labels that no path has
		return 0
	}
	return min(1, math.Exp(agreeing-logLikelihood))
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
func (g grammar) isDoubtfulBarrel(fine []float32, pooled Prediction, mostDoubt float32) bool {
	const fewestStrandResidues = 60 // in eight strands
	return g.finishing(fine, barrelLabels) > 0.001 &&
		(g.finishing(fine, "GXIOM") > mostDoubt || pooled.Expected(Strand, 0, len(fine)) < fewestStrandResidues)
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

// moveCleavage moves the cut to the likeliest site between the signal peptide's
// core and the next crossing. Decoding by posteriors leaves it at the median site.
func (p *Prediction) moveCleavage() {
	t, cut := p.Topology, p.Topology.Cleavage()
	if cut == 0 || cut == len(t) || p.Core.End == cut {
		return
	}
	side, chance := t[cut:cut+1], func(site int) float64 { return p.Expected(Signal, site-1, site) - p.Expected(Signal, site, site+1) }
	loopEnd := len(t) - len(strings.TrimLeft(string(t[cut:]), string(side)))
	for site := p.Core.End + 1; site < min(loopEnd, longestSignal); site++ {
		if chance(site) > chance(cut) {
			cut = site
		}
	}
	p.Topology = Topology(strings.Repeat(string(Signal), cut)+strings.Repeat(string(side), loopEnd-cut)) + t[loopEnd:]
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
