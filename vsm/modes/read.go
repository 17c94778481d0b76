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
	width    int // of most rows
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
	s := sheet{Table: tables[0], Layout: l}
	if len(tables) > 1 {
		s.warnf(0, "only this, the first sheet, is read")
	}
	if s.dropComments(); len(s.rows) > 1 && s.width > 1 {
		s.findHeadings()
		s.dropSummaries()
	}
	if len(s.rows) < 2 || s.width < 2 {
		return Matrix{}, input.Errorf(s.File, 0, "want a table of numbers with at least two rows and two columns")
	}
	s.width = max(s.width, len(s.headings))
	return s.matrix()
}

func (s *sheet) warnf(line int, format string, args ...any) {
	if s.Warn != nil {
		s.Warn(input.Errorf(s.File, line, format, args...).Error())
	}
}

// dropComments drops them and the metadata of a GEO series matrix, and finds the width.
func (s *sheet) dropComments() {
	s.rows = slices.DeleteFunc(s.Rows, func(row table.Row) bool { return strings.HasPrefix(row.Cell(0), "!") })
	counts := map[int]int{}
	for _, row := range s.rows {
		if n := len(row.Cells); n > 1 && row.Cell(0) != "#" {
			if counts[n]++; counts[n] > counts[s.width] || counts[n] == counts[s.width] && n > s.width {
				s.width = n
			}
		}
	}
	s.rows = slices.DeleteFunc(s.rows, func(row table.Row) bool {
		return strings.HasPrefix(row.Cell(0), "#") && len(s.uncommented(row).Cells) != s.width
	})
	for len(s.rows) > 0 && len(s.rows[len(s.rows)-1].Cells) == 1 { // footnotes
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
	if len(s.rows) > 0 && s.rows[0].Cell(0) == "EWEIGHT" { // of Cluster's PCL files
		s.rows = s.rows[1:]
	}
	if kept := len(s.rows) - summaries(len(s.rows), func(i int) string { return s.rows[i].Cell(0) }); kept < len(s.rows) {
		s.warnf(s.rows[kept].Line, "the rows from %q on are left out as a summary of the others; rename them if they are data", s.rows[kept].Cell(0))
		s.rows = s.rows[:kept]
	}
}

func (s *sheet) matrix() (Matrix, error) {
	labels, values := s.sortColumns()
	if len(values) < 2 {
		return Matrix{}, input.Errorf(s.File, 0, "want at least two columns of numbers after the labels, and there are %d; --labels says how many columns are labels", len(values))
	}
	m := Matrix{File: s.File, Headings: s.names(labels, "label"), Columns: s.names(values, "")}
	if labels == nil {
		m.Headings = []string{"row"}
	}
	if s.Columns != nil {
		places, err := m.Places(s.Columns)
		if err != nil {
			return m, err
		} else if len(places) < 2 {
			return m, errors.New("modes need at least two columns")
		}
		m.Columns, values = pick(m.Columns, places), pick(values, places)
	} else if kept := len(values) - summaries(len(values), func(k int) string { return m.Columns[k] }); kept < len(values) {
		s.warnf(0, "the columns from %q on are left out as a summary of the others; name them in --columns if they are data", m.Columns[kept])
		m.Columns, values = m.Columns[:kept], values[:kept]
	}
	if len(s.rows)*len(values) > input.MaxFile/8 {
		return Matrix{}, input.Errorf(s.File, 0, "%d rows of %d values are over the limit of %d MB", len(s.rows), len(values), input.MaxFile>>20)
	}
	return m, s.fill(&m, labels, values)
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

// sortColumns returns the places of the label columns and of the values.
func (s *sheet) sortColumns() (labels, values []int) {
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
		}
	}
	return labels, values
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

func (s *sheet) fill(m *Matrix, labels, values []int) (err error) {
	m.Rows, m.Values = make([]Row, len(s.rows)), mat.NewDense(len(s.rows), len(values), nil)
	for i, row := range s.rows {
		if len(row.Cells) > s.width {
			return input.Errorf(s.File, row.Line, "this row has %d cells, and the table has %d columns; quote a name that holds the delimiter, or add the missing heading", len(row.Cells), s.width)
		}
		if m.Rows[i].Line = row.Line; labels == nil {
			m.Rows[i].Labels = []string{strconv.Itoa(i + 1)}
		}
		for _, j := range labels {
			m.Rows[i].Labels = append(m.Rows[i].Labels, strings.Clone(row.Cell(j)))
		}
		numbers := m.Values.RawRowView(i)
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
