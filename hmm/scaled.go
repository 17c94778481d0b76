package hmm

import "math"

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
	logScale, total := s.forward()
	if !(total > 0) {
		return 0, false
	}
	return logScale + math.Log(total), math.Abs(s.backward(total)-1) < agreement
}

// emit sets each class's emission of residue i, times scale.
func (s *sweep) emit(i int, scale float64, emissions []float64) (ok bool) {
	for k, p := range s.emissionsOf(s.ev.Residues[i]) {
		emissions[k] = p * scale
	}
	classes := s.lattice.classes
	if s.ev.Allowed != nil {
		allowed := s.ev.Allowed[i]
		for k := range emissions {
			if allowed&classes[k].set == 0 {
				emissions[k] = 0
			}
		}
	}
	if s.ev.Scores != nil {
		scores := s.ev.Scores[i*len(s.groups):]
		for k, e := range emissions {
			if score := float64(scores[classes[k].group]); e != 0 && score != 0 {
				if math.Abs(score) > maxScore && !math.IsInf(score, -1) {
					return false
				}
				emissions[k] = e * math.Exp(score)
			}
		}
	}
	return true
}

// openBlocks returns the jumps into residue i that its labels allow. The result lasts until the next call.
func (s *sweep) openBlocks(i int) []block {
	if s.open = s.open[:0]; s.ev.Allowed == nil {
		s.open = append(s.open, block{end: len(s.lattice.jumps)})
		return s.open
	}
	for _, b := range s.lattice.blocks {
		if s.ev.Allowed[i]&b.to != 0 && (i == 0 || s.ev.Allowed[i-1]&b.from != 0) {
			s.open = append(s.open, b)
		}
	}
	return s.open
}

// forward fills the table. The likelihood is exp(logScale) × total.
func (s *sweep) forward() (logScale, total float64) {
	w := s.odds
	previous, _ := s.row(0)
	clear(previous)
	previous[0] = 1
	spread(w.inner, previous, previous)
	sum, product := 1.0, 1.0
	for i := range len(s.ev.Residues) {
		row, emissions := s.row(i + 1)
		if !s.emit(i, 1/sum, emissions) {
			return 0, 0
		}
		if product *= sum; product < 1e-100 || product > 1e100 {
			logScale, product = logScale+math.Log(product), 1
		}
		clear(row)
		for _, b := range s.openBlocks(i) {
			spread(w.jumps[b.start:b.end], previous, row)
		}
		if sum = advance(s.lattice.runs, w.chain, emissions, previous, row, floor*sum); !(sum > 1e-100) {
			return 0, 0
		}
		spread(w.inner, row, row)
		previous = row
	}
	for _, e := range w.finals {
		total += previous[e.from] * e.weight
	}
	return logScale + math.Log(product), total
}

// The inner loops are kept out of line, where their variables stay in registers.

//go:noinline
func spread(edges []edge, from, to []float64) {
	for _, e := range edges {
		to[e.to] += from[e.from] * e.weight
	}
}

//go:noinline
func gather(edges []edge, from, to []float64) {
	for k := len(edges) - 1; k >= 0; k-- {
		e := edges[k]
		from[e.from] += to[e.to] * e.weight
	}
}

// advance adds the chained steps to row, emits, and returns the row's sum.
//
//go:noinline
func advance(runs []run, chain, emissions, previous, row []float64, topUp float64) (sum float64) {
	chain, previous = chain[:len(row)], previous[:len(row)]
	for _, r := range runs {
		e, part := emissions[r.class], 0.0
		for k := r.start; k < r.end; k++ {
			f := (row[k] + topUp + previous[k-1]*chain[k]) * e
			row[k] = f
			part += f
		}
		sum += part
	}
	return sum
}

// backward turns the table's emissions into posteriors, and returns the
// backward total as a share of the forward one.
func (s *sweep) backward(total float64) float64 {
	l, w, n := s.lattice, s.odds, len(s.ev.Residues)
	both := make([]float64, 2*l.width+len(l.classes))
	row, earlier, posterior := both[:l.width], both[l.width:2*l.width], both[2*l.width:]
	for _, e := range w.finals {
		row[e.from] += e.weight / total
	}
	var uses *edgeUses
	if s.uses != nil {
		uses = &edgeUses{make([]float64, l.width), make([]float64, len(l.jumps)), make([]float64, len(l.inner))}
	}
	forward, classes := s.row(n)
	for i := n; ; i-- {
		if gather(w.inner, row, row); uses != nil {
			count(w.inner, forward, row, uses.inner)
		}
		if i == 0 {
			break
		}
		clear(posterior)
		retreat(l.runs, w.chain, classes, forward, row, earlier, posterior)
		copy(classes, posterior)
		clear(earlier[s.emitting:])
		forward, classes = s.row(i - 1)
		for _, b := range s.openBlocks(i - 1) {
			if gather(w.jumps[b.start:b.end], earlier, row); uses != nil {
				count(w.jumps[b.start:b.end], forward, row, uses.jumps[b.start:b.end])
			}
		}
		if uses != nil {
			countChains(forward, row[1:], uses.chains[1:])
		}
		row, earlier = earlier, row
	}
	if uses != nil {
		s.setUses(uses, total)
	}
	return row[0]
}

// edgeUses has the expected uses of edges, short of their own probabilities.
type edgeUses struct{ chains, jumps, inner []float64 }

func (s *sweep) setUses(uses *edgeUses, total float64) {
	set := func(links []int, uses []float64) {
		for i, k := range links {
			if k != none {
				s.uses[k] = uses[i] * s.odds.ofLink[k]
			}
		}
	}
	l := s.lattice
	set(l.chains, uses.chains)
	set(l.jumps, uses.jumps)
	set(l.inner, uses.inner)
	last, _ := s.row(len(s.ev.Residues))
	for _, k := range l.finals {
		s.uses[k] = last[l.links[k].from] * s.odds.ofLink[k] / total
	}
}

// retreat sums the posterior of each class, multiplies row by the emissions,
// and starts the earlier row from the chained steps.
//
//go:noinline
func retreat(runs []run, chain, emissions, forward, row, earlier, posterior []float64) {
	chain, forward, earlier = chain[:len(row)], forward[:len(row)], earlier[:len(row)]
	for _, r := range runs {
		e, part := emissions[r.class], 0.0
		for k := r.start; k < r.end; k++ {
			b := row[k]
			part += forward[k] * b
			b *= e
			row[k], earlier[k-1] = b, b*chain[k]+floor
		}
		posterior[r.class] += part
	}
}

//go:noinline
func count(edges []edge, forward, backward, uses []float64) {
	uses = uses[:len(edges)]
	for k, e := range edges {
		uses[k] += forward[e.from] * backward[e.to]
	}
}

//go:noinline
func countChains(forward, backward, uses []float64) {
	forward, backward = forward[:len(uses)], backward[:len(uses)]
	for k := range uses {
		uses[k] += forward[k] * backward[k]
	}
}
