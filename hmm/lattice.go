package hmm

import (
	"cmp"
	"slices"
	"strings"
)

// lattice is a graph laid out for dynamic programming. A table has one row for
// each number of residues emitted, from 0, and in it one slot for Begin, each
// emitting state, and each silent state that is worth keeping.
type lattice struct {
	width   int
	links   []link
	classes []class
	runs    []run
	blocks  []block
	// Each list holds indices of links.
	steps  []int   // to emitting states, from the row before
	inner  []int   // to silent states, within a row, in an order that is safe going forward
	finals []int   // to End
	chains []int   // by slot s, a step from s-1, which needs no indexing, or none
	jumps  []int   // the other steps
	into   [][]int // by slot, the steps and inner links that lead there
}

// link is an arc, a stop, or two links with a silent state between them.
type link struct {
	from, to      int
	parameter     int // of an arc; otherwise stop or joined
	first, second int // if joined; both come earlier in the list
}

const stop, joined, none = -1, -2, -3

// block is the jumps from start up to end, which lead from one label to one
// label. Labelled training skips most blocks at each residue.
type block struct {
	start, end int
	from, to   LabelSet
}

// class is what decides a state's score at a residue.
type class struct {
	group, label int
	set          LabelSet
}

// run is the slots from start up to end, which are of one class.
type run struct{ start, end, class int }

func newLattice(g *graph) *lattice {
	l := &lattice{}
	live := l.linkStates(g)
	slot := make([]int, len(g.states))
	for s := range g.emitting + 1 {
		slot[s] = s
	}
	l.width = g.emitting + 1
	entered := map[int]bool{}
	for _, k := range live {
		entered[l.links[k].to] = true
	}
	for _, s := range g.silent {
		if entered[s] {
			slot[s] = l.width
			l.width++
		}
	}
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
	l.arrangeSteps(g)
	l.findRuns(g)
	return l
}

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

// arrangeSteps parts the steps into chains and blocks of jumps. It deals a block's
// jumps out in rounds, so that a sum into one slot seldom waits for the sum before it.
func (l *lattice) arrangeSteps(g *graph) {
	labelsOf := func(slot int) LabelSet {
		if slot == 0 || slot > g.emitting {
			return AnyLabel
		}
		return SetOf(string(g.states[slot].Label))
	}
	l.chains = slices.Repeat([]int{none}, l.width)
	leaving, entering := make([]int, l.width), make([]int, l.width)
	round, blocks := make([]int, len(l.links)), make([]block, len(l.links))
	for _, k := range l.steps {
		e := l.links[k]
		if e.to == e.from+1 && l.chains[e.to] == none {
			l.chains[e.to] = k
			continue
		}
		l.jumps = append(l.jumps, k)
		round[k], blocks[k] = max(leaving[e.from], entering[e.to]), block{from: labelsOf(e.from), to: labelsOf(e.to)}
		leaving[e.from]++
		entering[e.to]++
	}
	slices.SortStableFunc(l.jumps, func(a, b int) int {
		return cmp.Or(cmp.Compare(blocks[a].from, blocks[b].from), cmp.Compare(blocks[a].to, blocks[b].to), cmp.Compare(round[a], round[b]))
	})
	for i, k := range l.jumps {
		if i == 0 || blocks[k] != blocks[l.jumps[i-1]] {
			l.blocks = append(l.blocks, block{i, i, blocks[k].from, blocks[k].to})
		}
		l.blocks[len(l.blocks)-1].end++
	}
}

func (l *lattice) findRuns(g *graph) {
	for s := 1; s <= g.emitting; s++ {
		state := g.states[s]
		c := class{g.groupIndex[state.Group], strings.IndexByte(g.labels, state.Label), SetOf(string(state.Label))}
		k := slices.Index(l.classes, c)
		if k < 0 {
			k, l.classes = len(l.classes), append(l.classes, c)
		}
		if last := len(l.runs) - 1; last >= 0 && l.runs[last].class == k {
			l.runs[last].end++
		} else {
			l.runs = append(l.runs, run{s, s + 1, k})
		}
	}
}

// weights gives a lattice's links their values, as probabilities or as costs.
type weights struct {
	ofLink               []float64
	chain                []float64 // by slot s, of the step from s-1
	jumps, inner, finals []edge
}

type edge struct {
	from, to uint32
	weight   float64
}

// weigh applies value to each link's probability. An absent link has probability 0.
func (l *lattice) weigh(probabilities []float64, value func(p float64) float64) *weights {
	w := &weights{ofLink: make([]float64, len(l.links)), chain: slices.Repeat([]float64{value(0)}, l.width)}
	for k, p := range probabilities {
		w.ofLink[k] = value(p)
	}
	edges := func(links []int) []edge {
		list := make([]edge, len(links))
		for i, k := range links {
			list[i] = edge{uint32(l.links[k].from), uint32(l.links[k].to), w.ofLink[k]}
		}
		return list
	}
	for s, k := range l.chains {
		if k != none {
			w.chain[s] = w.ofLink[k]
		}
	}
	w.jumps, w.inner, w.finals = edges(l.jumps), edges(l.inner), edges(l.finals)
	return w
}

// probabilities returns that of each link.
func (l *lattice) probabilities(arcs []float64) []float64 {
	p := make([]float64, len(l.links))
	for k, e := range l.links {
		switch e.parameter {
		case stop:
			p[k] = 1
		case joined:
			p[k] = p[e.first] * p[e.second]
		default:
			p[k] = arcs[e.parameter]
		}
	}
	return p
}

// credit adds weight times the uses of links, which it spoils, to the arcs that they are made of.
func (l *lattice) credit(uses, arcs []float64, weight float64) {
	for k, e := range slices.Backward(l.links) {
		switch e.parameter {
		case stop:
		case joined:
			uses[e.first] += uses[k]
			uses[e.second] += uses[k]
		default:
			arcs[e.parameter] += weight * uses[k]
		}
	}
}
