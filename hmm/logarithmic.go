package hmm

import (
	"math"
	"slices"
)

var impossible = math.Inf(1)

// either returns the cost of one event or another, which exclude each other.
func either(a, b float64) float64 {
	const negligible = 40
	if a > b {
		a, b = b, a
	}
	if !(b-a < negligible) {
		return a
	}
	return a - math.Log1p(math.Exp(a-b))
}

func possible(costs []float64) bool {
	return slices.ContainsFunc(costs, func(c float64) bool { return c < impossible })
}

// logarithmic runs forward-backward on costs. It is slow, and cannot underflow.
func (s *sweep) logarithmic() (logLikelihood float64, err error) {
	total, err := s.forwardCosts()
	if err != nil {
		return 0, err
	}
	l, costs, n := s.lattice, s.costs().ofLink, len(s.ev.Residues)
	clear(s.uses)
	pull := func(links []int, forward, from, to []float64) {
		for _, k := range slices.Backward(links) {
			e := l.links[k]
			onward := costs[k] + to[e.to]
			if from[e.from] = either(from[e.from], onward); s.uses != nil {
				s.uses[k] += math.Exp(total - forward[e.from] - onward)
			}
		}
	}
	row, earlier, posterior := make([]float64, l.width), make([]float64, l.width), make([]float64, len(l.classes))
	forward, classes := s.row(n)
	fill(row, impossible)
	pull(l.finals, forward, row, []float64{0})
	for i := n; ; i-- {
		if pull(l.inner, forward, row, row); i == 0 {
			return -total, nil
		}
		clear(posterior)
		for k := 1; k <= s.emitting; k++ {
			posterior[l.classOf[k]] += math.Exp(total - forward[k] - row[k])
			row[k] += classes[l.classOf[k]]
		}
		copy(classes, posterior)
		forward, classes = s.row(i - 1)
		fill(earlier, impossible)
		pull(l.steps, forward, earlier, row)
		row, earlier = earlier, row
	}
}

// forwardCosts fills the table with costs, and returns that of the evidence.
func (s *sweep) forwardCosts() (float64, error) {
	l, costs := s.lattice, s.costs().ofLink
	push := func(links []int, from, to []float64) {
		for _, k := range links {
			e := l.links[k]
			to[e.to] = either(to[e.to], from[e.from]+costs[k])
		}
	}
	previous, _ := s.row(0)
	fill(previous, impossible)
	previous[0] = 0
	push(l.inner, previous, previous)
	for i := range len(s.ev.Residues) {
		row, emissions := s.row(i + 1)
		s.emissionCosts(s.ev, i, emissions)
		fill(row, impossible)
		push(l.steps, previous, row)
		for k := 1; k <= s.emitting; k++ {
			row[k] += emissions[l.classOf[k]]
		}
		if !possible(row) {
			return 0, &NoPathError{Residue: i}
		}
		push(l.inner, row, row)
		previous = row
	}
	total := []float64{impossible} // a final link leads to slot 0
	if push(l.finals, previous, total); !possible(total) {
		return 0, &NoPathError{Residue: len(s.ev.Residues), AtEnd: true}
	}
	return total[0], nil
}
