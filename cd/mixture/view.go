package mixture

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"

	"pleat/sequence/protein"
)

// Standard deviations of what differs between two laboratories' spectra of one protein.
const (
	wavelengthError = 0.7  // nm
	baselineError   = 0.15 // Δε
	driftError      = 0.32 // Δε, of a baseline that wanders
	driftLength     = 10   // nm, over which it does
)

// view is a component made ready for spectra that start at one wavelength and
// have one level of noise. Wavelengths run downward, so the leading rows of the
// Cholesky factor serve a spectrum that stops at any shorter one.
type view struct {
	component
	first    int                // the component's row for the first wavelength
	factor   blas64.Triangular  // U, with UᵀU the covariance of a measured spectrum
	centre   []float64          // the mean spectrum, whitened
	loadings [classes][]float64 // each fraction's covariance with the whitened spectrum
}

var errSingular = errors.New("the model's covariance is not positive definite")

func newViews(components []component, first int, noiseVariance float64) ([]view, error) {
	views := make([]view, len(components))
	for k, c := range components {
		points := len(c.mean) - classes
		factor, ok := lapack64.Potrf(c.measuredCovariance(first, noiseVariance))
		if !ok {
			return nil, errSingular
		}
		v := view{component: c, first: first, factor: factor}
		v.centre = v.whiten(c.mean[first:points])
		column := make([]float64, points-first)
		for class := range classes {
			for i := range column {
				column[i] = c.covariance.At(first+i, points+class)
			}
			v.loadings[class] = v.whiten(column)
		}
		views[k] = v
	}
	return views, nil
}

// measuredCovariance adds the errors of measurement to the covariance of the
// spectrum from row first on.
func (c component) measuredCovariance(first int, noiseVariance float64) blas64.Symmetric {
	points := len(c.mean) - classes
	n := points - first
	raw := c.covariance.RawSymmetric()
	covariance := func(i, j int) float64 { return raw.Data[min(i, j)*raw.Stride+max(i, j)] }
	moment := func(i, j int) float64 { return covariance(i, j) + c.mean[i]*c.mean[j] }
	out := blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: make([]float64, n*n)}
	baseline := make([]float64, n) // its covariance, by distance
	for nm := range baseline {
		baseline[nm] = baselineError*baselineError + driftError*driftError*math.Exp(-float64(nm*nm)/(2*driftLength*driftLength))
	}
	for i := first; i < points; i++ {
		a, b := max(0, i-1), min(points-1, i+1)
		for j := i; j < points; j++ {
			p, q := max(0, j-1), min(points-1, j+1)
			// A shift in wavelength adds a multiple of the spectrum's slope.
			slopes := (moment(b, q) - moment(b, p) - moment(a, q) + moment(a, p)) / float64((b-a)*(q-p))
			out.Data[(i-first)*n+j-first] = covariance(i, j) + baseline[j-i] +
				wavelengthError*wavelengthError*slopes + c.amplitudeError*c.amplitudeError*moment(i, j)
		}
		out.Data[(i-first)*(n+1)] += noiseVariance
	}
	return out
}

// row returns a row of the factor from its diagonal up to column n.
func (v *view) row(i, n int) []float64 {
	return v.factor.Data[i*v.factor.Stride+i : i*v.factor.Stride+n]
}

// whiten solves Uᵀz = x. Unlike gonum's Trsv and Symv, the loops here and in
// addRedrawn run in its assembly.
func (v *view) whiten(x []float64) []float64 {
	z := slices.Clone(x)
	for i := range z {
		row := v.row(i, len(z))
		z[i] /= row[0]
		floats.AddScaled(z[i+1:], -z[i], row[1:])
	}
	return z
}

// match holds the sums from which a view's reading of a spectrum follows at
// any scale.
type match struct {
	unfolded       bool
	logDeterminant float64   // of the factor
	mahalanobis    quadratic // squared
	distance       quadratic // mean squared, from the mean spectrum
	slope, base    protein.Composition
	variance       [len(protein.Classes)]float64 // of the fractions, given the spectrum
}

// quadratic is |s·a − b|² as a function of the scale s.
type quadratic struct{ aa, ab, bb float64 }

func newQuadratic(a, b []float64, weight float64) quadratic {
	return quadratic{weight * floats.Dot(a, a), weight * floats.Dot(a, b), weight * floats.Dot(b, b)}
}

func (q quadratic) at(s float64) float64 { return max(0, s*s*q.aa-2*s*q.ab+q.bb) }

// match compares x with the view. whitened is v.whiten of x, or of a longer
// spectrum that starts with x.
func (v *view) match(x, whitened []float64) match {
	n, points := len(x), len(v.mean)-classes
	m := match{
		unfolded:    v.unfolded,
		mahalanobis: newQuadratic(whitened[:n], v.centre[:n], 1),
		distance:    newQuadratic(x, v.mean[v.first:v.first+n], 1/float64(n)),
	}
	determinant := 1.0 // at most 66 factors between 0.1 and 100
	for i := range n {
		determinant *= v.factor.Data[i*(v.factor.Stride+1)]
	}
	m.logDeterminant = math.Log(determinant)
	conditional := func(a, b protein.Class) float64 {
		return v.covariance.At(points+int(a), points+int(b)) - floats.Dot(v.loadings[a][:n], v.loadings[b][:n])
	}
	var variance protein.Composition
	for class, loading := range v.loadings {
		m.slope[class] = floats.Dot(loading[:n], whitened[:n])
		m.base[class] = v.mean[points+class] - floats.Dot(loading[:n], v.centre[:n])
		variance[class] = conditional(protein.Class(class), protein.Class(class))
	}
	for i, class := range protein.Classes {
		m.variance[i] = variance.Of(class)
		switch class {
		case protein.Helix:
			m.variance[i] += 2 * conditional(protein.RegularHelix, protein.DistortedHelix)
		case protein.Sheet:
			m.variance[i] += 2 * conditional(protein.RegularStrand, protein.DistortedStrand)
		}
	}
	return m
}

// addRedrawn adds to fit a share of what the view puts down to protein, and not
// to the errors of measurement, in scale times a spectrum.
func (v *view) addRedrawn(fit, whitened []float64, scale, share float64) {
	n, raw := len(fit), v.covariance.RawSymmetric()
	weights := make([]float64, n)
	for i := n - 1; i >= 0; i-- {
		row := v.row(i, n)
		weights[i] = (share*(scale*whitened[i]-v.centre[i]) - floats.Dot(row[1:], weights[i+1:])) / row[0]
	}
	for i, weight := range weights {
		upper := raw.Data[(v.first+i)*(raw.Stride+1):][:n-i]
		fit[i] += share*v.mean[v.first+i] + floats.Dot(upper, weights[i:])
		floats.AddScaled(fit[i+1:], weight, upper[1:])
	}
}
