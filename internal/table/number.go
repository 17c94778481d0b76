package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"pleat/internal/input"
)

// marks records which characters a file is seen to use as its decimal mark.
type marks struct{ point, comma bool }

// grouped matches 12,345 and its relatives, where the first mark may set off thousands.
var grouped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:,\d{3})+(?:\.\d*)?|(?:\.\d{3})+(?:,\d*)?|(?: \d{3})+(?:[.,]\d*)?)$`)
})

var typography = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "’", " ")

// number is a cell's value if its point or comma is a decimal mark, and its
// value if that sets off thousands. An impossible reading is NaN.
type number struct {
	decimal, thousands float64
	mark               byte // 0 if there is none
}

func parse(cell string) (n number, ok bool) {
	if strings.ContainsFunc(cell, func(r rune) bool { return r > 'z' || r == '\'' }) {
		cell = strings.TrimSpace(typography.Replace(cell))
	}
	if cell == "" || strings.ContainsFunc(cell, notNumeric) {
		return n, false
	}
	n.decimal, n.thousands = math.NaN(), math.NaN()
	last := strings.LastIndexAny(cell, ".,")
	if last >= 0 {
		n.mark = cell[last]
	}
	if first := strings.IndexAny(cell, "., "); first >= 0 && (first != last || len(cell) == last+4) && grouped().MatchString(cell) {
		plain := strings.ReplaceAll(cell, cell[first:first+1], "")
		if cell[first] == n.mark {
			n.thousands, _ = strconv.ParseFloat(plain, 64) // the pattern admits only numbers
		} else {
			cell = plain
		}
	}
	if value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err == nil {
		n.decimal = value
	}
	return n, !math.IsNaN(n.decimal) || !math.IsNaN(n.thousands)
}

func notNumeric(r rune) bool {
	return (r < '+' || r > '9' || r == '/') && r != 'e' && r != 'E' && r != ' '
}

// IsNumber reports whether a cell is a finite number with either decimal mark.
func IsNumber(cell string) bool {
	if isPlain(cell) {
		return true
	}
	_, ok := parse(cell)
	return ok
}

// isPlain reports digits with at most a minus and a point, as nearly every cell
// is. It spares them the full parse.
func isPlain(cell string) bool {
	const longest = 100 // so that it is finite
	digits, points := 0, 0
	for i := range len(cell) {
		switch c := cell[i]; {
		case c >= '0' && c <= '9':
			digits++
		case c == '.':
			points++
		case c != '-' || i > 0:
			return false
		}
	}
	return digits > 0 && digits < longest && points <= 1
}

// findMarks looks at rows that open with a number, so that a title has no say.
func findMarks(rows []Row) marks {
	var m marks
	for _, row := range rows {
		if !IsNumber(row.Cell(0)) && !IsNumber(row.Cell(2)) {
			continue
		}
		for _, cell := range row.Cells {
			if m.point && !strings.Contains(cell, ",") {
				continue
			}
			if n, ok := parse(cell); ok && math.IsNaN(n.thousands) {
				m.point = m.point || n.mark == '.'
				m.comma = m.comma || n.mark == ','
			}
		}
	}
	return m
}

// Number returns the value of a cell. The file's other numbers settle whether
// the comma in 1,234 is a decimal mark; if none does, that is an error.
func (t *Table) Number(row Row, column int) (float64, error) {
	cell := row.Cell(column)
	if !t.marks.comma && isPlain(cell) {
		return strconv.ParseFloat(cell, 64)
	}
	n, ok := parse(cell)
	switch {
	case cell == "":
		return 0, input.Errorf(t.File, row.Line, "column %d is empty; fill it in or delete the row", column+1)
	case !ok:
		return 0, input.Errorf(t.File, row.Line, "column %d holds %.40q, which is not a finite number; correct it or delete the row", column+1, cell)
	case math.IsNaN(n.thousands):
		return n.decimal, nil
	case math.IsNaN(n.decimal), n.mark == '.' && !t.marks.point, n.mark == ',' && t.marks.point && !t.marks.comma:
		return n.thousands, nil
	case n.mark == '.' || t.marks.comma:
		return n.decimal, nil
	}
	return 0, input.Errorf(t.File, row.Line, "%q could be %g or %g; save the file with decimal points and no thousands separator", cell, n.decimal, n.thousands)
}
