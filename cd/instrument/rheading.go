package instrument

import (
	"slices"
	"strconv"
	"strings"

	"pleat/internal/table"
)

var namesNumberAsR = pattern(`^X\d+(?:\.\d+)?$`)

// mendRHeading undoes what R does to the first line of a table: it puts an X
// before each name that is a number, and gives its row names no heading.
func mendRHeading(rows []table.Row) {
	if len(rows) < 2 {
		return
	}
	heading := &rows[0]
	// X1, X2 and so on are R's names for columns that had none.
	if names := heading.Cells[1:]; len(names) > 2 && !slices.Contains(heading.Cells[:2], "X1") &&
		!slices.ContainsFunc(names, func(name string) bool { return !namesNumberAsR(name) }) {
		for i, name := range heading.Cells {
			if namesNumberAsR(name) {
				heading.Cells[i] = strings.TrimPrefix(name, "X")
			}
		}
	}
	if len(heading.Cells) > 1 && len(heading.Cells) == len(rows[1].Cells)-1 && !table.IsNumber(heading.Cell(0)) && hasRowNames(*heading, rows[1:]) {
		heading.Cells = slices.Insert(heading.Cells, 0, "")
	}
}

// hasRowNames reports rows that are numbered from 1, or whose wavelengths stand
// one column further on than their heading.
func hasRowNames(heading table.Row, rows []table.Row) bool {
	if x := slices.IndexFunc(heading.Cells, namesWavelength); x >= 0 {
		holds := func(column int) bool {
			return countRows(rows, func(r table.Row) bool { return looksLikeWavelength(r.Cell(column)) }) == len(rows)
		}
		return !holds(x) && holds(x+1)
	}
	for i, row := range rows {
		if row.Cell(0) != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}
