package hmm

import (
	"math"
	"slices"

	"pleat/internal/kernel/sparse"
)

// Rescaling each row (Rabiner 1989) is fast but not safe: a branch that falls
// far behind underflows, and may have been the winner. So every slot is topped
// up by floor, which makes the forward total an upper bound and keeps subnormal
// numbers out. The backward total leaves those top-ups out; if the two agree,
// nothing was lost. If not, the work is done again in logarithms.
const (
	floor     = 1e-130
	agreement = 1e-9
	maxScore  = 80
)

// scaled runs forward-backward on probabilities, and reports whether it can be trusted.
func (s *sweep) scaled() (logLikelihood float64, ok bool) {
	for _, score := range s.ev.Scores {
		if score > maxScore || score < -maxScore && score >= -math.MaxFloat32 {
			return 0, false
		}
	}
	logScale, total := s.forward()
	if !(total > 0) {
		return 0, false
	}
	return logScale + math.Log(total), math.Abs(s.backward(total)-1) < agreement
}

// emit sets each class's emission of residue i, times scale. Factors is room for one number a group.
func (s *sweep) emit(i int, scale float64, emissions, factors []float64) {
	classes, allowed := s.lattice.classes, AnyLabel
	if s.ev.Allowed != nil {
		allowed = s.ev.Allowed[i]
	}
	if s.ev.Scores != nil {
		sparse.Exp(factors, s.ev.Scores[i*len(factors):][:len(factors)])
	}
	clear(emissions)
	emissions = emissions[:len(classes)]
	for k, p := range s.emissionsOf(s.ev.Residues[i])[:len(classes)] {
		if c := &classes[k]; allowed&c.set != 0 {
			emissions[k] = p * scale * factors[c.group]
		}
	}
}

// forward fills the table. The likelihood is exp(logScale) × total.
func (s *sweep) forward() (logScale, total float64) {
	l, w := s.lattice, s.odds
	room, factors := make([]float64, l.width), slices.Repeat([]float64{1}, len(s.groups))
	previous, _ := s.row(0)
	clear(previous)
	previous[0] = 1
	spread(w.inner, previous)
	sum, product := 1.0, 1.0
	for i := range len(s.ev.Residues) {
		row, emissions := s.row(i + 1)
		s.emit(i, 1/sum, emissions, factors)
		if product *= sum; product < 1e-100 || product > 1e100 {
			logScale, product = logScale+math.Log(product), 1
		}
		w.onward.Multiply(row, previous, floor*sum)
		if sum = l.members.Scale(row, emissions, room); !(sum > 1e-100 && sum < 1e100) {
			return 0, 0
		}
		spread(w.inner, row)
		previous = row
	}
	for _, e := range w.finals {
		total += previous[e.from] * e.weight
	}
	return logScale + math.Log(product), total
}

func spread(inner []edge, row []float64) {
	for _, e := range inner {
		row[e.to] += row[e.from] * e.weight
	}
}

func gather(inner []edge, row []float64) {
	for _, e := range slices.Backward(inner) {
		row[e.from] += row[e.to] * e.weight
	}
}

// backward turns the table's emissions into posteriors, and returns the
// backward total as a share of the forward one.
func (s *sweep) backward(total float64) float64 {
	l, w, n := s.lattice, s.odds, len(s.ev.Residues)
	row, earlier, room, posterior := make([]float64, l.width), make([]float64, l.width), make([]float64, l.width), make([]float64, l.classWidth())
	for _, e := range w.finals {
		row[e.from] += e.weight / total
	}
	var stepUses sparse.Matrix // short of the steps' own probabilities
	if s.uses != nil {
		stepUses = l.onward.Zeros()
	}
	forward, classes := s.row(n)
	for i := n; ; i-- {
		if gather(w.inner, row); s.uses != nil {
			for k, e := range w.inner {
				s.uses[l.inner[k]] += forward[e.from] * e.weight * row[e.to]
			}
		}
		if i == 0 {
			break
		}
		l.members.Dot(posterior, forward, row, room)
		l.members.Scale(row, classes, room)
		w.back.Multiply(earlier, row, floor)
		copy(classes, posterior)
		if forward, classes = s.row(i - 1); s.uses != nil {
			stepUses.AddOuter(row, forward)
		}
		row, earlier = earlier, row
	}
	if s.uses != nil {
		for i, k := range l.steps {
			s.uses[k] = stepUses.At(i) * w.ofLink[k]
		}
		last, _ := s.row(n)
		for _, k := range l.finals {
			s.uses[k] = last[l.links[k].from] * w.ofLink[k] / total
		}
	}
	return row[0]
}
