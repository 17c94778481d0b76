package modes

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// Matrix is a labelled table of numbers, with NaN for a missing one.
type Matrix struct {
	File string
	// Headings names the label columns, and Columns those of Values.
	Headings, Columns []string
	Rows              []Row
	Values            *mat.Dense
}

// Row says where a row of values came from.
type Row struct {
	Line   int
	Labels []string // one for each heading; the first is the row's name
}

// Places returns the places of the named columns. A name may also be a range
// of them, as first:last.
func (m Matrix) Places(names []string) (places []int, err error) {
	find := func(name string) int {
		return slices.IndexFunc(m.Columns, func(c string) bool { return strings.EqualFold(c, strings.TrimSpace(name)) })
	}
	taken := make([]bool, len(m.Columns))
	for _, name := range names {
		first, last := find(name), find(name)
		if before, after, isRange := strings.Cut(name, ":"); first < 0 && isRange {
			first, last = find(before), find(after)
		}
		if first < 0 || last < first {
			return nil, fmt.Errorf("%s has no column, or range first:last, %q; its columns are %.200s", m.File, name, strings.Join(m.Columns, ", "))
		}
		for j := first; j <= last; j++ {
			if !taken[j] {
				places, taken[j] = append(places, j), true
			}
		}
	}
	return places, nil
}

// WithColumns returns a copy that has the columns at one or more places.
func (m Matrix) WithColumns(places []int) Matrix {
	old := m
	m.Columns, m.Values = pick(m.Columns, places), mat.NewDense(len(m.Rows), len(places), nil)
	for i := range m.Rows {
		from, to := old.Values.RawRowView(i), m.Values.RawRowView(i)
		for k, j := range places {
			to[k] = from[j]
		}
	}
	return m
}

// KeepRows drops the other rows, in place. If none is left, Values is nil.
func (m *Matrix) KeepRows(keep func(row Row, values []float64) bool) {
	kept := 0
	for i, row := range m.Rows {
		values := m.Values.RawRowView(i)
		if !keep(row, values) {
			continue
		}
		if kept < i {
			m.Rows[kept] = row
			m.Values.SetRow(kept, values)
		}
		kept++
	}
	if m.Rows = m.Rows[:kept]; kept == 0 {
		m.Values = nil
	} else {
		m.Values = m.Values.Slice(0, kept, 0, len(m.Columns)).(*mat.Dense)
	}
}

func countMissing(values []float64) (count int) {
	for _, value := range values {
		if math.IsNaN(value) {
			count++
		}
	}
	return count
}

func pick[T any](all []T, places []int) []T {
	picked := make([]T, len(places))
	for k, j := range places {
		picked[k] = all[j]
	}
	return picked
}
