package membrane

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/biogo/biogo/align/matrix"
	"github.com/biogo/biogo/alphabet"
	"gonum.org/v1/gonum/floats"

	"pleat/hmm"
	"pleat/sequence/protein"
)

// variant is a training chain, or one made from it. A network would learn a few
// hundred membrane proteins by heart, so it never sees the same variant twice.
type variant struct {
	residues, labels []byte
	groups           []byte // the emission group of each residue, on the chain's likeliest path
	notable          []byte // 1 where a label changes or a loop could pass for a crossing
	noise            float32
}

func (v variant) slice(from, to int) variant {
	return variant{residues: v.residues[from:to], labels: v.labels[from:to], groups: v.groups[from:to], notable: v.notable[from:to]}
}

// plus returns v followed by more, in v's memory.
func (v variant) plus(more variant) variant {
	return variant{
		residues: append(v.residues, more.residues...), labels: append(v.labels, more.labels...),
		groups: append(v.groups, more.groups...), notable: append(v.notable, more.notable...),
	}
}

func (v variant) cleavage() int { return len(v.labels) - len(bytes.TrimLeft(v.labels, string(Signal))) }

const (
	crossoverChance = 0.3
	mostRedrawn     = 0.5 // of a variant's residues
)

// pool is the training chains, and what varying them takes.
type pool struct {
	members          []member
	visits           float64   // in one epoch
	helical, signals []variant // donors of pieces
	// substitutes has, by group and residue, the cumulative odds of each replacement.
	substitutes [][protein.Unknown + 1][hmm.Letters]float64
}

type member struct {
	variant
	class  Class
	visits float64
}

func newPool(g grammar, chains []Chain) *pool {
	p := &pool{}
	var groupOf []byte
	for _, state := range g.States() {
		groupOf = append(groupOf, byte(slices.Index(g.Groups(), state.Group)))
	}
	for _, c := range chains {
		path, err := g.Decode(hmm.Evidence{Residues: c.Residues, Allowed: g.allow(c.Topology, g.Design().Training.Slack)}, hmm.Viterbi)
		if err != nil {
			continue // Baum-Welch has named it
		}
		posterior, err := g.Posterior(hmm.Evidence{Residues: c.Residues})
		if err != nil {
			continue
		}
		m := newMember(c, Prediction{Probabilities: g.pool(posterior.Probabilities)})
		for _, state := range path.States {
			m.groups = append(m.groups, groupOf[state])
		}
		p.members, p.visits = append(p.members, m), p.visits+m.visits
		if m.class == Helical || m.class == SignalHelical {
			p.helical = append(p.helical, m.variant)
		}
		if m.class == Secreted || m.class == SignalHelical {
			p.signals = append(p.signals, m.variant)
		}
	}
	for emissions := range slices.Chunk(g.Parameters().Emissions, hmm.Letters) {
		p.substitutes = append(p.substitutes, substitutesFor(emissions))
	}
	return p
}

// newMember visits the rare classes most, and soluble proteins seldom unless
// they mislead the plain HMM: only those teach what is not in the membrane.
func newMember(c Chain, plain Prediction) member {
	const notableChance, misleadingChance = 0.02, 0.2 // of being in the membrane
	m := member{variant{residues: []byte(c.Residues), labels: []byte(c.Topology), notable: make([]byte, len(c.Residues))}, c.Topology.Class(), 0}
	var most float64
	for i, label := range m.labels {
		chance := plain.Expected(Helix, i, i+1) + plain.Expected(Strand, i, i+1)
		if most = max(most, chance); i == 0 || i == len(m.labels)-1 || label != m.labels[i-1] || chance > notableChance {
			m.notable[i] = 1
		}
	}
	switch {
	case m.class == SignalHelical:
		m.visits = 1.5
	case m.class.InMembrane():
		m.visits = 1
	case most > misleadingChance:
		m.visits = 0.6
	case m.class == Secreted:
		m.visits = 0.25
	default:
		m.visits = 0.1
	}
	return m
}

// substitutesFor weighs a group's composition by BLOSUM62's odds, so that a
// replacement suits both the residue and its place in the protein.
func substitutesFor(emissions []float64) (cumulative [protein.Unknown + 1][hmm.Letters]float64) {
	const natsPerUnit = math.Ln2 / 2
	index := alphabet.Protein.LetterIndex()
	for a, from := range protein.AminoAcids + "X" {
		for b, to := range protein.AminoAcids {
			cumulative[a][b] = emissions[b] * math.Exp(natsPerUnit*float64(matrix.BLOSUM62[index[from]][index[to]]))
		}
		floats.CumSum(cumulative[a][:], cumulative[a][:])
	}
	return cumulative
}

// draw returns n variants in random order, each member's share in proportion to its visits.
func (p *pool) draw(n int, rng *rand.Rand) []variant {
	var drawn []variant
	owed := rng.Float64()
	for _, m := range p.members {
		for owed += m.visits * float64(n) / p.visits; owed >= 1; owed-- {
			drawn = append(drawn, p.mutate(shorten(p.splice(m, rng), rng), rng))
		}
	}
	rng.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	return drawn
}

// splice may continue a helical protein as another does from a loop on the same
// side, and may give a protein another's signal peptide.
func (p *pool) splice(m member, rng *rand.Rand) variant {
	v := m.variant
	if (m.class == Helical || m.class == SignalHelical) && rng.Float64() < crossoverChance {
		donor := p.helical[rng.IntN(len(p.helical))]
		for range 20 {
			i, j := rng.IntN(len(v.labels)), rng.IntN(len(donor.labels))
			if v.labels[i] == donor.labels[j] && v.groups[i] == donor.groups[j] && (v.labels[i] == Inside || v.labels[i] == Outside) &&
				bytes.IndexByte(donor.labels[j:], Helix) >= 0 && i > v.cleavage() {
				v = variant{}.plus(v.slice(0, i)).plus(donor.slice(j, len(donor.labels)))
				break
			}
		}
	}
	if (m.class == Secreted || m.class == SignalHelical) && rng.IntN(2) == 0 {
		const mature = 2 // residues that belong to the cleavage site
		donor := p.signals[rng.IntN(len(p.signals))]
		if i, j := v.cleavage()+mature, donor.cleavage()+mature; i < len(v.labels) && j < len(donor.labels) && v.labels[i] == Outside && donor.labels[j] == Outside {
			v = variant{}.plus(donor.slice(0, j)).plus(v.slice(i, len(v.labels)))
		}
	}
	return v
}

// shorten returns a copy without the residues that are far from any notable one.
// How far varies, so that the network also meets long loops.
func shorten(v variant, rng *rand.Rand) (short variant) {
	reach := int(min(30/math.Pow(1-rng.Float64(), 0.6), 1000))
	from, previous := 0, 0
	for i, notable := range v.notable {
		if notable == 1 {
			if i-previous > 2*reach {
				short, from = short.plus(v.slice(from, previous+reach)), i-reach
			}
			previous = i
		}
	}
	return short.plus(v.slice(from, len(v.labels)))
}

// mutate redraws a random share of v's residues, in place.
func (p *pool) mutate(v variant, rng *rand.Rand) variant {
	share := rng.Float64() * mostRedrawn
	for i, residue := range v.residues {
		if rng.Float64() < share {
			cumulative := p.substitutes[v.groups[i]][protein.Index(residue)][:]
			k, _ := slices.BinarySearch(cumulative, rng.Float64()*cumulative[hmm.Letters-1])
			v.residues[i] = protein.AminoAcids[k]
		}
	}
	v.noise = float32(share)
	return v
}
