package melt

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
)

const (
	mostSteps = 3
	// lineTerms are a level, and the slopes of the first state and of the last.
	lineTerms = 3
	mostTerms = lineTerms + mostSteps
)

// Steps is a curve with more than one transition.
type Steps struct {
	// Midpoints are in rising order. They have no intervals, because the curve
	// does not say whether the steps are domains, intermediates or a mixture.
	Midpoints []float64
	// Early and Late mark a further step, which the start or the end of the curve cuts short.
	Early, Late bool
	RMSD        float64
	fit         staircase
}

type step struct{ midpoint, energy float64 }

// staircase is a sum of two-state steps, on a line whose slope passes from the
// first state's to the last's in equal shares. With one step it is a model.
type staircase struct {
	*Curve
	steps   []step
	bent    bool // the line is a parabola
	weights [mostTerms]float64
	squares float64
}

// termsAt returns the line's terms, then one for each step, then the bend's.
func (s *staircase) termsAt(x float64) (terms [mostTerms]float64) {
	u, passed := s.position(x), 0.0
	for j, step := range s.steps {
		terms[lineTerms+j] = s.unfoldedAt(x, step.midpoint, step.energy)
		passed += terms[lineTerms+j] / float64(len(s.steps))
	}
	terms[0], terms[1], terms[2] = 1, (1-passed)*u, passed*u
	if s.bent {
		terms[lineTerms+len(s.steps)] = u * u
	}
	return terms
}

func (s *staircase) signal(x float64) float64 {
	terms := s.termsAt(x)
	return floats.Dot(terms[:], s.weights[:])
}

// parting is how far the first and the last baseline part over the curve, as a share of the signal's range.
func (s *staircase) parting() float64 {
	return 2 * math.Abs(s.weights[2]-s.weights[1]) / (floats.Max(s.Y) - floats.Min(s.Y))
}

// staircase returns the best one with a midpoint and an energy from each pair of coordinates.
func (f fitter) staircase(u []float64, bent bool) staircase {
	s := staircase{Curve: f.Curve, bent: bent}
	for pair := range slices.Chunk(u, 2) {
		s.steps = append(s.steps, step{between(f.midpoints, pair[0]), math.Exp(between(f.logEnergies, pair[1]))})
	}
	slices.SortFunc(s.steps, func(a, b step) int { return cmp.Compare(a.midpoint, b.midpoint) })
	k := lineTerms + len(s.steps)
	if bent {
		k++
	}
	for i, x := range f.X {
		for a, term := range s.termsAt(x) {
			f.terms[a][i] = term
		}
	}
	s.weights, s.squares = f.solve(k, 0)
	s.squares += f.exact
	return s
}

// bestStaircase searches a long curve by the means of its stretches, which is as good a guide.
func (f fitter) bestStaircase(count int, bent bool) staircase {
	const enough = 200 // points
	size := len(f.X) / enough
	if size < 2 {
		return f.staircase(f.placeSteps(count, bent), bent)
	}
	means := Curve{Variable: f.Variable, Celsius: f.Celsius}
	for from := 0; from < len(f.X); from += size {
		to := min(from+size, len(f.X))
		means.X, means.Y = append(means.X, stat.Mean(f.X[from:to], nil)), append(means.Y, stat.Mean(f.Y[from:to], nil))
	}
	guide := newFitter(means)
	guide.midpoints, guide.logEnergies = f.midpoints, f.logEnergies
	best := guide.placeSteps(count, bent)
	descend(func(u []float64) float64 { return f.staircase(u, bent).squares }, best)
	return f.staircase(best, bent)
}

// placeSteps starts from every way to put the steps on a coarse grid. The largest
// step decides that, so each is then tried elsewhere with the others held.
func (f fitter) placeSteps(count int, bent bool) []float64 {
	const fine = 30
	squares := func(u []float64) float64 { return f.staircase(u, bent).squares }
	// On a grid, steep baselines make up for misplaced steps and lead to false minima.
	score := func(u []float64) float64 {
		s := f.staircase(u, bent)
		return s.squares * (1 + s.parting()*s.parting())
	}
	best, least := make([]float64, 2*count), math.Inf(1)
	try := func(from []float64, first int, chosen []int, places int) {
		u := slices.Clone(from)
		for _, widths := range []float64{4, 10} { // of a step, in the curve's span
			for j, place := range chosen {
				u[2*(first+j)] = within(f.midpoints, f.X[0]+f.span()*float64(place)/float64(places-1))
				u[2*(first+j)+1] = within(f.logEnergies, f.logEnergies[0]+math.Log(2*widths))
			}
			if s := score(u); s < least {
				least = s
				copy(best, u)
			}
		}
	}
	coarse := [mostSteps]int{fine, 16, 16}[count-1]
	for _, chosen := range combin.Combinations(coarse, count) {
		try(best, 0, chosen, coarse)
	}
	descend(squares, best)
	for range count - 1 {
		least = score(best)
		settled := slices.Clone(best)
		for j := range count {
			for place := range fine {
				try(settled, j, []int{place}, fine)
			}
		}
		if slices.Equal(best, settled) {
			break
		}
		descend(squares, best)
	}
	return best
}

// severalSteps returns the most steps that the curve plainly has, or nil if that
// is not two or more. A step that is cut short counts unless onlyWhole is set: it
// may be a baseline that drifts off, and is no reason to withhold a two-state fit.
func (f fitter) severalSteps(onlyWhole bool) (found *Steps) {
	const perStep, leastFreedom = 3, 5
	conditions := len(slices.Compact(slices.Clone(f.X)))
	for count := 2; count <= mostSteps && conditions >= lineTerms+perStep*count+leastFreedom; count++ {
		s := f.bestStaircase(count, false)
		freedom := float64(len(f.X) - lineTerms - perStep*count)
		variance := f.inflation(s.signal) * s.squares / freedom
		// One step fewer is allowed a bend, so that a curved baseline is not taken for a step.
		if steps := s.distinct(); steps != nil && (!onlyWhole || !steps.Early && !steps.Late) &&
			f.beats(f.bestStaircase(count-1, true).squares-s.squares, variance, perStep-1, freedom) {
			found = steps
		}
		if f.likeness(s.signal) <= 0 {
			break
		}
	}
	return found
}

// distinct returns the steps if each is a fair share of the signal and the states
// between them are seen, else nil. Steps that overlap also draw one lopsided transition.
func (s *staircase) distinct() *Steps {
	const leastShare, mostlyThere = 0.1, 0.75
	size := floats.Max(s.Y) - floats.Min(s.Y)
	if s.parting() > 1 {
		return nil // a steep baseline and a step that undoes it are drawing a bend
	}
	found := &Steps{RMSD: math.Sqrt(s.squares / float64(len(s.X))), fit: *s}
	for j, step := range s.steps {
		alone := model{Curve: s.Curve, midpoint: step.midpoint, energy: step.energy}
		alone.lines[2], alone.lines[3] = s.weights[lineTerms+j], (s.weights[2]-s.weights[1])/float64(len(s.steps))
		_, height := alone.baselines(step.midpoint)
		seen := math.Abs(height) * (alone.unfolded(s.X[len(s.X)-1]) - alone.unfolded(s.X[0]))
		// The signal itself must move too, or the step only makes up for the line's slope.
		reach := alone.halfWidth()
		moved := s.signal(min(step.midpoint+reach, s.X[len(s.X)-1])) - s.signal(max(step.midpoint-reach, s.X[0]))
		if min(seen, moved*math.Copysign(1, height)) < leastShare*size || j > 0 && s.pointsBetween(s.steps[j-1], step, mostlyThere) < 2 {
			return nil
		}
		switch starts, ends := alone.reaches(); {
		case starts && ends && !alone.baselinesCross():
			found.Midpoints = append(found.Midpoints, step.midpoint)
		case j == 0 && ends && !starts:
			found.Early = true
		case j == len(s.steps)-1 && starts && !ends:
			found.Late = true
		default:
			return nil
		}
	}
	if found.Midpoints == nil {
		return nil
	}
	return found
}

// pointsBetween counts the points where more than a share of the protein has
// made one step and not the next.
func (c *Curve) pointsBetween(first, next step, share float64) (count int) {
	for _, x := range c.X {
		if c.unfoldedAt(x, first.midpoint, first.energy)-c.unfoldedAt(x, next.midpoint, next.energy) > share {
			count++
		}
	}
	return count
}
