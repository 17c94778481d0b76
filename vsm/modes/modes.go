// Package modes finds the characteristic modes of a matrix whose columns are a
// series, in time or in temperature, by its singular value decomposition.
package modes

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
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
	if err := checkSize(norm); err != nil {
		return nil, err
	}
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDThin) {
		return nil, errNotConverged
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	var modes []Mode
	for k, value := range svd.Values(nil) {
		m := Mode{value, (value / norm) * (value / norm), mat.Col(nil, k, &u), mat.Col(nil, k, &v)}
		floats.Scale(value, m.Amplitudes)
		m.orient()
		modes = append(modes, m)
	}
	return modes, nil
}

var (
	errAllZero      = errors.New("the matrix is all zero")
	errNotConverged = errors.New("the singular value decomposition did not converge")
)

// checkSize takes any norm of a matrix.
func checkSize(norm float64) error {
	if math.IsNaN(norm) || math.IsInf(norm, 0) {
		return errors.New("the matrix holds a value that is not finite")
	} else if norm == 0 {
		return errAllZero
	}
	return nil
}

// largestMagnitude is NaN if any value is. Magnitudes sort as their bits do, which is faster to test.
func largestMagnitude(values []float64) float64 {
	var largest uint64
	for _, value := range values {
		largest = max(largest, math.Float64bits(value)&^(1<<63))
	}
	return math.Float64frombits(largest)
}

// orient makes the largest amplitude positive.
func (m Mode) orient() {
	if floats.Max(m.Amplitudes)+floats.Min(m.Amplitudes) < 0 {
		floats.Scale(-1, m.Pattern)
		floats.Scale(-1, m.Amplitudes)
	}
}

// Values returns the singular values of modes.
func Values(modes []Mode) []float64 {
	values := make([]float64, len(modes))
	for k, m := range modes {
		values[k] = m.Value
	}
	return values
}

// Reconstruct returns row i of the sum of some modes.
func Reconstruct(modes []Mode, i int) []float64 {
	row := make([]float64, len(modes[0].Amplitudes))
	for _, m := range modes {
		floats.AddScaled(row, m.Pattern[i], m.Amplitudes)
	}
	return row
}

// Significant counts the leading modes that are signal. Each must stand above
// the noise, whose level the median singular value gives (Gavish and Donoho,
// 2014), and its amplitudes must run smoothly from column to column (Henry and
// Hofrichter, 1992), which those of a few noisy rows do not.
func Significant(modes []Mode) int {
	return significant(Values(modes), max(len(modes[0].Pattern), len(modes[0].Amplitudes)), func(k int) Mode { return modes[k] })
}

func significant(values []float64, longerSide int, mode func(k int) Mode) (count int) {
	const smooth, rounding = 0.6, 1e-9
	aspect := float64(len(values)) / float64(longerSide)
	omega := ((0.56*aspect-0.95)*aspect+1.82)*aspect + 1.43
	threshold := max(omega*values[len(values)/2], rounding*values[0])
	for count < len(values) && values[count] > threshold && mode(count).Autocorrelation() >= smooth {
		count++
	}
	return count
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
