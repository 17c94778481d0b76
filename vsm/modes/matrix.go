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
	for _, name := range names {
		first, last := find(name), find(name)
		if before, after, isRange := strings.Cut(name, ":"); first < 0 && isRange {
			first, last = find(before), find(after)
		}
		if first < 0 || last < first {
			return nil, fmt.Errorf("%s has no column, or range first:last, %q; its columns are %.200s", m.File, name, strings.Join(m.Columns, ", "))
		}
		for j := first; j <= last; j++ {
			if !slices.Contains(places, j) {
				places = append(places, j)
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

// WithRows returns a copy that has the rows to keep. If there are none, its Values are nil.
func (m Matrix) WithRows(keep func(row Row, values []float64) bool) Matrix {
	old, data := m, make([]float64, 0, len(m.Rows)*len(m.Columns))
	m.Rows, m.Values = nil, nil
	for i, row := range old.Rows {
		if values := old.Values.RawRowView(i); keep(row, values) {
			m.Rows, data = append(m.Rows, row), append(data, values...)
		}
	}
	if m.Rows != nil {
		m.Values = mat.NewDense(len(m.Rows), len(m.Columns), data)
	}
	return m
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
