package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"pleat/internal/input"
)

// marks records which characters a file is seen to use as its decimal mark.
type marks struct {
	point, comma bool
	neither      bool // its numbers are whole, so any mark sets off thousands
}

// grouped matches 12,345 and its relatives, where the first mark may set off thousands.
var grouped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:,\d{3})+(?:\.\d*)?|(?:\.\d{3})+(?:,\d*)?|(?: \d{3})+(?:[.,]\d*)?)$`)
})

// typography makes signs and spaces plain. 0xa0 is the no-break space of Windows-1252.
var typography = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\xa0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "’", " ")

// number is a cell's value if its point or comma is a decimal mark, and its
// value if that sets off thousands. An impossible reading is NaN.
type number struct {
	decimal, thousands float64
	mark               byte // 0 if there is none
}

// parsePlain reads up to 15 digits with at most a minus and one mark, as nearly
// every cell is. Their quotient by a power of ten is rounded as strconv rounds.
func parsePlain(cell string) (n number, ok bool) {
	const mostDigits = 15
	sign := 1.0
	if cell != "" && cell[0] == '-' {
		sign, cell = -1, cell[1:]
	}
	whole, digits, mark := int64(0), len(cell), len(cell)-1
	for i := range len(cell) {
		if c := cell[i]; c-'0' <= 9 {
			whole = 10*whole + int64(c-'0')
		} else if n.mark == 0 && (c == '.' || c == ',') {
			n.mark, digits, mark = c, digits-1, i
		} else {
			return n, false
		}
	}
	if digits == 0 || digits > mostDigits {
		return n, false
	}
	decimals := len(cell) - 1 - mark
	n.decimal, n.thousands = sign*float64(whole)/powersOfTen[decimals], math.NaN()
	if decimals == 3 && mark >= 1 && mark <= 3 && cell[0] != '0' {
		n.thousands = sign * float64(whole)
	}
	return n, true
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

func parse(cell string) (n number, ok bool) {
	if n, ok = parsePlain(cell); ok {
		return n, true
	}
	return parseAny(cell)
}

func parseAny(cell string) (n number, ok bool) {
	first, last := -1, -1 // of what may set off thousands, and of what may be the mark
	for i := range len(cell) {
		switch c := cell[i]; {
		case c-'0' <= 9, c == '-', c == '+', c == 'e', c == 'E':
		case c == '.', c == ',', c == ' ':
			if first < 0 {
				first = i
			}
			if c != ' ' {
				last, n.mark = i, c
			}
		case c == '\'' || c >= utf8.RuneSelf:
			if plain := typography.Replace(cell); plain != cell {
				return parseAny(strings.TrimSpace(plain))
			}
			return n, false
		default:
			return n, false
		}
	}
	if cell == "" {
		return n, false
	}
	n.decimal, n.thousands = math.NaN(), math.NaN()
	if first >= 0 && (first != last || len(cell) == last+4) && grouped().MatchString(cell) {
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

// IsNumber reports whether a cell is a finite number with either decimal mark.
func IsNumber(cell string) bool {
	_, ok := parse(cell)
	return ok
}

// noteMarks learns from a row that opens with a number, so that a title has no
// say. source is the row as written, which shows at a glance if it holds news.
func (t *Table) noteMarks(row Row, source string) {
	m := &t.marks
	newPoint := !m.point && strings.Contains(source, ".")
	newComma := !m.comma && strings.Contains(source, ",") && (t.Delimiter != ',' || strings.Contains(source, `"`))
	if !newPoint && !newComma || !IsNumber(row.Cell(0)) && !IsNumber(row.Cell(2)) {
		return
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

// holdsWholeNumbers reports a column in which 642 follows 12.788, as a spreadsheet
// writes whole numbers with their thousands set off. Above it, 642 may be a heading.
func holdsWholeNumbers(rows []Row) bool {
	const mostRows, mostColumns = 500, 16
	var marked [mostColumns]bool
	for _, row := range rows[:min(len(rows), mostRows)] {
		for i, cell := range row.Cells[:min(len(row.Cells), mostColumns)] {
			switch n, ok := parse(cell); {
			case !ok:
			case n.mark != 0:
				marked[i] = true
			case marked[i] && math.Abs(n.decimal) >= 100 && math.Abs(n.decimal) < 1000:
				return true
			}
		}
	}
	return false
}

// Number returns the value of a cell. The file's other numbers settle whether
// the comma in 1,234 is a decimal mark; if none does, that is an error.
func (t *Table) Number(row Row, column int) (float64, error) {
	cell := row.Cell(column)
	n, ok := parse(cell)
	switch {
	case cell == "":
		return 0, input.Errorf(t.File, row.Line, "column %d is empty; fill it in or delete the row", column+1)
	case !ok:
		return 0, input.Errorf(t.File, row.Line, "column %d holds %.40q, which is not a finite number; correct it or delete the row", column+1, cell)
	case math.IsNaN(n.thousands):
		return n.decimal, nil
	case math.IsNaN(n.decimal), t.marks.neither, n.mark == '.' && t.marks.comma && !t.marks.point, n.mark == ',' && t.marks.point && !t.marks.comma:
		return n.thousands, nil
	case n.mark == '.' || t.marks.comma:
		return n.decimal, nil
	}
	return 0, input.Errorf(t.File, row.Line, "%q could be %g or %g; save the file with decimal points and no thousands separator", cell, n.decimal, n.thousands)
}
