package melt

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat/distuv"
)

// fitter searches for a midpoint and an energy. It moves in coordinates that run
// from 0 to 1 between their limits, the energy's by ratios.
type fitter struct {
	*Curve
	midpoints, logEnergies [2]float64
	exact                  float64 // a sum of squares that is only rounding
	stiffness              float64 // of the tie between the baselines' slopes
}

// newFitter admits a midpoint a little outside the curve, so that an unfinished
// transition can show as one, and widths from twice the curve to a fraction of a step.
func newFitter(c Curve) fitter {
	n, span := len(c.X), c.span()
	for k := range c.terms {
		c.terms[k] = make([]float64, n)
	}
	widest := tenToNinety / (2 * (c.drive(c.X[n-1], c.X[0])))
	return fitter{
		Curve:       &c,
		midpoints:   [2]float64{c.X[0] - span/4, c.X[n-1] + span/4},
		logEnergies: [2]float64{math.Log(widest), math.Log(widest * 8 * float64(min(n, 100)))},
		exact:       float64(n) * math.Pow(1e-6*floats.Norm(c.Y, math.Inf(1)), 2),
	}
}

func between(limits [2]float64, u float64) float64 {
	return limits[0] + min(1, max(0, u))*(limits[1]-limits[0])
}

func within(limits [2]float64, value float64) float64 {
	return (value - limits[0]) / (limits[1] - limits[0])
}

func (f fitter) model(midpoint, logEnergy float64) model {
	m := f.withBaselines(midpoint, math.Exp(logEnergy), f.stiffness)
	m.squares += f.exact
	return m
}

// minimise returns the best model near start, and moves start there.
func minimise(at func(u []float64) model, start []float64) model {
	descend(func(u []float64) float64 { return at(u).squares }, start)
	return at(start)
}

// descend moves start to where the sum of squares is least nearby.
func descend(squares func(u []float64) float64, start []float64) {
	// Logarithms make the tolerance relative, and the slope outside the limits leads back.
	problem := optimize.Problem{Func: func(u []float64) float64 {
		return math.Log(squares(u)) + max(0, -floats.Min(u), floats.Max(u)-1)
	}}
	settings := &optimize.Settings{Converger: &optimize.FunctionConverge{Absolute: 1e-7, Iterations: 6 * len(start) * len(start)}, FuncEvaluations: 1000}
	if result, err := optimize.Minimize(problem, start, settings, &optimize.NelderMead{SimplexSize: 0.01}); err == nil {
		copy(start, result.X)
	}
}

// best starts from a grid, because a wrong midpoint has minima of its own.
func (f fitter) best() model {
	const midpoints, energies = 60, 8
	at := func(u []float64) model { return f.model(between(f.midpoints, u[0]), between(f.logEnergies, u[1])) }
	start, least := []float64{0.5, 0.5}, math.Inf(1)
	for i := range midpoints {
		for k := range energies {
			u := []float64{(float64(i) + 0.5) / midpoints, (float64(k) + 0.5) / energies}
			if squares := at(u).squares; squares < least {
				start, least = u, squares
			}
		}
	}
	return minimise(at, start)
}

// tieSlopes keeps a short baseline from taking any slope at all, and the midpoint
// with it. It adds one observation: that over the whole curve the baselines part
// by nothing, give or take half the signal's range. Long baselines outweigh it.
func (f *fitter) tieSlopes(variance float64) {
	deviation := (floats.Max(f.Y) - floats.Min(f.Y)) / 4 // slopes are per half of the curve
	f.stiffness = variance / (deviation * deviation)
}

// likeness returns ρ, the correlation of neighbouring residuals from a fitted signal.
func (f fitter) likeness(signal func(x float64) float64) float64 {
	products, squares, last := 0.0, f.exact, 0.0
	for i, x := range f.X {
		residual := f.Y[i] - signal(x)
		products, squares, last = products+residual*last, squares+residual*residual, residual
	}
	return products / squares
}

// inflation returns how many times the variance is understated if neighbouring
// residuals are alike, as (1+ρ)/(1−ρ). It is 1 if chance explains their likeness.
func (f fitter) inflation(signal func(x float64) float64) float64 {
	rho := min(0.9, f.likeness(signal))
	if rho < 1.5/math.Sqrt(float64(len(f.X))) {
		return 1
	}
	return (1 + rho) / (1 - rho)
}

// beats is an F test of a gain in the sum of squares, bought with extra parameters.
// A step can be put at any of the curve's points, which share a level of 1%.
func (f fitter) beats(gain, variance, extra, freedom float64) bool {
	return gain/extra/variance >= distuv.F{D1: extra, D2: freedom}.Quantile(1-0.01/float64(len(f.X)))
}

func (f fitter) midpointInterval(best model, ceiling float64) Interval {
	at := func(midpoint, u float64) model { return f.model(midpoint, between(f.logEnergies, u)) }
	low, high := profile(at, f.midpoints, best.midpoint, within(f.logEnergies, math.Log(best.energy)), ceiling)
	return Interval{best.midpoint, low, high}
}

// energyInterval bounds the energy, or its product with the midpoint.
func (f fitter) energyInterval(best model, ceiling float64, timesMidpoint bool) Interval {
	logFactor := func(midpoint float64) float64 {
		if !timesMidpoint {
			return 0
		}
		return math.Log(max(midpoint, 1e-9))
	}
	at := func(logValue, u float64) model {
		midpoint := between(f.midpoints, u)
		return f.model(midpoint, logValue-logFactor(midpoint))
	}
	shift := logFactor(best.midpoint)
	logValue := math.Log(best.energy) + shift
	low, high := profile(at, [2]float64{f.logEnergies[0] + shift, f.logEnergies[1] + shift}, logValue, within(f.midpoints, best.midpoint), ceiling)
	return Interval{math.Exp(logValue), math.Exp(low), math.Exp(high)}
}

// profile returns how far a value can go to either side, with the other
// coordinate fitted again, before the sum of squares passes ceiling.
func profile(at func(value, other float64) model, limits [2]float64, value, other, ceiling float64) (low, high float64) {
	reach := func(limit float64) float64 {
		inside, start := value, other
		fits := func(v float64) bool {
			u := []float64{start}
			if minimise(func(u []float64) model { return at(v, u[0]) }, u).squares > ceiling {
				return false
			}
			inside, start = v, u[0]
			return true
		}
		for share := 1.0 / 1024; share <= 1; share *= 2 {
			outside := value + share*(limit-value)
			if fits(outside) {
				continue
			}
			const halvings = 7
			for range halvings {
				if middle := (inside + outside) / 2; !fits(middle) {
					outside = middle
				}
			}
			return outside
		}
		return math.Copysign(math.Inf(1), limit-(limits[0]+limits[1])/2)
	}
	return reach(limits[0]), reach(limits[1])
}
