package choufasman

import (
	"bytes"
	"math"

	"pleat/sequence/protein"
)

// rule holds what differs between helices and strands.
type rule struct {
	structure          Structure
	window, formers    int
	leastMean          float64
	tooWeak, outranked string
}

var (
	helixRule  = rule{Helix, 6, 4, 1.03, "mean Pα is not above 1.03", "mean Pα is not above mean Pβ"}
	strandRule = rule{Strand, 5, 3, 1.05, "mean Pβ is not above 1.05", "mean Pβ is not above mean Pα"}
	stateOf    = map[Structure]byte{Helix: 'H', Strand: 'E'}
)

// Explain applies the rules. An unknown residue has propensities of 1 and is
// never part of a turn.
func (m *Model) Explain(residues protein.Residues) Explanation {
	c := m.newChain(residues)
	helices, strands := c.candidates(helixRule, c.helix, c.strand), c.candidates(strandRule, c.strand, c.helix)
	e := Explanation{Overlaps: c.overlaps(helices, strands), Turns: m.turns(residues, c), Candidates: append(helices, strands...)}

	states := bytes.Repeat([]byte{'C'}, len(residues))
	paint := func(span Span, state byte) {
		for i := span.Start; i < span.End; i++ {
			states[i] = state
		}
	}
	for _, candidate := range e.Candidates {
		if candidate.Rejected == "" {
			paint(candidate.Span, stateOf[candidate.Structure])
		}
	}
	for _, overlap := range e.Overlaps {
		paint(overlap.Span, stateOf[overlap.Winner])
	}
	for _, turn := range e.Turns {
		paint(turn.Span, 'C')
	}
	e.States = protein.States(states)
	return e
}

// sums holds the running total of a propensity along a chain, in thousandths,
// so that a mean that equals a threshold is not moved across it by rounding.
type sums []int

func (s sums) mean(start, end int) float64 {
	return float64(s[end]-s[start]) / float64(1000*(end-start))
}

type chain struct{ helix, strand, turn sums }

func (m *Model) newChain(residues protein.Residues) chain {
	total := func(of func(*Propensities) float64) sums {
		s := make(sums, len(residues)+1)
		for i := range len(residues) {
			propensity := 1.0
			if k := protein.Index(residues[i]); k != protein.Unknown {
				propensity = of(&m.table[k])
			}
			s[i+1] = s[i] + int(math.Round(1000*propensity))
		}
		return s
	}
	return chain{
		total(func(p *Propensities) float64 { return p.Helix }),
		total(func(p *Propensities) float64 { return p.Strand }),
		total(func(p *Propensities) float64 { return p.Turn }),
	}
}

func (c chain) region(s Span) Region {
	return Region{s, c.helix.mean(s.Start, s.End), c.strand.mean(s.Start, s.End), c.turn.mean(s.Start, s.End)}
}

// candidates joins nuclei that grow into each other, and judges the whole.
func (c chain) candidates(r rule, own, rival sums) []Candidate {
	var found []Candidate
	for _, nucleus := range r.nuclei(own) {
		var last *Candidate
		reached := 0
		if len(found) > 0 {
			last = &found[len(found)-1]
			reached = last.End
		}
		// Growth is not repeated where the last candidate has been: it would stop at the same places.
		grown := extend(Span{nucleus.Start, max(nucleus.End, reached)}, reached-1, own)
		if grown.Start < reached {
			last.End, last.Nuclei = grown.End, append(last.Nuclei, nucleus)
		} else {
			found = append(found, Candidate{Structure: r.structure, Region: Region{Span: grown}, Nuclei: []Span{nucleus}})
		}
	}
	for i := range found {
		candidate := &found[i]
		candidate.Region = c.region(candidate.Span)
		switch mean := own.mean(candidate.Start, candidate.End); {
		case mean <= r.leastMean:
			candidate.Rejected = r.tooWeak
		case mean <= rival.mean(candidate.Start, candidate.End):
			candidate.Rejected = r.outranked
		}
	}
	return found
}

func (r rule) nuclei(own sums) []Span {
	var found []Span
	for end := r.window; end < len(own); end++ {
		start, formers := end-r.window, 0
		for i := start; i < end; i++ {
			if own.mean(i, i+1) > 1 {
				formers++
			}
		}
		switch {
		case formers < r.formers:
		case len(found) > 0 && found[len(found)-1].End == end-1:
			found[len(found)-1].End = end
		default:
			found = append(found, Span{start, end})
		}
	}
	return found
}

// extend grows s both ways, but not to start before earliest.
func extend(s Span, earliest int, own sums) Span {
	const tip = 4
	for s.Start > max(0, earliest) && own.mean(s.Start-1, s.Start-1+tip) >= 1 {
		s.Start--
	}
	for s.End+1 < len(own) && own.mean(s.End+1-tip, s.End+1) >= 1 {
		s.End++
	}
	return s
}

func (c chain) overlaps(helices, strands []Candidate) []Overlap {
	var found []Overlap
	for len(helices) > 0 && len(strands) > 0 {
		helix, strand := helices[0], strands[0]
		shared := Span{max(helix.Start, strand.Start), min(helix.End, strand.End)}
		if shared.Start < shared.End && helix.Rejected == "" && strand.Rejected == "" {
			overlap := Overlap{c.region(shared), Helix}
			if overlap.Strand > overlap.Helix {
				overlap.Winner = Strand
			}
			found = append(found, overlap)
		}
		if helix.End < strand.End {
			helices = helices[1:]
		} else {
			strands = strands[1:]
		}
	}
	return found
}

func (m *Model) turns(residues protein.Residues, c chain) []Turn {
	var found []Turn
	for start := 0; start+turnLength <= len(residues); start++ {
		bend := 1.0
		for place := range turnLength {
			if k := protein.Index(residues[start+place]); k != protein.Unknown {
				bend *= m.table[k].Bend[place]
			} else {
				bend = 0
			}
		}
		if bend <= m.bendCutoff {
			continue
		}
		if r := c.region(Span{start, start + turnLength}); r.Turn > max(1, r.Helix, r.Strand) {
			found = append(found, Turn{r, bend})
		}
	}
	return found
}
