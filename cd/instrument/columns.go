package instrument

import (
	"cmp"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

// columnLabel is what the headings of a plain table say about one column.
type columnLabel struct {
	name  string
	unit  cd.Unit
	power int // the 3 of "[θ] × 10⁻³"
}

var (
	namesNanometres = pattern(`^\W*nm\W*$`)
	namesAnyAxis    = pattern(`^\W*x\W*$`)
	unitSuffix      = lazy(`(?i) [(\[](?:mdeg|mre|delta.epsilon|Δε)[)\]]$`)
)

// labelColumns reads the headings above a block. Only x and the columns from up
// to to are filled in.
func labelColumns(b block, x, from, to int) []columnLabel {
	labels := make([]columnLabel, b.width())
	for _, cells := range headingRows(b, x, len(labels)) {
		for i, cell := range cells {
			if cell == "" || i != x && (i < from || i >= to) {
				continue
			}
			label := &labels[i]
			label.name, label.unit = cell, cmp.Or(unitIn(cell), label.unit)
			if power := powerIn(cell); power > 0 {
				label.name, label.power = withoutPower(cell), power
			}
			if label.unit != "" {
				label.name = unitSuffix().ReplaceAllString(label.name, "")
			}
		}
	}
	return labels
}

// headingRows returns the rows that head a block, the best for names last. A row
// of units may stand under the names, and Origin puts its comments under that.
func headingRows(b block, x, width int) [][]string {
	above := func(n int) table.Row {
		if n > len(b.header) {
			return table.Row{}
		}
		return b.header[len(b.header)-n]
	}
	last := headingCells(above(1), b.table, x, width)
	if last == nil {
		return nil
	}
	if units := headingCells(above(2), b.table, x, width); last[x] == "" && units != nil && isRowOfUnits(units, x, above(3)) {
		return [][]string{units, headingCells(above(3), b.table, x, width), last}
	}
	if !isRowOfUnits(last, x, above(2)) {
		return [][]string{last}
	}
	names := headingCells(above(2), b.table, x, width)
	// A name over a pair of columns stands in the first.
	if x+1 < len(names) && names[x+1] == "" && !namesWavelength(names[x]) {
		names[x], names[x+1] = "", names[x]
	}
	return [][]string{last, names}
}

func isRowOfUnits(cells []string, x int, above table.Row) bool {
	switch {
	case namesNanometres(cells[x]):
		return true
	case len(above.Cells) != len(cells) || slices.ContainsFunc(cells, table.IsNumber):
		return false
	case namesCondition(above.Cell(x)):
		return unitIn(cells[len(cells)-1]) != ""
	}
	return namesWavelength(above.Cell(x)) && !namesWavelength(cells[x])
}

// headingCells returns one cell per column, or none if row is a title.
func headingCells(row table.Row, t *table.Table, x, width int) []string {
	cells := slices.Clone(row.Cells)
	if t.Delimiter == ' ' && len(cells) > width {
		// "CD (mdeg)" is one heading, and "#" is none.
		cells = strings.Fields(strings.NewReplacer(" (", "(", " [", "[", " / ", "/").Replace(strings.TrimLeft(row.Text(), "#;% ")))
	}
	// R and MATLAB leave out the corner cell.
	if x == 0 && width > 2 && len(cells) == width-1 && !slices.Contains(cells, "") && !namesAnyAxis(cells[0]) && axisIn(cells[0]) == cd.Condition {
		cells = append([]string{""}, cells...)
	}
	switch {
	case len(cells) <= max(x, 1), t.Delimiter == ' ' && len(cells) != width, len(cells) > width && !namesWavelength(cells[x]):
		return nil
	}
	return append(cells, make([]string, width)...)[:width]
}

// plainTrace is a column of signal, and the unit that its heading gives.
type plainTrace struct {
	cd.Trace
	unit cd.Unit
}

// columnRoles sorts the columns of a block by what they hold.
type columnRoles struct {
	signals  []int
	voltages []int    // of the first so many signals
	group    string   // in a long table, the text that names these rows
	ignored  []string // headings of numbers that are taken for something else
}

// findRoles looks at the columns from up to to. A voltage belongs to the signals
// before it that have none.
func findRoles(b block, labels []columnLabel, x, from, to int) (r columnRoles) {
	for column := from; column < to; column++ {
		name, first := labels[column].name, b.rows[0].Cell(column)
		numbers := slices.ContainsFunc(b.rows, func(r table.Row) bool { return table.IsNumber(r.Cell(column)) })
		same := !slices.ContainsFunc(b.rows, func(r table.Row) bool { return r.Cell(column) != first })
		switch {
		case column == x:
		case same && namesVoltage(name):
		case same && (!numbers || to-from > 2):
			if r.group = joinNames(r.group, first); numbers && name != "" {
				r.ignored = append(r.ignored, name)
			}
		case !numbers && (column != x+1 || to > x+2): // remarks; a lone column of them gets an error
		case namesVoltage(name) && within(b, column, 0, 1e9), name == "" && len(r.signals) > len(r.voltages) && within(b, column, 100, 1300):
			// No CD spectrum stays at hundreds: in any unit it passes through zero.
			r.voltages = append(r.voltages, slices.Repeat([]int{column}, len(r.signals)-len(r.voltages))...)
		case column < x && x+1 < to && labels[column].unit == "" && !strings.HasPrefix(strings.ToUpper(name), "CD"):
			// Row numbers and the like, unless x is the last column.
		case namesOtherSignal(name), namesTemperature(name), namesTime(name):
			r.ignored = append(r.ignored, name)
		case name == "" && to == x+4 && column == x+3 && len(r.voltages) == 1 && within(b, column, -0.5, 8):
			// JASCO's columns pasted without their header: CD, voltage, absorbance.
		default:
			r.signals = append(r.signals, column)
		}
	}
	return r
}

// within reports whether the numbers of a column all lie from low to high.
func within(b block, column int, low, high float64) bool {
	return !slices.ContainsFunc(b.rows, func(row table.Row) bool {
		if !table.IsNumber(row.Cell(column)) {
			return false
		}
		value, _ := b.table.Number(row, column)
		return value < low || value > high
	})
}

// traces reads the signals.
func (r columnRoles) traces(b block, labels []columnLabel) ([]plainTrace, error) {
	traces := make([]plainTrace, len(r.signals))
	for i, column := range r.signals {
		voltage := noColumn
		if i < len(r.voltages) {
			voltage = r.voltages[i]
		}
		trace, err := b.trace(column, voltage)
		if err != nil {
			return nil, err
		}
		label := labels[column]
		multiplyOut(trace.Signal, label.power)
		if trace.Name = joinNames(label.name, b.ramp); len(r.signals) == 1 {
			trace.Name = cmp.Or(r.group, b.ramp, label.name)
		}
		traces[i] = plainTrace{trace, label.unit}
	}
	return traces, nil
}
