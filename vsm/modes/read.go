package modes

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"pleat/internal/input"
	"pleat/internal/table"
)

// Layout settles what Read would otherwise work out from the file.
type Layout struct {
	// Labels is the number of leading columns that are labels, or Detect.
	Labels   int
	NoHeader bool
	// Columns, unless nil, names the columns of values to read, as for Matrix.Places.
	Columns []string
	// Warn, if set, is told of a guess that could be wrong.
	Warn func(message string)
}

// Detect lets Read find the label columns.
const Detect = -1

// IsMissing reports a cell that stands for no value.
func IsMissing(cell string) bool {
	if len(cell) > 4 || cell != "" && cell[len(cell)-1] >= '0' && cell[len(cell)-1] <= '9' {
		return false
	}
	return slices.Contains([]string{"", "na", "nan", "n/a", "#n/a", "null", "nd", "-", ".", "?"}, strings.ToLower(cell))
}

// Read reads delimited text or the first sheet of a workbook. Columns of text
// are labels, and titles above the headings are skipped.
func (l Layout) Read(r io.Reader, file string) (Matrix, error) {
	data, err := input.ReadBytes(r, file, input.MaxFile)
	if err != nil {
		return Matrix{}, err
	}
	tables, err := table.Read(data, file, input.MaxFile)
	if err != nil {
		return Matrix{}, err
	}
	t := tables[0]
	if len(tables) > 1 {
		l.warn(t.File + ": only this, the first sheet, is read")
	}
	rows, width := body(t.Rows)
	if len(rows) < 2 || width < 2 {
		return Matrix{}, input.Errorf(t.File, 0, "want a table of numbers with at least two rows and two columns")
	}
	headings, rows := l.header(t.File, rows, width)
	labels, values := l.sortColumns(t.File, headings, rows, max(width, len(headings)))
	if len(values) < 2 {
		return Matrix{}, input.Errorf(t.File, 0, "want at least two columns of numbers after the labels, and there are %d; --labels says how many columns are labels", len(values))
	}
	if len(rows)*len(values) > input.MaxFile/8 {
		return Matrix{}, input.Errorf(t.File, 0, "%d rows of %d values are over the limit of %d MB", len(rows), len(values), input.MaxFile>>20)
	}
	if last := rows[len(rows)-1]; len(rows) > 2 && slices.Contains([]string{"total", "totals", "sum", "mean", "average"}, strings.ToLower(last.Cell(0))) {
		l.warn(input.Errorf(t.File, last.Line, "the last row, %q, is left out as a summary of the others; rename it if it is data", last.Cell(0)).Error())
		rows = rows[:len(rows)-1]
	}
	m := Matrix{File: t.File, Headings: names(headings, labels, "label"), Columns: names(headings, values, "")}
	if labels == nil {
		m.Headings = []string{"row"}
	}
	if l.Columns != nil {
		places, err := m.Places(l.Columns)
		if err != nil {
			return m, err
		} else if len(places) < 2 {
			return m, errors.New("modes need at least two columns")
		}
		m.Columns, values = pick(m.Columns, places), pick(values, places)
	}
	return m, m.fill(t, rows, labels, values, max(width, len(headings)))
}

func (l Layout) warn(message string) {
	if l.Warn != nil {
		l.Warn(message)
	}
}

// body drops comments and titles, and returns the commonest width of a row.
func body(rows []table.Row) (_ []table.Row, width int) {
	counts := map[int]int{}
	for _, row := range rows {
		if n := len(row.Cells); n > 1 {
			if counts[n]++; counts[n] > counts[width] || counts[n] == counts[width] && n > width {
				width = n
			}
		}
	}
	holdsNumber := func(row table.Row) bool { return slices.ContainsFunc(row.Cells, table.IsNumber) }
	isTitle := func(i int) bool {
		short := len(rows[i].Cells) < max(2, width-1)
		// Headings stand directly above the numbers.
		return short && (len(rows[i].Cells) < 2 || !table.IsNumber(rows[i].Cells[len(rows[i].Cells)-1]) || !holdsNumber(rows[i+1])) || !holdsNumber(rows[i+1])
	}
	first := 0
	for first+1 < len(rows) && isTitle(first) {
		first++
	}
	rows = rows[first:]
	if len(rows) == 0 {
		return nil, width
	}
	comment := func(row table.Row) bool { return strings.HasPrefix(row.Cell(0), "#") && len(row.Cells) != width }
	return append(rows[:1:1], slices.DeleteFunc(rows[1:], comment)...), width
}

// isText reports a column in which text outnumbers numbers among its first cells.
func isText(rows []table.Row, column int) bool {
	const enough = 200 // cells
	lead, seen := 0, 0
	for i := 0; i < len(rows) && seen < enough; i++ {
		if cell := rows[i].Cell(column); table.IsNumber(cell) {
			lead, seen = lead-1, seen+1
		} else if !IsMissing(cell) {
			lead, seen = lead+1, seen+1
		}
	}
	return lead > 0
}

func namesLabels(heading string) bool {
	heading = strings.ToLower(heading)
	return heading == "" || heading == "x" || slices.ContainsFunc([]string{"id", "name", "gene", "orf", "row", "probe", "label", "wavelength", "nm", "sample", "protein", "index"}, func(word string) bool {
		return slices.Contains(strings.FieldsFunc(heading, func(r rune) bool { return r < 'a' || r > 'z' }), word)
	})
}

// header splits off the headings, if there are any. Times make headings that
// look like data, but for their order.
func (l Layout) header(file string, rows []table.Row, width int) (headings []string, rest []table.Row) {
	first, rest := rows[0], rows[1:]
	if l.NoHeader {
		return nil, rows
	}
	headings = first.Cells
	if len(headings) == width-1 && isText(rest, 0) && (table.IsNumber(first.Cell(0)) || !isText(rest, 1) && !table.IsNumber(first.Cell(1))) {
		return append([]string{""}, headings...), rest // as R writes row names
	}
	var numbers []float64
	for j, cell := range headings {
		value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		switch {
		case isText(rest, j) || j > 0 && IsMissing(cell):
		case err != nil:
			return headings, rest
		default:
			numbers = append(numbers, value)
		}
	}
	switch {
	case table.IsNumber(first.Cell(0)):
	case namesLabels(first.Cell(0)) && !strings.ContainsAny(first.Cell(0), "0123456789"):
		return headings, rest
	case isMonotonic(numbers):
		l.warn(input.Errorf(file, first.Line, "this line is taken for headings; pass --no-header if it is data").Error())
		return headings, rest
	}
	return nil, rows
}

func isMonotonic(values []float64) bool {
	rises, falls := 0, 0
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else if values[i] < values[i-1] {
			falls++
		}
	}
	return max(rises, falls) == len(values)-1
}

// sortColumns returns the places of the label columns and of the values.
func (l Layout) sortColumns(file string, headings []string, rows []table.Row, width int) (labels, values []int) {
	text := make([]bool, width)
	for j := range text {
		text[j] = isText(rows, j)
	}
	leading := l.Labels
	if leading == Detect {
		// Numbers among the leading labels are ids. So are those under a heading that says so.
		for leading = width / 2; leading > 0 && !text[leading-1]; {
			leading--
		}
		if leading == 0 && headings != nil && (namesLabels(headings[0]) || !table.IsNumber(headings[0]) && len(headings) > 1 && table.IsNumber(headings[1])) {
			leading = 1
		} else if leading == 0 && isAxis(rows) {
			leading = 1
			l.warn(file + ": the first column runs in even steps, and is taken for labels; pass --labels 0 if it is data")
		}
	}
	for j := range width {
		switch {
		case j < leading || text[j]:
			labels = append(labels, j)
		case slices.ContainsFunc(rows, func(row table.Row) bool { return !IsMissing(row.Cell(j)) }):
			values = append(values, j)
		}
	}
	return labels, values
}

// isAxis reports a first column that counts rows or wavelengths.
func isAxis(rows []table.Row) bool {
	const fewest = 6 // rows; fewer may step evenly by chance
	at := func(i int) float64 {
		value, _ := strconv.ParseFloat(strings.Replace(rows[i].Cell(0), ",", ".", 1), 64) // text gives steps of zero
		return value
	}
	if len(rows) < fewest {
		return false
	}
	step := at(1) - at(0)
	for i := 2; i < len(rows); i++ {
		if !(math.Abs(at(i)-at(i-1)-step) < 1e-3*math.Abs(step)) {
			return false
		}
	}
	return true
}

// names returns the headings at places, and numbers those that have none.
func names(headings []string, places []int, prefix string) []string {
	named := make([]string, len(places))
	for k, j := range places {
		if named[k] = (table.Row{Cells: headings}).Cell(j); named[k] == "" {
			named[k] = prefix + strconv.Itoa(k+1)
		}
	}
	return named
}

func (m *Matrix) fill(t *table.Table, rows []table.Row, labels, values []int, width int) (err error) {
	m.Rows, m.Values = make([]Row, len(rows)), mat.NewDense(len(rows), len(values), nil)
	for i, row := range rows {
		if len(row.Cells) > width {
			return input.Errorf(t.File, row.Line, "this row has %d cells, and the table has %d columns; quote a name that holds the delimiter, or add the missing heading", len(row.Cells), width)
		}
		if m.Rows[i].Line = row.Line; labels == nil {
			m.Rows[i].Labels = []string{strconv.Itoa(i + 1)}
		}
		for _, j := range labels {
			m.Rows[i].Labels = append(m.Rows[i].Labels, strings.Clone(row.Cell(j))) // lets the file's text be freed
		}
		numbers := m.Values.RawRowView(i)
		for k, j := range values {
			if IsMissing(row.Cell(j)) {
				numbers[k] = math.NaN()
			} else if numbers[k], err = t.Number(row, j); err != nil {
				return err
			}
		}
	}
	return nil
}
