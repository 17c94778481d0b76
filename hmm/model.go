package hmm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"pleat/sequence/protein"
)

// Letters is the number of emissions in a group, in the order of protein.AminoAcids.
// Every state emits an unknown residue (B, J, X, Z) with probability 1.
const Letters = len(protein.AminoAcids)

// Parameters holds one number for each parameter of a model: its probability,
// or its expected count. What is tied appears once.
type Parameters struct {
	Arcs      []float64 // see Model.Rows and Model.ArcIndex
	Emissions []float64 // Letters for each of Model.Groups
}

// Row is the Parameters.Arcs from Start up to End. They leave one state, or
// several that are tied, and as probabilities they sum to 1.
type Row struct{ Start, End int }

// Model is a design with its parameters.
type Model struct {
	*graph
	parameters Parameters
	// emissions has, for each letter and then the unknown one, a probability for each class.
	emissions []float64
	// Links weighed by their probability, by its negative logarithm, and by
	// only whether they are open. Training by gradient needs just the first.
	odds          *odds
	costs, permit func() *tolls
}

func newModel(g *graph, p Parameters) *Model {
	l := g.lattice
	m := &Model{graph: g, parameters: p, emissions: slices.Repeat([]float64{1}, (Letters+1)*len(l.classes))}
	for letter := range Letters {
		for k, c := range l.classes {
			m.emissions[letter*len(l.classes)+k] = p.Emissions[c.group*Letters+letter]
		}
	}
	links := l.probabilities(p.Arcs)
	m.odds = l.odds(links)
	m.costs = sync.OnceValue(func() *tolls { return l.tolls(links, cost) })
	m.permit = sync.OnceValue(func() *tolls {
		return l.tolls(links, func(p float64) float64 { return cost(min(1, math.Ceil(p))) })
	})
	return m
}

func cost(p float64) float64 { return -math.Log(p) }

// Design returns what the model was built from, untrained. Do not change its slices.
func (m *Model) Design() Design { return m.design }

// Labels returns the label letters in the order of a posterior's columns.
func (m *Model) Labels() string { return m.labels }

// Groups returns the names of the emission groups in order of first appearance,
// which is that of Evidence.Scores, Expectations.Groups and Parameters.Emissions.
func (m *Model) Groups() []string { return slices.Clone(m.groups) }

// States returns Begin, the emitting states, the other silent states and End,
// with modules expanded.
func (m *Model) States() []State { return slices.Clone(m.states) }

// StateIndex returns the place of a named state in States, or -1.
func (m *Model) StateIndex(name string) int {
	if s, ok := m.stateIndex[name]; ok {
		return s
	}
	return -1
}

// ModuleOf returns the place in Design.Modules of the module that holds one of States, or -1.
func (m *Model) ModuleOf(state int) int { return m.moduleOf[state] }

// Arcs returns every arc between States, with its present probability.
func (m *Model) Arcs() []Arc {
	var all []Arc
	for s, arcs := range m.out {
		for _, a := range arcs {
			p := m.parameters.Arcs[a.parameter]
			all = append(all, Arc{From: m.states[s].Name, To: m.states[a.to].Name, Probability: p, Closed: p == 0})
		}
	}
	return all
}

// ArcIndex returns the place in Parameters.Arcs of the arc between two of States, or -1.
func (m *Model) ArcIndex(from, to string) int {
	if s := m.StateIndex(from); s >= 0 {
		for _, a := range m.out[s] {
			if m.states[a.to].Name == to {
				return a.parameter
			}
		}
	}
	return -1
}

// Rows divides Parameters.Arcs among the states that they leave.
func (m *Model) Rows() []Row { return slices.Clone(m.rows) }

// Parameters returns a copy of the model's probabilities.
func (m *Model) Parameters() Parameters { return m.parameters.clone() }

// NewCounts returns Parameters that are all 0.
func (m *Model) NewCounts() Parameters {
	return Parameters{make([]float64, len(m.parameters.Arcs)), make([]float64, len(m.parameters.Emissions))}
}

// With returns a model of the same design with a copy of p. It takes microseconds.
// The numbers need not sum to 1, so they can be a conditional random field's
// weights; then only differences of log-likelihoods have a meaning.
func (m *Model) With(p Parameters) (*Model, error) {
	if len(p.Arcs) != len(m.parameters.Arcs) || len(p.Emissions) != len(m.parameters.Emissions) {
		return nil, fmt.Errorf("got %d arcs and %d emissions, want %d and %d",
			len(p.Arcs), len(p.Emissions), len(m.parameters.Arcs), len(m.parameters.Emissions))
	}
	invalid := func(v float64) bool { return !(v >= 0) || math.IsInf(v, 1) }
	if slices.ContainsFunc(p.Arcs, invalid) || slices.ContainsFunc(p.Emissions, invalid) {
		return nil, errors.New("a parameter is negative, infinite or not a number")
	}
	return newModel(m.graph, p.clone()), nil
}

// Normalise scales each row and each group of p, in place, to sum to 1.
func (m *Model) Normalise(p Parameters) {
	for _, distribution := range m.distributions(p) {
		normalise(distribution)
	}
}

// distributions returns the parts of p that each sum to 1: rows, then groups.
func (m *Model) distributions(p Parameters) [][]float64 {
	var parts [][]float64
	for _, row := range m.rows {
		parts = append(parts, p.Arcs[row.Start:row.End])
	}
	return slices.AppendSeq(parts, slices.Chunk(p.Emissions, Letters))
}

func (p Parameters) clone() Parameters {
	return Parameters{slices.Clone(p.Arcs), slices.Clone(p.Emissions)}
}

func normalise(values []float64) {
	if sum := floats.Sum(values); sum > 0 {
		for k := range values {
			values[k] /= sum
		}
	}
}

// ReadsResidues reports whether any two emissions differ, which those of a bare design do not.
func (m *Model) ReadsResidues() bool {
	return slices.Min(m.parameters.Emissions) != slices.Max(m.parameters.Emissions)
}
