package modes

import (
	"errors"
	"io"
	"math"
	"runtime"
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

// missingWords are what R, pandas, spreadsheets and people write for no value.
var missingWords = []string{"", "na", "nan", "-nan", "n/a", "<na>", "null", "none", "nd", "n.d.", "-", "–", ".", "?", "#n/a", "#div/0!", "#num!", "#value!"}

// IsMissing reports a cell that stands for no value.
func IsMissing(cell string) bool {
	if cell != "" && cell[len(cell)-1]-'0' <= 9 {
		return false
	}
	return slices.ContainsFunc(missingWords, func(word string) bool { return len(word) == len(cell) && strings.EqualFold(word, cell) })
}

// sheet is a table on its way to being a Matrix.
type sheet struct {
	*table.Table
	Layout
	headings []string // nil if there are none
	rows     []table.Row
	width    int     // of most rows
	piece    int     // bytes that are split at a time
	rest     *pieces // of the file, after rows
	warnings []string
}

// Read reads delimited text or the first sheet of a workbook. Columns of text
// are labels, and titles above the headings are skipped.
func (l Layout) Read(r io.Reader, file string) (Matrix, error) {
	data, err := input.ReadBytes(r, file, input.MaxFile)
	if err != nil {
		return Matrix{}, err
	}
	const piece, large = 1 << 18, 1 << 24 // bytes
	if len(data) > large {
		defer runtime.GC() // so that the analysis reuses the file's memory
	}
	return l.read(data, file, piece)
}

// errUnsettled reports that the start of a file does not show its layout.
var errUnsettled = errors.New("more of the file must be seen")

// read works out the layout from the first few pieces, or as many more as that takes.
func (l Layout) read(data []byte, file string, piece int) (m Matrix, err error) {
	const growth = 16
	var s sheet
	err = errUnsettled
	for start := growth * piece; errors.Is(err, errUnsettled); start *= growth {
		s = sheet{Layout: l, piece: piece}
		if err = s.open(data, file, start); err == nil {
			m, err = s.matrix()
		}
	}
	for i := 0; i < len(s.warnings) && l.Warn != nil; i++ {
		l.Warn(s.warnings[i])
	}
	return m, err
}

func (s *sheet) open(data []byte, file string, size int) error {
	const enough = 8 // rows
	tables, rest, err := openPieces(data, file, size)
	if err != nil {
		return err
	}
	if s.Table, s.rest = tables[0], rest; len(tables) > 1 {
		s.warnf(0, "only this, the first sheet, is read")
	}
	s.width = commonestWidth(s.Rows)
	if s.rows = s.withoutComments(s.Rows); rest.done() {
		s.dropFootnotes()
	}
	if len(s.rows) > 1 && s.width > 1 {
		s.findHeadings()
	}
	if len(s.rows) > 0 && s.rows[0].Cell(0) == "EWEIGHT" { // of Cluster's PCL files
		s.rows = s.rows[1:]
	}
	switch {
	case !rest.done() && (len(s.rows) < enough || s.width < 2):
		return errUnsettled
	case len(s.rows) < 2 || s.width < 2:
		return input.Errorf(s.File, 0, "want a table of numbers with at least two rows and two columns")
	case rest.done():
		s.dropSummaries()
	}
	s.width, s.Rows = max(s.width, len(s.headings)), nil
	return nil
}

func (s *sheet) warnf(line int, format string, args ...any) {
	s.warnings = append(s.warnings, input.Errorf(s.File, line, format, args...).Error())
}

// isMetadata reports a line that describes a GEO series matrix.
func isMetadata(row table.Row) bool { return strings.HasPrefix(row.Cell(0), "!") }

func commonestWidth(rows []table.Row) (width int) {
	counts := map[int]int{}
	for _, row := range rows {
		if n := len(row.Cells); n > 1 && row.Cell(0) != "#" && !isMetadata(row) {
			if counts[n]++; counts[n] > counts[width] || counts[n] == counts[width] && n > width {
				width = n
			}
		}
	}
	return width
}

func (s *sheet) withoutComments(rows []table.Row) []table.Row {
	return slices.DeleteFunc(rows, func(row table.Row) bool {
		return isMetadata(row) || strings.HasPrefix(row.Cell(0), "#") && len(s.uncommented(row).Cells) != s.width
	})
}

func (s *sheet) dropFootnotes() {
	for len(s.rows) > 0 && len(s.rows[len(s.rows)-1].Cells) == 1 {
		s.rows = s.rows[:len(s.rows)-1]
	}
}

// summaries counts the last of n names that sum up the others. Since MAX is also a
// gene, one of them must be a total or a mean.
func summaries(n int, name func(i int) string) (count int) {
	for i := n - 1; i >= 2; i-- {
		switch word := strings.ToLower(name(i)); {
		case slices.Contains([]string{"total", "totals", "grand total", "sum", "mean", "average", "avg"}, word), strings.HasPrefix(word, "__"): // as HTSeq's tallies are named
			count = n - i
		case !slices.Contains([]string{"sd", "std", "stdev", "se", "sem", "median", "min", "max"}, word):
			return count
		}
	}
	return count
}

func (s *sheet) dropSummaries() {
	if kept := len(s.rows) - summaries(len(s.rows), func(i int) string { return s.rows[i].Cell(0) }); kept < len(s.rows) {
		s.warnf(s.rows[kept].Line, "the rows from %q on are left out as a summary of the others; rename them if they are data", s.rows[kept].Cell(0))
		s.rows = s.rows[:kept]
	}
}

func (s *sheet) matrix() (Matrix, error) {
	c := s.sortColumns()
	m := Matrix{File: s.File, Headings: s.names(c.labels, "label"), Columns: s.names(c.values, "")}
	if c.labels == nil {
		m.Headings = []string{"row"}
	}
	places, err := s.choose(m)
	if err != nil && !s.rest.done() && c.blank != nil { // which may yet fill
		return m, errUnsettled
	} else if err != nil {
		return m, err
	}
	m.Columns, c.values = pick(m.Columns, places), pick(c.values, places)
	err = s.fill(&m, c)
	return m, err
}

// choose returns the places of m's columns that are wanted.
func (s *sheet) choose(m Matrix) (places []int, err error) {
	if len(m.Columns) < 2 {
		return nil, input.Errorf(s.File, 0, "want at least two columns of numbers after the labels, and there are %d; --labels says how many columns are labels", len(m.Columns))
	}
	if s.Columns != nil {
		if places, err = m.Places(s.Columns); err == nil && len(places) < 2 {
			err = errors.New("modes need at least two columns")
		}
		return places, err
	}
	kept := len(m.Columns) - summaries(len(m.Columns), func(k int) string { return m.Columns[k] })
	if kept < len(m.Columns) {
		s.warnf(0, "the columns from %q on are left out as a summary of the others; name them in --columns if they are data", m.Columns[kept])
	}
	for k := range kept {
		places = append(places, k)
	}
	return places, nil
}

// fill gives m all the rows of the file.
func (s *sheet) fill(m *Matrix, c columns) error {
	rows := len(s.rows)
	if !s.rest.done() {
		rows += max(0, s.rest.most-s.rest.lines)
	}
	if rows*len(c.values) > input.MaxFile/8 {
		return input.Errorf(s.File, 0, "%d rows of %d values are over the limit of %d MB; choose fewer --columns", rows, len(c.values), input.MaxFile>>20)
	}
	m.Rows, m.Values = make([]Row, 0, rows), mat.NewDense(rows, len(c.values), nil)
	for !s.rest.done() {
		const footer = 20 // rows, which are held back until it is known that more follow
		ready := max(0, len(s.rows)-footer)
		if err := s.appendRows(m, s.rows[:ready], c); err != nil {
			return err
		}
		more, err := s.rest.next(s.piece, s.Delimiter)
		if err != nil {
			return &input.ParseError{File: s.File, Err: err}
		}
		if s.rows = slices.Concat(s.rows[ready:], s.withoutComments(more)); s.rest.done() {
			s.dropFootnotes()
			s.dropSummaries()
		}
	}
	if err := s.appendRows(m, s.rows, c); err != nil {
		return err
	}
	m.Values = m.Values.Slice(0, len(m.Rows), 0, len(c.values)).(*mat.Dense)
	return nil
}

func (s *sheet) appendRows(m *Matrix, rows []table.Row, c columns) (err error) {
	for _, row := range rows {
		if len(row.Cells) > s.width {
			return input.Errorf(s.File, row.Line, "this row has %d cells, and the table has %d columns; quote a name that holds the delimiter, or add the missing heading", len(row.Cells), s.width)
		} else if len(m.Rows) == cap(m.Rows) || slices.ContainsFunc(c.blank, func(j int) bool { return !IsMissing(row.Cell(j)) }) {
			return errUnsettled
		}
		numbers, names := m.Values.RawRowView(len(m.Rows)), make([]string, len(m.Headings))
		if c.labels == nil {
			names[0] = strconv.Itoa(len(m.Rows) + 1)
		}
		for k, j := range c.labels {
			names[k] = strings.Clone(row.Cell(j))
		}
		m.Rows = append(m.Rows, Row{row.Line, names})
		for k, j := range c.values {
			if IsMissing(row.Cell(j)) {
				numbers[k] = math.NaN()
			} else if numbers[k], err = s.Number(row, j); err != nil {
				return err
			}
		}
	}
	return nil
}
