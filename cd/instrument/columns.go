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
