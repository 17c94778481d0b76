package modes

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/internal/input"
	"pleat/vsm"
)

// Filling is a way to deal with missing values.
type Filling string

// The fillings.
const (
	Drop    Filling = "drop" // leave out the row
	RowMean Filling = "mean"
	LowRank Filling = "svd" // from the leading modes, to convergence (Troyanskaya et al. 2001)
)

// Preparation says what is done to a matrix before its decomposition, in this order.
type Preparation struct {
	// Log takes logarithms to base 2, for ratios.
	Log     bool
	Missing Filling
	// Rank is the number of modes that LowRank uses.
	Rank int
	// Centre subtracts the rows' means and then the columns', once.
	Centre bool
	// Normalise centres, then scales columns and rows in turn until each row has
	// length one and the columns have equal lengths (Holter et al. 2000).
	Normalise bool
}

// Complete puts m on the log scale, if that is asked for, and leaves it with no
// missing value. It counts the values that were filled in.
func (p Preparation) Complete(ctx context.Context, m *Matrix) (filled int, err error) {
	rows := len(m.Rows)
	m.KeepRows(func(_ Row, values []float64) bool {
		missing := countMissing(values)
		return missing == 0 || p.Missing != Drop && missing < len(values)
	})
	if len(m.Rows) < 2 {
		return 0, fmt.Errorf("%s: only %d of %d rows can be used; choose fewer --columns, or fill gaps with --missing svd", m.File, len(m.Rows), rows)
	}
	var gaps [][2]int
	for i, row := range m.Rows {
		values, sum, before := m.Values.RawRowView(i), 0.0, len(gaps)
		for j, value := range values {
			switch {
			case math.IsNaN(value):
				gaps = append(gaps, [2]int{i, j})
				continue
			case p.Log && value <= 0:
				return 0, input.Errorf(m.File, row.Line, "column %q holds %g, which has no logarithm; leave out --log if these are logs already, or write NA", m.Columns[j], value)
			case math.Abs(value) > 1e100:
				return 0, input.Errorf(m.File, row.Line, "column %q holds %g, which is too large; write NA for a missing value", m.Columns[j], value)
			case p.Log:
				values[j] = math.Log(value) / math.Ln2
			}
			sum += values[j]
		}
		for _, gap := range gaps[before:] {
			values[gap[1]] = sum / float64(len(values)-len(gaps)+before)
		}
	}
	if p.Missing == LowRank && gaps != nil {
		err = impute(ctx, m.Values, gaps, p.Rank)
	}
	return len(gaps), err
}

// impute replaces the gaps by their reconstruction until they settle.
func impute(ctx context.Context, a *mat.Dense, gaps [][2]int, rank int) error {
	const rounds, settled = 200, 1e-4
	for range rounds {
		d, err := NewDecomposition(a)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		modes := d.Leading(rank)
		var change, size float64
		for _, gap := range gaps {
			value := 0.0
			for _, m := range modes {
				value += m.Pattern[gap[0]] * m.Amplitudes[gap[1]]
			}
			change, size = math.Hypot(change, value-a.At(gap[0], gap[1])), math.Hypot(size, value)
			a.Set(gap[0], gap[1], value)
		}
		if change <= settled*size {
			break
		}
	}
	return nil
}

// Standardise centres and normalises a complete matrix in place, as far as that is asked for.
func (p Preparation) Standardise(a *mat.Dense) {
	if p.Centre || p.Normalise {
		centre(a)
	}
	if p.Normalise {
		normalise(a)
	}
}

func centre(a *mat.Dense) {
	rows, columns := a.Dims()
	means, rounding := make([]float64, columns), 1e-13*largestMagnitude(a.RawMatrix().Data)
	for i := range rows {
		row := a.RawRowView(i)
		floats.AddConst(-floats.Sum(row)/float64(columns), row)
		floats.AddScaled(means, 1/float64(rows), row)
	}
	for i := range rows {
		row := a.RawRowView(i)
		for j := range row {
			if row[j] -= means[j]; math.Abs(row[j]) < rounding { // which normalising would blow up
				row[j] = 0
			}
		}
	}
}

func normalise(a *mat.Dense) {
	const rounds, settled = 500, 1e-10
	rows, columns := a.Dims()
	squares, scales := make([]float64, columns), slices.Repeat([]float64{1}, columns)
	for round := range rounds {
		clear(squares)
		for i := range rows {
			row := a.RawRowView(i)
			if floats.Mul(row, scales); round > 0 {
				vsm.Unit(row)
			}
			for j, value := range row {
				squares[j] += value * value
			}
		}
		least, most := math.Inf(1), 0.0
		for j, sum := range squares {
			if sum > 0 {
				scales[j], least, most = 1/math.Sqrt(sum), min(least, sum), max(most, sum)
			}
		}
		if round > 0 && most <= least*(1+settled) {
			return
		}
	}
}
