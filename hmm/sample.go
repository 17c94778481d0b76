package hmm

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"pleat/sequence/protein"
)

// Sampler draws sequences from a model, and is safe for concurrent use.
type Sampler struct {
	model *Model
	// free has the costs of all paths of the chosen length. It is nil if the model picks lengths.
	free *sweep
}

// ErrNoEnd reports a model that cannot pick the length of a sample.
var ErrNoEnd = errors.New("the model has no arc to end, so it cannot choose a length")

// NewSampler returns a sampler of sequences of the given length: each path of
// that length that can finish comes in proportion to its probability. For length
// 0, paths run until they take an arc to End.
func (m *Model) NewSampler(length int) (*Sampler, error) {
	if length == 0 {
		if !m.hasEnd() {
			return nil, ErrNoEnd
		}
		return &Sampler{model: m}, nil
	}
	if length < 0 || length > protein.MaxResidues {
		return nil, fmt.Errorf("the length is %d; want 1 to %d", length, protein.MaxResidues)
	}
	if err := m.checkLength(length); err != nil {
		return nil, err
	}
	unknown := Evidence{Residues: protein.Residues(strings.Repeat("X", length))}
	free := m.newSweep(unknown)
	if _, err := free.forwardCosts(); err != nil {
		return nil, fmt.Errorf("the model cannot emit %d residues: %w", length, err)
	}
	return &Sampler{m, free}, nil
}

// Draw returns a sequence, never empty, and the path that emitted it.
func (s *Sampler) Draw(random *rand.Rand) (protein.Residues, Path, error) {
	m := s.model
	states, err := s.states(random)
	if err != nil {
		return "", Path{}, err
	}
	letters := make([]byte, len(states))
	for i, state := range states {
		emissions := m.parameters.Emissions[m.groupIndex[m.states[state].Group]*Letters:]
		letters[i] = protein.AminoAcids[pick(random, Letters, func(k int) float64 { return emissions[k] })]
	}
	return protein.Residues(letters), m.pathThrough(states, 0), nil
}

func (s *Sampler) states(random *rand.Rand) ([]int, error) {
	m := s.model
	if s.free == nil {
		return m.wander(random)
	}
	costs := m.costs().ofLink
	return m.traceBack(len(s.free.ev.Residues), func(links []int, i int) int {
		row, _ := s.free.row(i)
		through := func(k int) float64 { return row[m.lattice.links[links[k]].from] + costs[links[k]] }
		least := impossible
		for k := range links {
			least = min(least, through(k))
		}
		return m.lattice.links[links[pick(random, len(links), func(k int) float64 { return math.Exp(least - through(k)) })]].from
	}), nil
}

// wander follows arcs from Begin to End, or to a state that none leaves.
func (m *Model) wander(random *rand.Rand) ([]int, error) {
	const attempts = 1000
	for range attempts {
		var states []int
		for s := 0; len(m.out[s]) > 0; {
			arcs := m.out[s]
			if s = arcs[pick(random, len(arcs), func(k int) float64 { return m.parameters.Arcs[arcs[k].parameter] })].to; s <= m.emitting {
				states = append(states, s)
			}
			if len(states) > protein.MaxResidues {
				return nil, fmt.Errorf("a path did not reach %s within %d residues; give a length", End, protein.MaxResidues)
			}
		}
		if states != nil {
			return states, nil
		}
	}
	return nil, fmt.Errorf("%d paths in a row emitted nothing; give a length", attempts)
}

// pick returns one of n choices in proportion to its weight.
func pick(random *rand.Rand, n int, weight func(int) float64) int {
	total, chosen := 0.0, 0
	for k := range n {
		total += weight(k)
	}
	left := total * random.Float64()
	for k := 0; k < n && left >= 0; k++ {
		if w := weight(k); w > 0 {
			chosen, left = k, left-w
		}
	}
	return chosen
}
