package hmm

import (
	"cmp"
	"slices"
	"strings"

	"pleat/internal/kernel/sparse"
)

// lattice is a graph laid out for dynamic programming. A table has one row for
// each number of residues emitted, from 0, and in it one slot for Begin, each
// emitting state, and each silent state that is worth keeping.
type lattice struct {
	width   int // of a row, with its padding
	slots   int
	links   []link
	classes []class
	classOf []int // by slot; -1 unless it emits
	// Each list holds indices of links.
	steps  []int   // to emitting states, from the row before
	inner  []int   // to silent states, within a row, in an order that is safe going forward
	finals []int   // to End
	into   [][]int // by slot, the steps and inner links that lead there
	// onward and back have an entry for each of steps.
	onward, back *sparse.Pattern
	members      *sparse.Classes
}

// link is an arc, a stop, or two links with a silent state between them.
type link struct {
	from, to      int
	parameter     int // of an arc; otherwise stop or joined
	first, second int // if joined; both come earlier in the list
}

const stop, joined = -1, -2

// class is what decides a state's score at a residue.
type class struct {
	group, label int
	set          LabelSet
}

func newLattice(g *graph) *lattice {
	l := &lattice{}
	live := l.linkStates(g)
	slot := make([]int, len(g.states))
	for s := range g.emitting + 1 {
		slot[s] = s
	}
	l.slots = g.emitting + 1
	entered := map[int]bool{}
	for _, k := range live {
		entered[l.links[k].to] = true
	}
	for _, s := range g.silent {
		if entered[s] {
			slot[s] = l.slots
			l.slots++
		}
	}
	l.width = sparse.Padded(l.slots)
	l.into = make([][]int, l.width)
	for _, k := range live {
		e := &l.links[k]
		to := e.to
		e.from, e.to = slot[e.from], slot[e.to]
		switch {
		case to == g.end():
			l.finals = append(l.finals, k)
			continue
		case to <= g.emitting:
			l.steps = append(l.steps, k)
		default:
			l.inner = append(l.inner, k)
		}
		l.into[e.to] = append(l.into[e.to], k)
	}
	slices.SortStableFunc(l.inner, func(a, b int) int { return cmp.Compare(l.links[a].to, l.links[b].to) })
	l.findClasses(g)
	onward, back := make([]sparse.Entry, len(l.steps)), make([]sparse.Entry, len(l.steps))
	for i, k := range l.steps {
		e := l.links[k]
		onward[i], back[i] = sparse.Entry{Row: e.to, Column: e.from}, sparse.Entry{Row: e.from, Column: e.to}
	}
	l.onward, l.back = sparse.NewPattern(l.width, l.width, -1, onward), sparse.NewPattern(l.width, l.width, 1, back)
	return l
}

// classWidth is that of a row of numbers for the classes, with its padding.
func (l *lattice) classWidth() int { return sparse.Padded(len(l.classes)) }

// linkStates returns the links that remain once every silent state with only
// one way in or out, or none, has been bypassed.
func (l *lattice) linkStates(g *graph) []int {
	const widest = 64 // bounds the links that one bypass adds
	in, out := make([][]int, len(g.states)), make([][]int, len(g.states))
	var dead []bool
	add := func(e link) {
		in[e.to], out[e.from] = append(in[e.to], len(l.links)), append(out[e.from], len(l.links))
		l.links, dead = append(l.links, e), append(dead, false)
	}
	for s, arcs := range g.out {
		for _, a := range arcs {
			add(link{from: s, to: a.to, parameter: a.parameter})
		}
		if g.states[s].Stop {
			add(link{from: s, to: g.end(), parameter: stop})
		}
	}
	isDead := func(k int) bool { return dead[k] }
	for _, s := range g.silent {
		ins, outs := slices.DeleteFunc(in[s], isDead), slices.DeleteFunc(out[s], isDead)
		if min(len(ins), len(outs)) > 1 || len(ins)*len(outs) > widest {
			continue
		}
		for _, a := range ins {
			for _, b := range outs {
				add(link{l.links[a].from, l.links[b].to, joined, a, b})
			}
		}
		for _, k := range slices.Concat(ins, outs) {
			dead[k] = true
		}
	}
	var live []int
	for k := range l.links {
		if !dead[k] {
			live = append(live, k)
		}
	}
	return live
}

func (l *lattice) findClasses(g *graph) {
	l.classOf = slices.Repeat([]int{-1}, l.width)
	places := map[class]int{}
	for s := 1; s <= g.emitting; s++ {
		state := g.states[s]
		c := class{g.groupIndex[state.Group], strings.IndexByte(g.labels, state.Label), SetOf(string(state.Label))}
		if _, known := places[c]; !known {
			places[c], l.classes = len(l.classes), append(l.classes, c)
		}
		l.classOf[s] = places[c]
	}
	l.members = sparse.NewClasses(l.classOf, len(l.classes))
}
