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
	labels, values, blank := s.sortColumns()
	if len(values) < 2 && !s.rest.done() && blank != nil {
		return Matrix{}, errUnsettled
	} else if len(values) < 2 {
		return Matrix{}, input.Errorf(s.File, 0, "want at least two columns of numbers after the labels, and there are %d; --labels says how many columns are labels", len(values))
	}
	m := Matrix{File: s.File, Headings: s.names(labels, "label"), Columns: s.names(values, "")}
	if labels == nil {
		m.Headings = []string{"row"}
	}
	if s.Columns != nil {
		places, err := m.Places(s.Columns)
		if err != nil && !s.rest.done() && blank != nil {
			return m, errUnsettled
		} else if err != nil {
			return m, err
		} else if len(places) < 2 {
			return m, errors.New("modes need at least two columns")
		}
		m.Columns, values = pick(m.Columns, places), pick(values, places)
	} else if kept := len(values) - summaries(len(values), func(k int) string { return m.Columns[k] }); kept < len(values) {
		s.warnf(0, "the columns from %q on are left out as a summary of the others; name them in --columns if they are data", m.Columns[kept])
		m.Columns, values = m.Columns[:kept], values[:kept]
	}
	rows := len(s.rows)
	if !s.rest.done() {
		rows += max(0, s.rest.most-s.rest.lines)
	}
	if rows*len(values) > input.MaxFile/8 {
		return Matrix{}, input.Errorf(s.File, 0, "%d rows of %d values are over the limit of %d MB; choose fewer --columns", rows, len(values), input.MaxFile>>20)
	}
	m.Rows, m.Values = make([]Row, 0, rows), mat.NewDense(rows, len(values), nil)
	for !s.rest.done() {
		const footer = 20 // rows, which are held back until it is known that more follow
		ready := max(0, len(s.rows)-footer)
		if err := s.fill(&m, s.rows[:ready], labels, values, blank); err != nil {
			return m, err
		}
		more, err := s.rest.next(s.piece, s.Delimiter)
		if err != nil {
			return m, &input.ParseError{File: s.File, Err: err}
		}
		if s.rows = slices.Concat(s.rows[ready:], s.withoutComments(more)); s.rest.done() {
			s.dropFootnotes()
			s.dropSummaries()
		}
	}
	err := s.fill(&m, s.rows, labels, values, blank)
	if err == nil {
		m.Values = m.Values.Slice(0, len(m.Rows), 0, len(values)).(*mat.Dense)
	}
	return m, err
}

// textColumns reports the columns in which text outnumbers numbers among the first cells.
func textColumns(rows []table.Row, width int) []bool {
	enough := max(8, min(200, 200_000/width)) // cells of each
	text := make([]bool, width)
	for j := range text {
		lead, seen := 0, 0
		for i := 0; i < len(rows) && seen < enough; i++ {
			if cell := rows[i].Cell(j); table.IsNumber(cell) {
				lead, seen = lead-1, seen+1
			} else if !IsMissing(cell) {
				lead, seen = lead+1, seen+1
			}
		}
		text[j] = lead > 0
	}
	return text
}

func (s *sheet) heading(column int) string { return table.Row{Cells: s.headings}.Cell(column) }

// sortColumns returns the places of the label columns, of the values, and of those with nothing in them.
func (s *sheet) sortColumns() (labels, values, blank []int) {
	text, leading := textColumns(s.rows, s.width), s.Labels
	if leading == Detect {
		leading = s.countLabels(text)
	}
	for j := range s.width {
		switch {
		case j < leading || text[j] || s.Labels == Detect && namesIDs(s.heading(j)):
			labels = append(labels, j)
		case slices.ContainsFunc(s.rows, func(row table.Row) bool { return !IsMissing(row.Cell(j)) }):
			values = append(values, j)
		default:
			blank = append(blank, j)
		}
	}
	return labels, values, blank
}

// countLabels counts the leading columns that are labels. Numbers among those of
// text are ids, and so are those under a heading that says so.
func (s *sheet) countLabels(text []bool) (leading int) {
	for leading = s.width / 2; leading > 0 && !text[leading-1]; {
		leading--
	}
	if leading == 0 && s.opensWithLabels() {
		leading = 1
	} else if leading == 0 && s.opensWithAxis() {
		leading = 1
		s.warnf(0, "the first column runs in even steps, and is taken for labels; pass --labels 0 if it is data")
	}
	for leading > 0 && leading < s.width && (text[leading] || s.annotations(leading) > 0) {
		leading += max(1, s.annotations(leading))
	}
	return leading
}

// opensWithAxis reports a first column that counts rows or wavelengths.
func (s *sheet) opensWithAxis() bool {
	const fewest = 6 // rows; fewer may step evenly by chance
	values := make([]float64, len(s.rows))
	for i, row := range s.rows {
		var err error
		if values[i], err = s.Number(row, 0); err != nil {
			return false
		}
	}
	return len(values) >= fewest && stepsEvenly(values)
}

// names returns the headings at places, and numbers those that have none.
func (s *sheet) names(places []int, prefix string) []string {
	named := make([]string, len(places))
	for k, j := range places {
		if named[k] = strings.Clone(s.heading(j)); named[k] == "" { // a copy lets the file's text be freed
			named[k] = prefix + strconv.Itoa(k+1)
		}
	}
	return named
}

// fill appends rows to m.
func (s *sheet) fill(m *Matrix, rows []table.Row, labels, values, blank []int) (err error) {
	for _, row := range rows {
		if len(row.Cells) > s.width {
			return input.Errorf(s.File, row.Line, "this row has %d cells, and the table has %d columns; quote a name that holds the delimiter, or add the missing heading", len(row.Cells), s.width)
		} else if len(m.Rows) == cap(m.Rows) || slices.ContainsFunc(blank, func(j int) bool { return !IsMissing(row.Cell(j)) }) {
			return errUnsettled
		}
		numbers, names := m.Values.RawRowView(len(m.Rows)), make([]string, len(m.Headings))
		if labels == nil {
			names[0] = strconv.Itoa(len(m.Rows) + 1)
		}
		for k, j := range labels {
			names[k] = strings.Clone(row.Cell(j))
		}
		m.Rows = append(m.Rows, Row{row.Line, names})
		for k, j := range values {
			if IsMissing(row.Cell(j)) {
				numbers[k] = math.NaN()
			} else if numbers[k], err = s.Number(row, j); err != nil {
				return err
			}
		}
	}
	return nil
}
