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

// labelColumns reads the headings above a block, for x and the columns from up to to.
func labelColumns(b block, x, from, to int) map[int]columnLabel {
	labels, headings := map[int]columnLabel{}, headingRows(b, x)
	for column, end := min(x, from), min(to, b.width()); column < end; column++ {
		var label columnLabel
		for _, heading := range headings {
			cell := heading.Cell(column)
			// A name over a pair of columns stands in the first.
			if paired := len(headings) > 1 && heading.Cell(x+1) == "" && axisIn(heading.Cell(x)) == cd.Condition; paired && column == x {
				cell = ""
			} else if paired && column == x+1 {
				cell = heading.Cell(x)
			}
			label.read(cell)
		}
		labels[column] = label
	}
	return labels
}

// read adds what one cell of a heading says.
func (label *columnLabel) read(cell string) {
	if cell == "" {
		return
	}
	label.name, label.unit = cell, cmp.Or(unitIn(cell), label.unit)
	if power := powerIn(cell); power > 0 {
		label.name, label.power = withoutPower(cell), power
	}
	if label.unit != "" {
		label.name = unitSuffix().ReplaceAllString(label.name, "")
	}
}

// headingRows returns the rows that head a block, the best for names last. A row
// of units may stand under the names, and Origin puts its comments under that.
func headingRows(b block, x int) []table.Row {
	above := func(n int) table.Row {
		if n > len(b.header) {
			return table.Row{}
		}
		return b.asHeading(b.header[len(b.header)-n], x)
	}
	switch last := above(1); {
	case last.Cells == nil:
		return nil
	case last.Cell(x) == "" && isRowOfUnits(above(2), above(3), x):
		return []table.Row{above(2), above(3), last}
	case isRowOfUnits(last, above(2), x):
		return []table.Row{last, above(2)}
	default:
		return []table.Row{last}
	}
}

func isRowOfUnits(row, names table.Row, x int) bool {
	switch {
	case namesNanometres(row.Cell(x)):
		return true
	case len(names.Cells) != len(row.Cells) || table.IsNumber(row.Cell(x)) || table.IsNumber(row.Cell(x+1)):
		return false
	case namesCondition(names.Cell(x)):
		return unitIn(row.Cell(x+1)) != "" || !namesCondition(row.Cell(x))
	}
	return namesWavelength(names.Cell(x)) && !namesWavelength(row.Cell(x))
}

// asHeading returns row with its cells over their columns, or with none if it is a title.
func (b block) asHeading(row table.Row, x int) table.Row {
	cells, width, spaced := row.Cells, b.width(), b.table.Delimiter == ' '
	if spaced && len(cells) > width {
		// "CD (mdeg)" is one heading, and "#" is none.
		cells = strings.Fields(strings.NewReplacer(" (", "(", " [", "[", " / ", "/").Replace(strings.TrimLeft(row.Text(), "#;% ")))
	}
	// R and MATLAB leave out the corner cell.
	if x == 0 && width > 2 && len(cells) == width-1 && !slices.Contains(cells, "") && !namesAnyAxis(cells[0]) && axisIn(cells[0]) == cd.Condition {
		cells = append([]string{""}, cells...)
	}
	if len(cells) <= max(x, 1) || spaced && len(cells) != width || len(cells) > width && !namesWavelength(cells[x]) {
		cells = nil
	}
	return table.Row{Line: row.Line, Cells: cells}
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
func findRoles(b block, labels map[int]columnLabel, x, from, to int) (r columnRoles) {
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
func (r columnRoles) traces(b block, labels map[int]columnLabel) ([]plainTrace, error) {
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
