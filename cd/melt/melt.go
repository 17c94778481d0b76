// Package melt fits the unfolding of a protein by heat or by a denaturant.
//
// The model has two states, each with a signal that is linear in the condition.
// For heat, ln K = ΔH/R·(1/Tm − 1/T), with no change in heat capacity; for a
// denaturant, ln K = m·(D − Cm)/RT (Santoro and Bolen, 1988). A curve with
// several steps is fitted as a sum of them, for their midpoints alone.
// Temperatures are in °C, concentrations in M and energies in kJ/mol.
package melt

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"pleat/cd"
)

// Curve is a signal against a condition.
type Curve struct {
	Variable cd.Axis   // cd.Temperature or cd.Denaturant
	X, Y     []float64 // X does not fall
	Celsius  float64   // of a titration

	terms [mostTerms][]float64 // leastSquares' room, in a fitter's own copy
}

// Finding says whether a curve has a transition.
type Finding string

// The findings.
const (
	TwoState   Finding = "two-state"
	Multiple   Finding = "multiple"   // two or three steps, with a state between each and the next
	None       Finding = "none"       // a parabola fits as well
	Incomplete Finding = "incomplete" // the signal bends, but makes no step between two baselines
	TooFew     Finding = "too-few-points"
)

// FewestPoints leaves two degrees of freedom after the six parameters.
const FewestPoints = parameters + 2

// Interval is an estimate with its 95% limits. A limit that the data do not set is infinite.
type Interval struct{ Value, Low, High float64 }

// Transition is a fitted two-state model.
type Transition struct {
	Midpoint Interval // Tm or Cm
	Energy   Interval // the van 't Hoff enthalpy at Tm, or m
	// Stability is m·Cm, the free energy of unfolding without denaturant. It is
	// zero for heat, where it would need the heat capacity.
	Stability Interval
	RMSD      float64
	// Systematic marks residuals that run in waves, as from an intermediate or a
	// drifting instrument. The intervals are widened for it.
	Systematic bool
	model      model
}

// Unfolded returns the fraction of the protein that is, at a condition.
func (t *Transition) Unfolded(x float64) float64 { return t.model.unfolded(x) }

// Baselines returns the signal of either state at a condition.
func (t *Transition) Baselines(x float64) (folded, unfolded float64) { return t.model.baselines(x) }

// Signal returns the fitted curve at a condition.
func (t *Transition) Signal(x float64) float64 { return t.model.signal(x) }

// Result is what a curve shows.
type Result struct {
	Finding    Finding
	Transition *Transition // nil unless the finding is TwoState
	Steps      *Steps      // nil unless the finding is Multiple
	// Unexplained marks a finding of None or Incomplete where the points stray in
	// waves from the best step too, so that the curve has a shape that no model here has.
	Unexplained bool
	// Outside is set for an Incomplete curve that holds one half of a transition.
	// Its midpoint then lies between Low and High, one of which is infinite.
	Outside *Interval
}

// Signal returns the fitted curve at a condition, or NaN if nothing was fitted.
func (r Result) Signal(x float64) float64 {
	switch {
	case r.Transition != nil:
		return r.Transition.Signal(x)
	case r.Steps != nil:
		return r.Steps.fit.signal(x)
	}
	return math.NaN()
}

// Fit looks for a transition. The intervals are from the profile of the sum of
// squares, so they are lopsided where a baseline is short.
func (c Curve) Fit() (Result, error) {
	n := len(c.X)
	switch {
	case c.Variable == cd.Temperature && (c.X[0] < -50 || c.X[n-1] > 200):
		return Result{}, fmt.Errorf("temperatures of %g to %g °C are not those of a melt", c.X[0], c.X[n-1])
	case c.Variable == cd.Denaturant && c.X[0] < 0:
		return Result{}, fmt.Errorf("a concentration of %g is negative", c.X[0])
	case len(slices.Compact(slices.Clone(c.X))) < FewestPoints:
		return Result{Finding: TooFew}, nil
	case slices.Min(c.Y) == slices.Max(c.Y):
		return Result{Finding: None}, nil
	}
	f := newFitter(c)
	free := f.best()
	result := f.twoStates(free)
	likeness, chance := f.likeness(free.signal), 1/math.Sqrt(float64(n))
	if likeness > chance/2 { // or one step has left nothing for another to explain
		if steps := f.severalSteps(result.Finding == TwoState); steps != nil {
			return Result{Finding: Multiple, Steps: steps}, nil
		}
	}
	result.Unexplained = result.Transition == nil && likeness > max(0.5, 3*chance)
	return result, nil
}

// twoStates judges the best single step, whose baselines are free.
func (f fitter) twoStates(free model) Result {
	c, n := f.Curve, len(f.X)
	freedom, inflation := float64(n-parameters), f.inflation(free.signal)
	variance := inflation * free.squares / freedom
	if !f.beats(f.parabolaSquares()-free.squares, variance, parameters-3, freedom) {
		return Result{Finding: None}
	}
	f.tieSlopes(variance)
	best := f.best()
	ceiling := best.squares + variance*distuv.F{D1: 1, D2: freedom}.Quantile(0.95)
	midpoint := f.midpointInterval(best, ceiling)
	// Where a mere corner fits as well, a baseline near an end has not been seen.
	corner, place := f.kinkSquares() < ceiling, c.position(best.midpoint)
	switch folded, unfolded := best.reaches(); {
	case best.baselinesCross(), !folded && !unfolded:
		return Result{Finding: Incomplete}
	case !unfolded, midpoint.High > c.X[n-1], corner && place > 0.5:
		return incomplete(midpoint.Low, math.Inf(1))
	case !folded, midpoint.Low < c.X[0], corner && place < -0.5:
		return incomplete(math.Inf(-1), midpoint.High)
	case corner:
		return Result{Finding: Incomplete}
	}
	t := &Transition{Midpoint: midpoint, Energy: f.energyInterval(best, ceiling, false), RMSD: best.rmsd(), Systematic: inflation > 1, model: best}
	if c.Variable == cd.Denaturant {
		t.Stability = f.energyInterval(best, ceiling, true)
	}
	return Result{Finding: TwoState, Transition: t}
}

func incomplete(low, high float64) Result {
	if math.IsInf(low, 0) && math.IsInf(high, 0) {
		return Result{Finding: Incomplete}
	}
	return Result{Finding: Incomplete, Outside: &Interval{math.NaN(), low, high}}
}
