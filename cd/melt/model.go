package melt

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"

	"pleat/cd"
)

// ZeroCelsius is in kelvin.
const ZeroCelsius = 273.15

const (
	gasConstant = 8.314463e-3 // kJ/(mol·K)
	parameters  = 6
	// tenToNinety is how far ln K moves while a tenth unfolded becomes nine tenths.
	tenToNinety = 4.394449
)

// model is two states and their baselines.
type model struct {
	*Curve
	midpoint, energy float64
	lines            [4]float64 // level and slope when folded, then when unfolded
	squares          float64    // of the residuals
}

// drive returns ln K for each kJ/mol of energy.
func (c *Curve) drive(x, midpoint float64) float64 {
	if c.Variable == cd.Temperature {
		return (1/(midpoint+ZeroCelsius) - 1/(x+ZeroCelsius)) / gasConstant
	}
	return (x - midpoint) / (gasConstant * (c.Celsius + ZeroCelsius))
}

func (c *Curve) span() float64 { return c.X[len(c.X)-1] - c.X[0] }

// position runs from -1 to 1 over the curve, which keeps the algebra well scaled.
func (c *Curve) position(x float64) float64 { return 2*(x-c.X[0])/c.span() - 1 }

func (c *Curve) unfoldedAt(x, midpoint, energy float64) float64 {
	return 1 / (1 + math.Exp(-energy*c.drive(x, midpoint)))
}

func (m model) unfolded(x float64) float64 { return m.unfoldedAt(x, m.midpoint, m.energy) }

func (m model) baselines(x float64) (folded, unfolded float64) {
	u := m.position(x)
	return m.lines[0] + m.lines[1]*u, m.lines[2] + m.lines[3]*u
}

func (m model) signal(x float64) float64 {
	folded, unfolded := m.baselines(x)
	return folded + m.unfolded(x)*(unfolded-folded)
}

// leastSquares returns the weights of the terms that best give Y. The squared
// difference of weights 1 and 3, times stiffness, counts among the squares.
func (c *Curve) leastSquares(terms func(x float64) (a, b, c, d float64), stiffness float64) (weights [4]float64, squares float64) {
	for i, x := range c.X {
		c.terms[0][i], c.terms[1][i], c.terms[2][i], c.terms[3][i] = terms(x)
	}
	all, squares := c.solve(len(weights), stiffness)
	return [4]float64(all[:]), squares
}

// solve is leastSquares for the first k of c.terms, which are filled in.
func (c *Curve) solve(k int, stiffness float64) (weights [mostTerms]float64, squares float64) {
	var normal [mostTerms * mostTerms]float64
	for a, term := range c.terms[:k] {
		weights[a] = floats.Dot(term, c.Y)
		for b := a; b < k; b++ {
			normal[a*k+b] = floats.Dot(term, c.terms[b])
		}
		normal[a*k+a] += 1e-10 // a state that no point is in still gets a line
	}
	normal[1*k+1] += stiffness
	normal[1*k+3] -= stiffness
	normal[3*k+3] += stiffness
	factor, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: k, Stride: k, Data: normal[:]})
	if !ok {
		return weights, math.MaxFloat64
	}
	lapack64.Potrs(factor, blas64.General{Rows: k, Cols: 1, Stride: 1, Data: weights[:]})
	for i, residual := range c.Y {
		for a, term := range c.terms[:k] {
			residual -= weights[a] * term[i]
		}
		squares += residual * residual
	}
	return weights, squares + stiffness*(weights[1]-weights[3])*(weights[1]-weights[3])
}

// withBaselines returns the best model of that midpoint and energy. The
// baselines are linear, so only those two have to be searched for.
func (c *Curve) withBaselines(midpoint, energy, stiffness float64) model {
	m := model{Curve: c, midpoint: midpoint, energy: energy}
	m.lines, m.squares = c.leastSquares(func(x float64) (_, _, _, _ float64) {
		f, u := c.unfoldedAt(x, midpoint, energy), c.position(x)
		return 1 - f, (1 - f) * u, f, f * u
	}, stiffness)
	return m
}

func (c *Curve) parabolaSquares() float64 {
	_, squares := c.leastSquares(func(x float64) (_, _, _, _ float64) {
		u := c.position(x)
		return 1, u, u * u, 0
	}, 0)
	return squares
}

// kinkSquares is the least that two straight lines which meet leave.
func (c *Curve) kinkSquares() float64 {
	least := math.Inf(1)
	for _, corner := range floats.Span(make([]float64, 200), -1, 1) {
		_, squares := c.leastSquares(func(x float64) (_, _, _, _ float64) {
			u := c.position(x)
			return 1, u, max(0, u-corner), 0
		}, 0)
		least = min(least, squares)
	}
	return least
}

func (m model) rmsd() float64 {
	squares := 0.0
	for i, x := range m.X {
		squares += (m.Y[i] - m.signal(x)) * (m.Y[i] - m.signal(x))
	}
	return math.Sqrt(squares / float64(len(m.X)))
}

// reaches reports whether the curve is seen to turn towards each state's baseline.
func (m model) reaches() (folded, unfolded bool) {
	last := len(m.X) - 1
	return m.unfolded(m.X[0]) < 0.2 && m.unfolded(m.X[1]) < 0.35, m.unfolded(m.X[last-1]) > 0.65 && m.unfolded(m.X[last]) > 0.8
}

// halfWidth is the way from the midpoint to nine tenths unfolded, or to the next point.
func (m model) halfWidth() float64 {
	step := m.span() / float64(len(m.X)-1)
	return max(step, tenToNinety/2*step/(m.energy*m.drive(m.midpoint+step, m.midpoint)))
}

// baselinesCross reports states that look alike within the transition, or next
// to it. The model has then been used to draw a bend, and not a step.
func (m model) baselinesCross() bool {
	reach := m.halfWidth()
	foldedBefore, unfoldedBefore := m.baselines(m.midpoint - reach)
	foldedAfter, unfoldedAfter := m.baselines(m.midpoint + reach)
	return (unfoldedBefore-foldedBefore)*(unfoldedAfter-foldedAfter) <= 0
}
