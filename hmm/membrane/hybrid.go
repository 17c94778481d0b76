package membrane

import (
	"math"
	"slices"
	"strings"
	"sync"

	"pleat/hmm"
	"pleat/internal/kernel"
	"pleat/internal/nn"
	"pleat/sequence/protein"
)

// Hybrid is a hidden Markov model whose emissions a network corrects from
// their context (Krogh and Riis, 1999).
type Hybrid struct {
	HMM
	network *nn.Network
}

// hybridGate was chosen by cross-validation on the DeepTMHMM set.
var hybridGate = gate{helices: 0.3, barrelDoubt: 0.5}

// A long sequence is read in overlapping pieces, which bound the memory.
const pieceLength, pieceMargin = 2048, 128

// hintStride is the step between the residues that a hint looks at.
const hintStride = 3

var workspaces = sync.Pool{New: func() any { return new(nn.Workspace) }}

// gains returns what each of the network's outputs is multiplied by to give its
// group's score. Scores add up along a segment, so each must be small, and
// smallest in the loops that can be thousands of residues long.
func (g grammar) gains() []float32 {
	gains := make([]float32, len(g.Groups()))
	for k, group := range g.Groups() {
		switch {
		case strings.HasPrefix(group, farGroup):
			gains[k] = 0.03
		case strings.HasPrefix(group, "minus-"):
			gains[k] = 1
		default:
			gains[k] = 0.25
		}
	}
	return gains
}

func setScores(scores []float32, outputs kernel.Matrix, gains []float32) {
	for i := range outputs.Rows {
		row, output := scores[i*len(gains):], outputs.Row(i)
		for k, gain := range gains {
			row[k] = gain * output[k]
		}
	}
}

// Predict implements Predictor.
func (m *Hybrid) Predict(residues protein.Residues) (Prediction, error) {
	const (
		fewestStrandResidues = 30
		faintestHelix        = 0.05
	)
	scores, hint := m.read(residues)
	n, barrel := len(residues), hint.strandResidues >= fewestStrandResidues
	ev := hmm.Evidence{Residues: residues, Scores: scores, Allowed: plausible(n, barrel)}
	if barrel || hint.likeliestHelix >= faintestHelix || n <= longestSignal {
		return m.grammar.predict(ev, hybridGate)
	}
	// Most proteins have nothing like a helix, and only their start needs decoding.
	p, err := m.grammar.predict(m.start(ev), hybridGate)
	if err != nil || p.Expected(Helix, 0, longestSignal) > 0.5 {
		return m.grammar.predict(ev, hybridGate)
	}
	p.Topology += Topology(strings.Repeat(string(p.Topology[longestSignal-1]), n-longestSignal))
	p.Probabilities = append(p.Probabilities, slices.Repeat(p.Row(longestSignal-1), n-longestSignal)...)
	return p, nil
}

// start returns the evidence of the first residues. The rest are taken for one
// loop, and what they say of its side is added to the last that is kept.
func (m *Hybrid) start(ev hmm.Evidence) hmm.Evidence {
	groups := m.grammar.Groups()
	inside, outside := slices.Index(groups, farGroup+"inside"), slices.Index(groups, farGroup+"outside")
	var lead float32
	for row := range slices.Chunk(ev.Scores[longestSignal*len(groups):], len(groups)) {
		lead += row[inside] - row[outside]
	}
	const certain = 60 // nats
	scores := slices.Clone(ev.Scores[:longestSignal*len(groups)])
	scores[len(scores)-len(groups)+inside] += min(max(lead, -certain), certain)
	allowed := slices.Clone(ev.Allowed[:longestSignal])
	allowed[longestSignal-1] = hmm.SetOf("GXIO")
	return hmm.Evidence{Residues: ev.Residues[:longestSignal], Scores: scores, Allowed: allowed}
}

// hint sums up the network's own guesses at the labels, made without the grammar.
type hint struct {
	strandResidues float32 // expected
	likeliestHelix float32 // the highest probability of a residue past the first fifty
}

// read returns the network's score for each residue and group.
func (m *Hybrid) read(residues protein.Residues) (scores []float32, h hint) {
	w := workspaces.Get().(*nn.Workspace)
	defer workspaces.Put(w)
	n, gains, windows := len(residues), m.grammar.gains(), windowHydropathy(residues)
	// What composition says of a loop's side stops growing with its length. Otherwise
	// a huge chain that looks extracellular would be given a signal peptide it lacks.
	const fullWeightLength = 600
	for k, group := range m.grammar.Groups() {
		if strings.HasPrefix(group, farGroup) {
			gains[k] *= min(1, fullWeightLength/float32(n))
		}
	}
	scores = make([]float32, n*len(gains))
	for from := 0; from < n; from += pieceLength {
		to := min(from+pieceLength, n)
		first, last := max(from-pieceMargin, 0), min(to+pieceMargin, n)
		outputs := m.network.Run(w, last-first, func(x kernel.Matrix) { encode(x, residues, windows, first) })
		setScores(scores[from*len(gains):], outputs.RowRange(from-first, to-first), gains)
		for i := from; i < to; i += hintStride {
			guess := softmax(outputs.Row(i - first)[len(gains):])
			h.strandResidues += hintStride * guess[strings.IndexByte(Labels, Strand)]
			if i > longestSignal/2 {
				h.likeliestHelix = max(h.likeliestHelix, guess[strings.IndexByte(Labels, Helix)])
			}
		}
	}
	return scores, h
}

func softmax(logits []float32) (p [len(Labels)]float32) {
	var sum float32
	top := slices.Max(logits)
	for k := range p {
		p[k] = float32(math.Exp(float64(logits[k] - top)))
		sum += p[k]
	}
	for k := range p {
		p[k] /= sum
	}
	return p
}
