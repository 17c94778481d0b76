package compare

import (
	"math"

	"pleat/sequence/protein"
)

// pair is helix and sheet. Turn says almost nothing, and other is the rest.
type pair [2]float64

func helixSheet(f protein.Fractions) pair {
	return pair{f.Of(protein.Helix).Value, f.Of(protein.Sheet).Value}
}

func (p pair) plus(scale float64, q pair) pair { return pair{p[0] + scale*q[0], p[1] + scale*q[1]} }

// standardised returns a − b in units of their joint half-widths, and those.
func standardised(a, b protein.Fractions) (difference, widths pair) {
	for k, class := range protein.Summary[:2] {
		widths[k] = math.Hypot(a.Of(class).HalfWidth, b.Of(class).HalfWidth)
		difference[k] = (a.Of(class).Value - b.Of(class).Value) / widths[k]
	}
	return difference, widths
}

// covariance is that of a pair about zero.
type covariance struct{ Helix, Sheet, Cross float64 }

func (c *covariance) add(weight float64, p pair) {
	c.Helix += weight * p[0] * p[0]
	c.Sheet += weight * p[1] * p[1]
	c.Cross += weight * p[0] * p[1]
}

func (c covariance) determinant() float64 { return c.Helix*c.Sheet - c.Cross*c.Cross }

func (c covariance) mahalanobis(p pair) float64 {
	return (c.Sheet*p[0]*p[0] - 2*c.Cross*p[0]*p[1] + c.Helix*p[1]*p[1]) / c.determinant()
}

func (c covariance) density(p pair) float64 {
	return math.Exp(-c.mahalanobis(p)/2) / (2 * math.Pi * math.Sqrt(c.determinant()))
}
