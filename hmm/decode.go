package hmm

import (
	"fmt"
	"slices"
)

// Decoder is a way to choose one label for each residue.
type Decoder string

// The decoders.
const (
	// Viterbi takes the likeliest single path.
	Viterbi Decoder = "viterbi"
	// LikeliestLabel takes the likeliest label at each residue, whether or not
	// any path has those labels. This is posterior decoding.
	LikeliestLabel Decoder = "posterior"
	// PosteriorViterbi takes the path along the model's arcs with the greatest
	// product of label posteriors (Fariselli, Martelli and Casadio 2005).
	PosteriorViterbi Decoder = "posterior-viterbi"
	// OptimalAccuracy takes that with the greatest sum (Käll, Krogh and Sonnhammer 2005).
	OptimalAccuracy Decoder = "optimal-accuracy"
	// OneBest approximates the likeliest labelling, summed over its paths (Krogh 1997).
	OneBest Decoder = "1-best"
)

// ParseDecoder returns the decoder with the given name.
func ParseDecoder(name string) (Decoder, error) {
	if !slices.Contains([]Decoder{Viterbi, LikeliestLabel, PosteriorViterbi, OptimalAccuracy, OneBest}, Decoder(name)) {
		return "", fmt.Errorf("unknown decoder %q; use viterbi, posterior, posterior-viterbi, optimal-accuracy or 1-best", name)
	}
	return Decoder(name), nil
}

// Path is a decoder's answer.
type Path struct {
	Labels string
	// States has, for each residue, an index into Model.States. It is nil from
	// LikeliestLabel. Only Viterbi's are the likeliest; other decoders give some
	// path with their labels.
	States []int
	// Score is what the decoder maximised: the log probability of the path
	// (Viterbi) or of the paths summed (OneBest), the sum of log posteriors
	// (PosteriorViterbi), or the sum of posteriors.
	Score float64
}

// Decode labels a sequence. It returns a *NoPathError if nothing explains the evidence.
func (m *Model) Decode(ev Evidence, decoder Decoder) (Path, error) {
	if decoder != Viterbi && decoder != OneBest {
		posterior, err := m.Posterior(ev)
		if err != nil {
			return Path{}, err
		}
		return m.DecodePosterior(posterior.Probabilities, ev.Allowed, decoder)
	}
	if err := m.check(ev); err != nil {
		return Path{}, err
	}
	if decoder == OneBest {
		return m.oneBest(ev)
	}
	return m.cheapestPath(len(ev.Residues), m.costs(), func(i int, costs []float64) { m.emissionCosts(ev, i, costs) })
}

// DecodePosterior is Decode for a caller that has the label probabilities
// already, or has changed them. Allowed may be nil. It takes LikeliestLabel,
// PosteriorViterbi and OptimalAccuracy.
func (m *Model) DecodePosterior(probabilities []float32, allowed []LabelSet, decoder Decoder) (Path, error) {
	width := len(m.labels)
	n := len(probabilities) / width
	if n*width != len(probabilities) || allowed != nil && len(allowed) != n {
		return Path{}, fmt.Errorf("got %d probabilities for %d labels, and %d constraints", len(probabilities), width, len(allowed))
	}
	if err := m.checkLength(n); err != nil {
		return Path{}, err
	}
	var labelCost func(p float64) float64
	switch decoder {
	case LikeliestLabel:
		return m.likeliestLabels(probabilities, allowed)
	case PosteriorViterbi:
		const least = 1e-45 // where a float32 turns to 0
		labelCost = func(p float64) float64 { return cost(max(p, least)) }
	case OptimalAccuracy:
		labelCost = func(p float64) float64 { return -p }
	default:
		return Path{}, fmt.Errorf("the decoder %q does not work from posteriors", decoder)
	}
	ofLabel := make([]float64, width)
	return m.cheapestPath(n, m.permit(), func(i int, costs []float64) {
		row := probabilities[i*width:][:width]
		for k, p := range row {
			// Many are equal, if only at 0, and a search is cheaper than a logarithm.
			if same := slices.Index(row[:k], p); same >= 0 {
				ofLabel[k] = ofLabel[same]
			} else {
				ofLabel[k] = labelCost(float64(p))
			}
		}
		for k, c := range m.lattice.classes {
			if costs[k] = ofLabel[c.label]; allowed != nil && allowed[i]&c.set == 0 {
				costs[k] = impossible
			}
		}
	})
}

func (m *Model) likeliestLabels(probabilities []float32, allowed []LabelSet) (Path, error) {
	var path Path
	labels := make([]byte, len(probabilities)/len(m.labels))
	for i := range labels {
		best := float32(-1)
		for k, p := range probabilities[i*len(m.labels):][:len(m.labels)] {
			if p > best && (allowed == nil || allowed[i]&SetOf(m.labels[k:k+1]) != 0) {
				best, labels[i] = p, m.labels[k]
			}
		}
		if best < 0 {
			return Path{}, &NoPathError{Residue: i}
		}
		path.Score += float64(best)
	}
	path.Labels = string(labels)
	return path, nil
}

func (m *Model) pathThrough(states []int, score float64) Path {
	labels := make([]byte, len(states))
	for i, s := range states {
		labels[i] = m.states[s].Label
	}
	return Path{string(labels), states, score}
}
