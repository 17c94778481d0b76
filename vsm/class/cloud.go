package class

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// cloud is the mean and spread of one class's vectors.
type cloud struct {
	mean []float64
	// root is the upper Cholesky factor of the covariance, by rows. It is nil under the Euclidean rule.
	root []float64
}

func (c *cloud) distance(vector []float64, rule Rule) float64 {
	n := len(vector)
	offset := floats.SubTo(make([]float64, n), vector, c.mean)
	if rule != Euclidean {
		root := blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: n, Stride: n, Data: c.root}
		blas64.Trsv(blas.Trans, root, blas64.Vector{N: n, Inc: 1, Data: offset})
	}
	distance := floats.Dot(offset, offset)
	if rule == Gaussian {
		for i := range n {
			distance += 2 * math.Log(c.root[i*n+i])
		}
	}
	return distance
}

// moments sums the vectors of one class and their outer products, about an
// origin among them, which keeps later subtractions accurate.
type moments struct {
	count                 float64
	origin, sum, products []float64
}

// add counts a vector, or with a weight of -1 takes it out again.
func (m *moments) add(vector []float64, weight float64) {
	n := len(vector)
	if m.origin == nil {
		m.origin, m.sum, m.products = vector, make([]float64, n), make([]float64, n*n)
	}
	offset := floats.SubTo(make([]float64, n), vector, m.origin)
	m.count += weight
	floats.AddScaled(m.sum, weight, offset)
	blas64.Syr(weight, blas64.Vector{N: n, Inc: 1, Data: offset}, upper(n, m.products))
}

func upper(n int, data []float64) blas64.Symmetric {
	return blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: data}
}

func (m *moments) cloud(class Class, rule Rule) (*cloud, error) {
	n := len(m.origin)
	c := &cloud{mean: floats.AddScaledTo(make([]float64, n), m.origin, 1/m.count, m.sum)}
	if rule == Euclidean {
		return c, nil
	}
	if m.count <= float64(n) {
		return nil, fmt.Errorf("%s has %.0f training domains, and a covariance of %d features needs %d; add data, lower --order or use --rule euclidean", class, m.count, n, n+1)
	}
	c.root = slices.Clone(m.products)
	blas64.Syr(-1/m.count, blas64.Vector{N: n, Inc: 1, Data: m.sum}, upper(n, c.root))
	floats.Scale(1/(m.count-1), c.root)
	// A feature that never varies, such as an absent residue, makes the covariance
	// singular. This ridge is too small to move any other answer.
	for i := range n {
		c.root[i*n+i] = c.root[i*n+i]*(1+1e-9) + 1e-12
	}
	if _, ok := lapack64.Potrf(upper(n, c.root)); !ok {
		return nil, fmt.Errorf("the %s domains are too alike to give a covariance; add different ones or use --rule euclidean", class)
	}
	return c, nil
}

// Summary holds all that the distance rules learn from a set of examples. It
// gives the model of any fold without a pass over the rest, so that a jackknife
// costs little more than one fit.
type Summary struct {
	options Options
	classes [Count]moments
}

// Summarise takes what Describe returned. The rule must not be Logistic.
func (o Options) Summarise(examples []Example) *Summary {
	s := &Summary{options: o}
	for _, e := range examples {
		s.classes[e.Class].add(e.Vector, 1)
	}
	return s
}

// Without returns the model that is fitted to all of the examples but those held out.
func (s *Summary) Without(held []Example) (*Model, error) {
	model, present := &Model{options: s.options}, 0
	for c, m := range s.classes {
		m.sum, m.products = slices.Clone(m.sum), slices.Clone(m.products)
		for _, e := range held {
			if e.Class == Class(c) {
				m.add(e.Vector, -1)
			}
		}
		if m.count == 0 {
			continue
		}
		var err error
		if model.clouds[c], err = m.cloud(Class(c), s.options.Rule); err != nil {
			return nil, err
		}
		present++
	}
	if present < 2 {
		return nil, errOneClass
	}
	return model, nil
}
