// Package modes finds the characteristic modes of a matrix whose columns are a
// series, in time or in temperature, by its singular value decomposition.
package modes

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Mode is one term of A = U S Vᵀ. The matrix is the sum over its modes of
// Pattern times Amplitudes.
type Mode struct {
	Value float64 `json:"singular_value"`
	Share float64 `json:"share"` // of the matrix's sum of squares
	// Pattern is a column of U: an entry for each row, and of length one.
	Pattern []float64 `json:"pattern"`
	// Amplitudes is a row of S Vᵀ. The entry of largest magnitude is positive.
	Amplitudes []float64 `json:"amplitudes"`
}

// Decompose returns the modes of a, largest first.
func Decompose(a mat.Matrix) ([]Mode, error) {
	// The SVD of infinities reports success.
	norm := mat.Norm(a, 2)
	if math.IsNaN(norm) || math.IsInf(norm, 0) {
		return nil, errors.New("the matrix holds a value that is not finite")
	}
	if norm == 0 {
		return nil, errors.New("the matrix is all zero")
	}
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDThin) {
		return nil, errors.New("the singular value decomposition did not converge")
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	var modes []Mode
	for k, value := range svd.Values(nil) {
		m := Mode{value, (value / norm) * (value / norm), mat.Col(nil, k, &u), mat.Col(nil, k, &v)}
		sign := math.Copysign(1, floats.Max(m.Amplitudes)+floats.Min(m.Amplitudes))
		floats.Scale(sign, m.Pattern)
		floats.Scale(sign*value, m.Amplitudes)
		modes = append(modes, m)
	}
	return modes, nil
}

// Significant counts the leading modes that are signal. Each must stand above
// the noise, whose level the median singular value gives (Gavish and Donoho,
// 2014), and its amplitudes must run smoothly from column to column (Henry and
// Hofrichter, 1992), which those of a few noisy rows do not.
func Significant(modes []Mode) int {
	const smooth = 0.6
	values := make([]float64, len(modes))
	for k, m := range modes {
		values[len(modes)-1-k] = m.Value
	}
	aspect := float64(len(modes)) / float64(max(len(modes[0].Pattern), len(modes[0].Amplitudes)))
	omega := ((0.56*aspect-0.95)*aspect+1.82)*aspect + 1.43
	const rounding = 1e-9
	threshold := max(omega*stat.Quantile(0.5, stat.Empirical, values, nil), rounding*modes[0].Value)
	if k := slices.IndexFunc(modes, func(m Mode) bool { return m.Value <= threshold || m.Autocorrelation() < smooth }); k >= 0 {
		return k
	}
	return len(modes)
}

// Autocorrelation of the amplitudes is near 1 for a smooth curve and near 0 for
// noise. It is one less half the Durbin-Watson ratio, which unlike the sum of
// neighbours' products does not mark down a curve for being large at its ends.
func (m Mode) Autocorrelation() float64 {
	a := m.Amplitudes
	if m.Value == 0 {
		return 0
	}
	steps := floats.Distance(a[1:], a[:len(a)-1], 2) / m.Value
	return 1 - steps*steps/2
}
