package cd

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Smooth replaces each point by the value there of a parabola fitted to a window
// of points around it (Savitzky and Golay, 1964). The steps may be uneven, and
// at either end the window stays whole. window must be odd and at least 5.
func (t Trace) Smooth(window int) (Trace, error) {
	if window > len(t.X) {
		return t, fmt.Errorf("there are %d points, too few to smooth over %d", len(t.X), window)
	}
	smoothed, design := make([]float64, len(t.X)), mat.NewDense(window, 3, nil)
	var parabola mat.VecDense
	for i, centre := range t.X {
		from := min(max(0, i-window/2), len(t.X)-window)
		x := t.X[from : from+window]
		for k := range x {
			u := (x[k] - centre) / (x[window-1] - x[0])
			design.SetRow(k, []float64{1, u, u * u})
		}
		if err := parabola.SolveVec(design, mat.NewVecDense(window, t.Signal[from:from+window])); err != nil {
			return t, fmt.Errorf("the steps around %g are too uneven to smooth", centre)
		}
		smoothed[i] = parabola.AtVec(0)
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
