package hmm

// cheapestPath is Viterbi's algorithm on costs. emit sets each class's cost at residue i.
func (m *Model) cheapestPath(n int, w *tolls, emit func(i int, costs []float64)) (Path, error) {
	l := m.lattice
	t := newTable(n+1, l.width)
	defer t.release()
	room, ofClass := make([]float64, l.width), make([]float64, l.classWidth())
	previous := t.row(0)
	fill(previous, impossible)
	previous[0] = 0
	relax(w.inner, previous, previous)
	for i := range n {
		row := t.row(i + 1)
		emit(i, ofClass[:len(l.classes)])
		w.onward.Cheapest(row, previous)
		l.members.Charge(row, ofClass, room)
		relax(w.inner, row, row)
		previous = row
	}

	// Finding each choice again on the way back is cheaper than storing them all.
	cheapest := func(links []int, row []float64) (from int, least float64) {
		least = impossible
		for _, k := range links {
			if c := row[l.links[k].from] + w.ofLink[k]; c < least {
				from, least = l.links[k].from, c
			}
		}
		return from, least
	}
	if _, total := cheapest(l.finals, previous); total < impossible {
		return m.pathThrough(m.traceBack(n, func(links []int, i int) int {
			from, _ := cheapest(links, t.row(i))
			return from
		}), -total), nil
	}
	for i := range n {
		if !possible(t.row(i + 1)) {
			return Path{}, &NoPathError{Residue: i}
		}
	}
	return Path{}, &NoPathError{Residue: n, AtEnd: true}
}

// traceBack returns the emitting states of a path of n residues. choose picks
// one of the links that leave row i, and returns the slot that it leaves.
func (m *Model) traceBack(n int, choose func(links []int, i int) int) []int {
	states := make([]int, n)
	for i, slot := n, choose(m.lattice.finals, n); i > 0; slot = choose(m.lattice.into[slot], i) {
		if slot <= m.emitting {
			i--
			states[i] = slot
		}
	}
	return states
}

func relax(edges []edge, from, to []float64) {
	for _, e := range edges {
		to[e.to] = min(to[e.to], from[e.from]+e.weight)
	}
}
