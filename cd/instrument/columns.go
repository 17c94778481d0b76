package instrument

import (
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

// columnLabel is what the headings of a plain table say about one column.
type columnLabel struct {
	name string
	unit cd.Unit
}

// labelColumns reads the heading above a block, which may have a row of units
// under its row of names.
func labelColumns(b block, x int) []columnLabel {
	labels := make([]columnLabel, b.width())
	headings := [][]string{headingCells(b.heading(), b, x)}
	if above := len(b.header) - 2; above >= 0 && len(headings[0]) > 0 && namesNanometres(headings[0][x]) {
		headings = append(headings, headingCells(b.header[above], b, x))
	}
	for _, cells := range headings {
		for i, cell := range cells {
			if cell != "" {
				labels[i].name = cell
			}
			if unit := unitIn(cell); unit != "" {
				labels[i].unit = unit
			}
		}
	}
	return labels
}

var namesNanometres = pattern(`^\W*nm\W*$`)

// headingCells returns one cell per column of b, or none if row is a title.
func headingCells(row table.Row, b block, x int) []string {
	cells := slices.Clone(row.Cells)
	if b.table.Delimiter == ' ' {
		// "CD (mdeg)" is one heading, and "#" is none.
		text := strings.NewReplacer(" (", "(", " [", "[", " / ", "/").Replace(strings.TrimLeft(row.Text(), "#;% "))
		if joined := strings.Fields(text); len(cells) != b.width() {
			cells = joined
		}
		if len(cells) != b.width() {
			return nil
		}
	}
	if len(cells) <= x+1 && (x == 0 || len(cells) <= x) || len(cells) > b.width() && !namesWavelength(cells[x]) {
		return nil
	}
	return append(cells, make([]string, b.width())...)[:b.width()]
}

// plainTrace is a column of signal, and the unit that its heading gives.
type plainTrace struct {
	cd.Trace
	unit cd.Unit
}

// plainTraces returns the signals among the columns from up to to. A voltage
// belongs to the signals before it that have none.
func plainTraces(b block, labels []columnLabel, x, from, to int) ([]plainTrace, error) {
	var signals, voltages []int
	group := "" // in a long table, the text that names these rows
	for column := from; column < to; column++ {
		name := labels[column].name
		numbers := countRows(b.rows, func(r table.Row) bool { return table.IsNumber(r.Cell(column)) })
		same := countRows(b.rows, func(r table.Row) bool { return r.Cell(column) == b.rows[0].Cell(column) }) == len(b.rows)
		switch {
		case column == x:
		case same && (numbers == 0 || to-from > 2):
			group = strings.TrimSpace(group + " " + b.rows[0].Cell(column))
		case numbers == 0 && (column != x+1 || to > x+2):
		case column < x && labels[column].unit == "" && !strings.HasPrefix(strings.ToUpper(name), "CD"):
		case namesVoltage(name), name == "" && len(signals) > len(voltages) && looksLikeVoltage(b, column):
			voltages = append(voltages, slices.Repeat([]int{column}, len(signals)-len(voltages))...)
		case namesOtherSignal(name), namesTemperature(name), namesTime(name):
		case name == "" && to == x+4 && column == x+3 && len(voltages) == 1:
			// JASCO's columns pasted without their header: CD, voltage, absorbance.
		default:
			signals = append(signals, column)
		}
	}
	traces := make([]plainTrace, len(signals))
	for i, column := range signals {
		voltage := noColumn
		if i < len(voltages) {
			voltage = voltages[i]
		}
		trace, err := b.trace(column, voltage)
		if err != nil {
			return nil, err
		}
		trace.Name = labels[column].name
		if group != "" && len(signals) == 1 {
			trace.Name = group
		}
		traces[i] = plainTrace{trace, labels[column].unit}
	}
	return traces, nil
}

// looksLikeVoltage reports hundreds of volts throughout. No CD spectrum stays
// there: in any unit it passes through zero.
func looksLikeVoltage(b block, column int) bool {
	t, err := b.trace(column, noColumn)
	return err == nil && slices.Min(t.Signal) > 100 && slices.Max(t.Signal) < 1300
}
