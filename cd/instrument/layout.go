package instrument

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

// upright turns a table that has its wavelengths in a row.
func upright(rows []table.Row) []table.Row {
	const fewest = 15
	isWavelengths := func(row table.Row) bool {
		// In a tall table, a row that opens with a number is a point with large signals.
		if len(row.Cells) <= fewest || len(rows) >= len(row.Cells)*4 && table.IsNumber(row.Cell(0)) ||
			slices.ContainsFunc(row.Cells[1:], func(cell string) bool { return !looksLikeWavelength(cell) }) {
			return false
		}
		first, _ := leadingNumber(row.Cell(1))
		last, _ := leadingNumber(row.Cell(len(row.Cells) - 1))
		return min(first, last) < float64(cd.FarUV.High) // or they are temperatures in kelvin
	}
	start := slices.IndexFunc(rows[:min(len(rows), 20)], isWavelengths)
	if start < 0 || start+1 == len(rows) {
		return rows
	}
	body := slices.DeleteFunc(slices.Clone(rows[start:]), func(r table.Row) bool { return 2*len(r.Cells) < len(rows[start].Cells) })
	if len(body) == 1 || isWavelengths(body[1]) && looksLikeWavelength(body[1].Cell(0)) {
		return rows
	}
	return slices.Concat(rows[:start], transposed(body))
}

// findXColumns returns the columns that hold the x axis: one, or one for each
// sample. There is at least one.
func findXColumns(t *table.Table) []int {
	rows := t.Rows
	for i, row := range rows {
		var columns []int
		for column, cell := range row.Cells {
			below := func(r table.Row) bool { return looksLikeWavelength(r.Cell(column)) }
			if !table.IsNumber(cell) && namesWavelength(cell) && countRows(rows[i+1:min(len(rows), i+5)], below) >= 2 {
				columns = append(columns, column)
			}
		}
		// A heading split at spaces does not line up with its numbers, and the
		// one wavelength of a melt is no axis.
		if len(columns) > 0 && len(row.Cells) <= len(rows[min(len(rows)-1, i+3)].Cells)+1 && !isConstant(rows[i+1:], columns[0]) {
			return withWavelengthGrids(rows[i+1:], columns)
		}
	}
	first := firstXColumn(rows)
	if ramp, ok := findRamp(t, first); ok {
		first = ramp
	}
	if columns := conditionColumns(t, first); columns != nil {
		return columns
	}
	return withWavelengthGrids(rows, []int{first})
}

// withWavelengthGrids adds the later columns that hold wavelengths, whatever their headings.
func withWavelengthGrids(rows []table.Row, columns []int) []int {
	first := columns[0]
	isPoint := func(r table.Row) bool { return looksLikeWavelength(r.Cell(first)) }
	if i := slices.IndexFunc(rows, isPoint); i >= 0 && len(rows[i].Cells) > first+3 {
		data := slices.DeleteFunc(slices.Clone(rows), func(r table.Row) bool { return !isPoint(r) })
		for column := first + 2; column+1 < len(data[0].Cells); column++ {
			if !slices.Contains(columns, column) && isWavelengthGrid(data, column) {
				columns = append(columns, column)
			}
		}
	}
	slices.Sort(columns)
	return columns
}

// firstXColumn returns the first column of numbers that vary, or the second if
// the first counts the rows.
func firstXColumn(rows []table.Row) int {
	most := func(test func(table.Row) bool) bool { return 3*countRows(rows, test) > len(rows) }
	for column := range 8 {
		if !most(func(r table.Row) bool { return table.IsNumber(r.Cell(column)) }) || isConstant(rows, column) {
			continue
		}
		numbered := 0
		for i := 1; i < len(rows); i++ {
			if rows[i].Cell(column+2) == "" || strings.Contains(rows[i].Cell(column), ".") {
				continue
			}
			this, err1 := strconv.Atoi(rows[i].Cell(column))
			last, err2 := strconv.Atoi(rows[i-1].Cell(column))
			if err1 == nil && err2 == nil && this == last+1 && this <= len(rows) {
				numbered++
			}
		}
		headed := func(r table.Row) bool { return namesCondition(r.Cell(column+1)) && !namesCondition(r.Cell(column)) }
		if 3*numbered > len(rows) && (slices.ContainsFunc(rows, headed) || most(func(r table.Row) bool { return looksLikeWavelength(r.Cell(column + 1)) })) {
			column++
		}
		return column
	}
	return 0
}

// isConstant reports a column whose numbers are all the same.
func isConstant(rows []table.Row, column int) bool {
	first := ""
	for _, row := range rows {
		switch cell := row.Cell(column); {
		case !table.IsNumber(cell):
		case first == "":
			first = cell
		case cell != first:
			return false
		}
	}
	return true
}

// isWavelengthGrid reports wavelengths in exactly even steps, which no voltage has.
func isWavelengthGrid(rows []table.Row, column int) bool {
	var x []float64
	for _, row := range rows {
		if row.Cell(column) == "" {
			continue
		}
		value, _ := leadingNumber(row.Cell(column))
		if n := len(x); !isWavelength(value) || n > 1 && math.Abs(value-x[n-1]-(x[1]-x[0])) > 1e-6 {
			return false
		}
		x = append(x, value)
	}
	return len(x) >= minPoints && x[0] != x[1] && slices.Min(x) < float64(cd.FarUV.High)
}

func countRows(rows []table.Row, test func(table.Row) bool) int {
	count := 0
	for _, row := range rows {
		if test(row) {
			count++
		}
	}
	return count
}
