package modes

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/vsm"
)

// Shuffled returns the singular values of a standardised matrix after each of its
// columns is shuffled on its own, and it is standardised again. That keeps each
// column's values, and destroys whatever the columns share. The copy is made in
// scratch, which has a's shape.
func (p Preparation) Shuffled(a, scratch *mat.Dense, rng *rand.Rand) ([]float64, error) {
	rows, columns := a.Dims()
	together := max(8, min(64, columns/3)) // columns; each gathering touches every page
	byColumn := make([]float64, min(together, columns)*rows)
	for from := 0; from < columns; from += together {
		to := min(from+together, columns)
		for i := range rows {
			for j, value := range a.RawRowView(i)[from:to] {
				byColumn[j*rows+i] = value
			}
		}
		for column := range slices.Chunk(byColumn[:(to-from)*rows], rows) {
			rng.Shuffle(rows, func(i, k int) { column[i], column[k] = column[k], column[i] })
		}
		for i := range rows {
			row := scratch.RawRowView(i)[from:to]
			for j := range row {
				row[j] = byColumn[j*rows+i]
			}
		}
	}
	p.Standardise(scratch)
	d, err := NewDecomposition(scratch)
	if errors.Is(err, errAllZero) {
		return make([]float64, min(rows, columns)), nil
	} else if err != nil {
		return nil, err
	}
	return d.Values, nil
}

// Stability says what becomes of the leading modes when columns are left out.
type Stability struct {
	Without []string  `json:"without"`
	Values  []float64 `json:"singular_values"`
	// Cosines compare each mode's amplitudes, over the columns that are left, with its new ones.
	Cosines []float64 `json:"cosines"`
	// Overlap, from 0 to 1, is the share of their span that the new modes span. It
	// stays high when modes of nearly equal size merely mix.
	Overlap float64 `json:"overlap"`
}

// Without standardises and decomposes a Complete matrix again without some
// columns, and compares the result with the leading modes of the whole.
func (p Preparation) Without(m Matrix, dropped []int, leading []Mode) (Stability, error) {
	var s Stability
	var kept []int
	dropped = slices.Sorted(slices.Values(dropped))
	for j, name := range m.Columns {
		if _, found := slices.BinarySearch(dropped, j); found {
			s.Without = append(s.Without, name)
		} else {
			kept = append(kept, j)
		}
	}
	if len(kept) < max(2, len(leading)) {
		return s, fmt.Errorf("stability needs %d columns to be left, not %d; leave out fewer, or lower --rank", max(2, len(leading)), len(kept))
	}
	a := m.WithColumns(kept).Values
	p.Standardise(a)
	d, err := NewDecomposition(a)
	if err != nil {
		return s, err
	}
	s.Values = d.Values
	modes := d.Leading(len(leading))
	var basis [][]float64 // of the old modes' span
	for k, old := range leading {
		shape := pick(old.Amplitudes, kept)
		if p.Centre || p.Normalise { // the new modes have no mean
			floats.AddConst(-floats.Sum(shape)/float64(len(shape)), shape)
		}
		s.Cosines = append(s.Cosines, math.Abs(floats.Dot(vsm.Unit(shape), vsm.Unit(modes[k].Amplitudes))))
		for _, earlier := range basis {
			floats.AddScaled(shape, -floats.Dot(shape, earlier), earlier)
		}
		if floats.Norm(shape, 2) > 1e-8 {
			basis = append(basis, vsm.Unit(shape))
		}
	}
	for _, shape := range basis {
		for _, mode := range modes {
			s.Overlap += math.Pow(floats.Dot(shape, mode.Amplitudes), 2) / float64(len(leading))
		}
	}
	return s, nil
}
