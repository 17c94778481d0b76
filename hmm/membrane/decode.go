package membrane

import (
	"math"
	"strings"

	"pleat/hmm"
)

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
	case g.isDoubtfulBarrel(posterior.Probabilities, p, gate):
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
