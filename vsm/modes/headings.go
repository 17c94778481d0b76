package modes

import (
	"math"
	"slices"
	"strings"

	"pleat/internal/table"
)

const takenForHeadings = "this line is taken for headings; pass --no-header if it is data"

// findHeadings moves the rows above the data into the headings, and drops titles.
func (s *sheet) findHeadings() {
	text := textColumns(s.rows[len(s.rows)/2:], s.width+1)
	first := 0 // row of data
scan:
	for i := range len(s.rows) - 1 {
		row := s.uncommented(s.rows[i])
		numbers, words := countCells(row, text)
		short := len(row.Cells) < max(2, s.width-1)
		switch {
		case short && len(row.Cells) == 1 && s.headings != nil && namesLabels(row.Cell(0)):
			s.headings[0], first = row.Cell(0), i+1 // pandas gives the index's name a row
		case short && s.headings == nil && (len(row.Cells) < 2 || !table.IsNumber(row.Cells[len(row.Cells)-1])):
			first = i + 1
		case short, numbers+words == 0: // data with gaps, unless headings follow
		case s.NoHeader:
			break scan
		case words > numbers, words > 0 && s.headings == nil, words == 0 && s.areNumericHeadings(row, s.rows[i+1:], text[0]):
			if 0 < words && words < numbers && !namesLabels(row.Cell(0)) && !areWhole(s.numbers(row)) { // or is it data with a slip?
				s.warnf(row.Line, takenForHeadings)
			}
			s.headings, first = stacked(s.headings, row.Cells), i+1
		default:
			break scan
		}
	}
	s.rows = s.rows[first:]
	// R writes no heading above the names of the rows. The other cause of a short line is a last column of notes.
	if notes := text[s.width-1] && !text[1] && s.opensWithLabels(); len(s.headings) == s.width-1 && !notes {
		s.headings = slices.Insert(s.headings, 0, "")
	}
}

// uncommented drops the # that numpy and others put before the headings.
func (s *sheet) uncommented(row table.Row) table.Row {
	if rest, found := strings.CutPrefix(row.Cell(0), "#"); found && rest != "" {
		row.Cells = append([]string{strings.TrimSpace(rest)}, row.Cells[1:]...)
	} else if found && len(row.Cells) != s.width {
		row.Cells = row.Cells[1:]
	}
	return row
}

// countCells looks at the columns that hold numbers further down.
func countCells(row table.Row, text []bool) (numbers, words int) {
	for j, cell := range row.Cells[:min(len(row.Cells), len(text))] {
		switch {
		case text[j] || IsMissing(cell):
		case table.IsNumber(cell):
			numbers++
		default:
			words++
		}
	}
	return numbers, words
}

// stacked returns the lower of two lines of headings, or where that repeats itself,
// as units and replicates do, the two together.
func stacked(upper, lower []string) []string {
	joined := slices.Clone(lower)
	if upper == nil || areDistinct(lower) {
		return joined
	}
	above := ""
	for j := range min(len(lower), len(upper)) {
		if upper[j] != "" { // a merged cell spans the blanks after it
			above = upper[j]
		}
		joined[j] = strings.TrimSpace(above + " " + lower[j])
	}
	return joined
}

func areDistinct(cells []string) bool {
	named := slices.DeleteFunc(slices.Sorted(slices.Values(cells[1:])), func(cell string) bool { return cell == "" })
	return len(named) == len(slices.Compact(named))
}

// areNumericHeadings tells a line of times from a line of data.
func (s *sheet) areNumericHeadings(row table.Row, below []table.Row, labelled bool) bool {
	corner := row.Cell(0)
	switch {
	case namesLabels(corner) && !namesLabels(below[len(below)-1].Cell(0)):
		return true
	case s.headings != nil && areDistinct(s.headings):
		return false
	case corner == "", labelled && len(row.Cells) == s.width-1 && table.IsNumber(corner) && s.headings == nil:
		return true
	}
	const compared = 20 // rows
	unlike := func(has func([]float64) bool) bool {
		others, alike := below[:min(compared, len(below))], 0
		for _, other := range others {
			if has(s.numbers(other)) {
				alike++
			}
		}
		return has(s.numbers(row)) && 3*alike < len(others)
	}
	values := s.numbers(row)
	if len(values) < 3 || slices.Min(values) == slices.Max(values) {
		return false
	}
	taken := unlike(stepsEvenly) || unlike(areWhole) && slices.IsSorted(values)
	if !table.IsNumber(corner) {
		taken = taken || unlike(areWhole) || s.headings == nil && unlike(slices.IsSorted)
	}
	if taken {
		s.warnf(row.Line, takenForHeadings)
	}
	return taken
}

// numbers returns those of a row, after its first cell.
func (s *sheet) numbers(row table.Row) (values []float64) {
	const enough = 200
	for j := 1; j < len(row.Cells) && len(values) < enough; j++ {
		if table.IsNumber(row.Cells[j]) {
			value, _ := s.Number(row, j) // fill reports an ambiguous one
			values = append(values, value)
		}
	}
	return values
}

func areWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(value float64) bool { return value != math.Trunc(value) })
}

func stepsEvenly(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if step := values[1] - values[0]; !(math.Abs(values[i]-values[i-1]-step) < 1e-3*math.Abs(step)) {
			return false
		}
	}
	return len(values) > 2
}
