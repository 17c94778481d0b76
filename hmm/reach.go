package hmm

import (
	"slices"
	"strings"
)

func (b *builder) sortSilentStates() error {
	done := make([]bool, len(b.states))
	onTrail := make([]bool, len(b.states))
	var trail []string
	var visit func(s int) error
	visit = func(s int) error {
		if done[s] || s <= b.emitting || s == b.end() {
			return nil
		}
		trail, onTrail[s] = append(trail, b.states[s].Name), true
		for _, a := range b.out[s] {
			if onTrail[a.to] {
				name := b.states[a.to].Name
				return b.design.errorf(a.written.Line, "the silent states %s -> %s form a cycle; put an emitting state in it",
					strings.Join(trail[slices.Index(trail, name):], " -> "), name)
			}
			if err := visit(a.to); err != nil {
				return err
			}
		}
		trail, onTrail[s], done[s] = trail[:len(trail)-1], false, true
		b.silent = append(b.silent, s)
		return nil
	}
	for s := range b.states {
		if err := visit(s); err != nil {
			return err
		}
	}
	slices.Reverse(b.silent)
	return nil
}

// checkReach refuses states that lie on no whole path, which are always slips.
func (b *builder) checkReach() error {
	d := &b.design
	if len(b.out[0]) == 0 {
		return d.errorf(0, "no arc leaves %s; say where paths start, as in \"%s: [%s]\" under arcs", Begin, Begin, b.owner(1))
	}
	next, previous := make([][]int, len(b.states)), make([][]int, len(b.states))
	for s, arcs := range b.out {
		for _, a := range arcs {
			next[s], previous[a.to] = append(next[s], a.to), append(previous[a.to], s)
		}
		if b.states[s].Stop {
			previous[b.end()] = append(previous[b.end()], s)
		}
	}
	reached, finishes := reach(next, 0), reach(previous, b.end())
	for s := 1; s < b.end(); s++ {
		if len(next[s]) == 0 && b.states[s].Silent() && !b.endsInStop(s, previous) {
			return d.errorf(b.states[s].Line, "no arc leaves %q; add one under arcs", b.owner(s))
		}
	}
	for s := 1; s < b.end(); s++ {
		if !reached[s] {
			return d.errorf(b.states[s].Line, "no path from %s reaches %q; add an arc to it", Begin, b.owner(s))
		}
	}
	for s := 1; s < b.end(); s++ {
		if !finishes[s] && !b.endsInStop(s, previous) {
			return d.errorf(b.states[s].Line, "no path through %q can finish; add an arc that leads on to %s or to a state with stop", b.owner(s), End)
		}
	}
	return nil
}

// endsInStop reports whether s is the exit of a module in which paths can stop.
func (b *builder) endsInStop(s int, previous [][]int) bool {
	return b.moduleOf[s] >= 0 && slices.ContainsFunc(previous[s], func(p int) bool { return b.states[p].Stop })
}

func reach(next [][]int, start int) []bool {
	reached := make([]bool, len(next))
	reached[start] = true
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, s := range next[queue[0]] {
			if !reached[s] {
				reached[s], queue = true, append(queue, s)
			}
		}
	}
	return reached
}
