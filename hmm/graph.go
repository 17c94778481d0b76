package hmm

import (
	"slices"
)

// graph is the structure of a model, which training never changes.
type graph struct {
	design Design
	// states holds Begin, the emitting states, the other silent ones, and End.
	states     []State
	stateIndex map[string]int
	moduleOf   []int   // by state, its module's place in the design, or -1
	emitting   int     // how many
	silent     []int   // the states between the emitting ones and End, each before those that it leads to
	out        [][]arc // by state
	labels     string
	groups     []string
	groupIndex map[string]int
	rows       []Row
	lattice    *lattice
}

type arc struct {
	to        int
	parameter int // its place in Parameters.Arcs
	written   Arc
}

func (g *graph) end() int { return len(g.states) - 1 }

func (g *graph) hasEnd() bool {
	return slices.ContainsFunc(g.out, func(arcs []arc) bool {
		return slices.ContainsFunc(arcs, func(a arc) bool { return a.to == g.end() })
	})
}

// owner returns the name under which the design's author knows a state.
func (g *graph) owner(s int) string {
	if m := g.moduleOf[s]; m >= 0 {
		return g.design.Modules[m].Name
	}
	return g.states[s].Name
}
