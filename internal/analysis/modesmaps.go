package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"pleat/vsm/modes"
)

// mostPanelRank is the rank up to which every reconstruction is mapped.
const mostPanelRank = 3

// Point returns a row's coefficients on the first two modes.
func (r MatrixModes) Point(i int) (x, y float64) {
	return r.Modes[0].Pattern[i] * r.Modes[0].Value, r.Modes[1].Pattern[i] * r.Modes[1].Value
}

// RowsAreAnAxis reports rows that are labelled by numbers in order, such as wavelengths.
func (r MatrixModes) RowsAreAnAxis() bool {
	values := make([]float64, len(r.Matrix.Rows))
	for i, row := range r.Matrix.Rows {
		var err error
		if values[i], err = strconv.ParseFloat(row.Labels[0], 64); err != nil || len(row.Labels) > 1 {
			return false
		}
	}
	if values[0] > values[1] {
		slices.Reverse(values)
	}
	return slices.IsSorted(values) && values[0] > 1 // not mere row numbers
}

// HeatMaps returns the reconstructions from the first modes, that from the
// reduced time-translation matrix, and the matrix itself. Rows run round the
// circle of Points unless RowsAreAnAxis, and
// neighbouring rows, and columns, are averaged to leave at most the given number.
func (r MatrixModes) HeatMaps(most int) (maps []Named[[][]float64]) {
	order, angles := make([]int, len(r.Matrix.Rows)), make([]float64, len(r.Matrix.Rows))
	for i := range order {
		x, y := r.Point(i)
		order[i], angles[i] = i, math.Atan2(y, x)
	}
	if !r.RowsAreAnAxis() {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(angles[a], angles[b]) })
	}
	add := func(name string, row func(i int) []float64) {
		var bands [][]float64
		for members := range slices.Chunk(order, (len(order)+most-1)/most) {
			band := make([]float64, len(r.Matrix.Columns))
			for _, i := range members {
				floats.AddScaled(band, 1/float64(len(members)), row(i))
			}
			var cells []float64
			for values := range slices.Chunk(band, (len(band)+most-1)/most) {
				cells = append(cells, floats.Sum(values)/float64(len(values)))
			}
			bands = append(bands, cells)
		}
		maps = append(maps, Named[[][]float64]{name, bands})
	}
	for k := 1; k <= len(r.Modes) && r.Modes[k-1].Value > 0; k++ {
		if k <= mostPanelRank || k == len(r.Leading) {
			add(fmt.Sprintf("Rank %d", k), func(i int) []float64 { return modes.Reconstruct(r.Modes[:k], i) })
		}
	}
	if r.Translations != nil {
		evolved := slices.Clone(r.Leading)
		for k := range evolved {
			evolved[k].Amplitudes = make([]float64, len(r.Matrix.Columns))
			for n, j := range r.Times.Columns {
				evolved[k].Amplitudes[j] = r.Translations[0].Fitted[k][n]
			}
		}
		add(fmt.Sprintf("%d × %[1]d model", len(evolved)), func(i int) []float64 { return modes.Reconstruct(evolved, i) })
	}
	add("Data", r.Matrix.Values.RawRowView)
	return maps
}
