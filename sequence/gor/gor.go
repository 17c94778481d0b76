// Package gor predicts structure by the information theory of Garnier,
// Osguthorpe and Robson: versions I (1978), III (1987) and IV (1996).
//
// Each state S is scored from a window of 17 residues, R(-8) to R(8). The
// published formulas rearrange to
//
//	ln P(S) + Σ I(S; R(m)) + w Σ I(S; R(m), R(k))
//
// where a single residue's information is the log of its observed count in
// state S over the count expected by chance, and a pair's is what it adds to
// its two singles. GOR I has no pairs; GOR III has the 16 that include the
// centre, with w = 1; GOR IV has all 136, with w = 2/17.
//
// Unlike the papers we shrink each logarithm toward zero where counts are low.
// Their decision constants become a small filter, fitted on held-out chains,
// that also calibrates the probabilities, and their rules against short
// segments become a cost for each change of state.
package gor

import (
	"pleat/sequence"
	"pleat/sequence/protein"
)

// Reach is the number of residues on each side of the window's centre.
const Reach = 8

const (
	window = 2*Reach + 1
	// beyondEnd is the letter of a position outside the chain.
	beyondEnd = protein.Unknown + 1
	letters   = beyondEnd + 1
)

// Model is a fitted GOR predictor.
type Model struct {
	version int
	plain   bool
	three   []*plane
	eight   []*plane // nil when no training chain had eight states
}

func (m *Model) planesOf(alphabet protein.Alphabet) *[]*plane {
	if alphabet == protein.Eight {
		return &m.eight
	}
	return &m.three
}

// Version returns 1, 3 or 4.
func (m *Model) Version() int { return m.version }

// Predict implements sequence.Predictor. It ignores a profile.
func (m *Model) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	planes := *m.planesOf(alphabet)
	if planes == nil {
		return sequence.Prediction{}, sequence.ErrThreeStatesOnly
	}
	n, states := len(seq.Residues), len(alphabet)
	codes := appendCodes(make([]uint8, 0, n+2*Reach), seq.Residues)
	information := make([]float32, n+2*filterReach)
	probabilities := make([]float32, n*states)
	for state, p := range planes {
		p.inform(codes, information)
		for i := range n {
			probabilities[i*states+state] = exp(p.filter.apply(neighbourhood(information, i)))
		}
	}
	for row := probabilities; len(row) > 0; row = row[states:] {
		normalise(row[:states])
	}
	if m.plain || alphabet != protein.Three {
		return sequence.FromProbabilities(alphabet, probabilities), nil
	}
	return sequence.Smoothed(probabilities), nil
}

// Directional returns the information, in nats, that a residue carries for
// helix and for strand, each against coil, at the position offset before it.
// The offset runs from -Reach to Reach; a positive one is toward the C terminus.
func (m *Model) Directional(residue byte, offset int) (helix, strand float64) {
	cell := singleCell(offset+Reach, protein.Index(residue))
	nats := func(p *plane) float64 { return float64(p.unit) * float64(p.weights[cell]) }
	return nats(m.three[0]), nats(m.three[1])
}

// appendCodes adds the letters of a chain with Reach of beyondEnd on each
// side, so that the window of residue i starts at i.
func appendCodes(codes []uint8, residues protein.Residues) []uint8 {
	for i := -Reach; i < len(residues)+Reach; i++ {
		code := beyondEnd
		if 0 <= i && i < len(residues) {
			code = protein.Index(residues[i])
		}
		codes = append(codes, uint8(code))
	}
	return codes
}
