package cd

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Smooth replaces each point by the value there of a parabola fitted to a window
// of points around it (Savitzky and Golay, 1964). The steps may be uneven, and
// at either end the window stays whole. window must be odd and at least 5.
func (t Trace) Smooth(window int) (Trace, error) {
	if window > len(t.X) {
		return t, fmt.Errorf("there are %d points, too few to smooth over %d", len(t.X), window)
	}
	smoothed := make([]float64, len(t.X))
	for i, centre := range t.X {
		from := min(max(0, i-window/2), len(t.X)-window)
		span := t.X[from+window-1] - t.X[from]
		var s1, s2, s3, s4, y0, y1, y2 float64 // sums of uᵏ, and of uᵏ times the signal
		for k := from; k < from+window; k++ {
			u, y := (t.X[k]-centre)/span, t.Signal[k]
			s1, s2, s3, s4 = s1+u, s2+u*u, s3+u*u*u, s4+u*u*u*u
			y0, y1, y2 = y0+y, y1+y*u, y2+y*u*u
		}
		// Cramer's rule on the normal equations gives the parabola at u = 0.
		a, b, c := s2*s4-s3*s3, s2*s3-s1*s4, s1*s3-s2*s2
		determinant := float64(window)*a + s1*b + s2*c
		if !(determinant > 1e-9) {
			return t, fmt.Errorf("the steps around %g are too uneven to smooth", centre)
		}
		smoothed[i] = (y0*a + y1*b + y2*c) / determinant
	}
	t.Signal = smoothed
	return t, nil
}

// Zero subtracts the mean of t over a range where the protein has no signal.
func (t Trace) Zero(silent Range) (Trace, error) {
	part := t.Between(float64(silent.Low), float64(silent.High))
	if len(part.X) == 0 {
		low, high := t.Span()
		return t, fmt.Errorf("the scan covers %g-%g nm, so it cannot be zeroed over %v; choose a range at its long-wave end", low, high, silent)
	}
	t.Signal = slices.Clone(t.Signal)
	floats.AddConst(-stat.Mean(part.Signal, nil), t.Signal)
	return t, nil
}
