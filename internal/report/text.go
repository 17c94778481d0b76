// Package report turns the results of analyses into tables, machine-readable
// formats, figures and the HTML report. It computes nothing.
package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Format is a form of output.
type Format string

// The formats that every command has, and the one for reports.
const (
	Text Format = "table"
	TSV  Format = "tsv"
	JSON Format = "json"
	HTML Format = "html"
)

// Table is a heading and rows of text.
type Table struct {
	Header []string
	Rows   [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// WriteTSV writes one header line and the rows.
func (t Table) WriteTSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, row := range t.lines() {
		for i, cell := range row {
			if i > 0 {
				out.WriteByte('\t')
			}
			out.WriteString(Cell(cell))
		}
		out.WriteByte('\n')
	}
	return out.Flush()
}

func (t Table) lines() [][]string {
	if t.Header == nil {
		return t.Rows
	}
	return append([][]string{t.Header}, t.Rows...)
}

// String aligns the columns for people: numbers to the right, text to the left.
func (t Table) String() string {
	var widths []int
	var text []bool
	for r, row := range t.lines() {
		for i, cell := range row {
			if i == len(widths) {
				widths, text = append(widths, 0), append(text, false)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
			if r > 0 || t.Header == nil {
				text[i] = text[i] || cell != "" && cell != missing && !isNumber(strings.TrimSuffix(cell, "%"))
			}
		}
	}
	var b strings.Builder
	var line []byte
	for _, row := range t.lines() {
		line = line[:0]
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell))
			if text[i] {
				line = append(append(line, Printable(cell)...), padding...)
			} else {
				line = append(append(line, padding...), Printable(cell)...)
			}
			line = append(line, "  "...)
		}
		b.Write(append(bytes.TrimRight(line, " "), '\n'))
	}
	return b.String()
}

// Printable keeps a name from a user's file on one line, in valid UTF-8, and
// free of terminal escapes.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text)
}

// Cell returns text as a TSV cell that a spreadsheet will not run as a formula,
// or take for the start of a quotation.
func Cell(text string) string {
	if text != "" && strings.IndexByte(`=+-@"`, text[0]) >= 0 && !isNumber(text) && text != "-" {
		text = "'" + text
	}
	return Printable(text)
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// missing stands for a figure with nothing to count, as R and pandas read it.
const missing = "NA"

// Fixed formats a number to the given decimals, and NaN as NA.
func Fixed(value float64, decimals int) string {
	if math.IsNaN(value) {
		return missing
	}
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Significant formats a number to the given significant digits.
func Significant(value float64, digits int) string {
	return strconv.FormatFloat(value, 'g', digits, 64)
}

// Number is a figure that is null in JSON when there is nothing to count.
type Number float64

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// WriteJSON writes value, indented.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// WriteSections writes the parts that are not empty, with a blank line between them.
func WriteSections(w io.Writer, sections ...string) error {
	var parts []string
	for _, section := range sections {
		if section != "" {
			parts = append(parts, strings.TrimRight(section, "\n")+"\n")
		}
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

// plural returns a count and its noun.
func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

// Write writes the table as text, as TSV, or as JSON with an object for each row.
func (t Table) Write(w io.Writer, format Format) error {
	switch format {
	case TSV:
		return t.WriteTSV(w)
	case JSON:
		objects := make([]map[string]string, len(t.Rows))
		for i, row := range t.Rows {
			objects[i] = map[string]string{}
			for k, cell := range row {
				objects[i][t.Header[k]] = cell
			}
		}
		return WriteJSON(w, objects)
	}
	return WriteSections(w, t.String())
}
