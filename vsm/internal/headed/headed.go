// Package headed reads tables whose columns are known by their headings. Their
// cells may all be text, so it is the headings that show the delimiter.
package headed

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"pleat/internal/input"
	"pleat/internal/table"
)

// Headings are in lower case.
type Headings []string

// Find returns the place of the first of names that is a heading, or else -1.
func (h Headings) Find(names ...string) int {
	for _, name := range names {
		if place := slices.Index(h, name); place >= 0 {
			return place
		}
	}
	return -1
}

// ReadText returns a file's text, or a workbook's first sheet with tabs between its cells.
func ReadText(r io.Reader, file string, limit int64) (string, error) {
	data, err := input.ReadBytes(r, file, limit)
	if err != nil {
		return "", err
	} else if !bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return input.ReadText(bytes.NewReader(data), file, limit)
	}
	sheets, err := table.Read(data, file, limit)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	line := 1
	for _, row := range sheets[0].Rows {
		text.WriteString(strings.Repeat("\n", row.Line-line) + strings.Join(row.Cells, "\t"))
		line = row.Line
	}
	return text.String(), nil
}

// Split finds the first line that accept takes for headings, and returns the rows
// below it, less comments. The headings are nil if there is no such line near the top.
func Split(text string, accept func(Headings) bool) (Headings, []table.Row) {
	const searched = 100 // lines
	number, offset := 0, 0
	for line := range strings.Lines(text) {
		if number, offset = number+1, offset+len(line); number > searched {
			break
		}
		line, commented := strings.CutPrefix(strings.ToLower(line), "#")
		for _, delimiter := range "\t;,| " {
			if commented && delimiter == ' ' { // prose may hold the same words
				continue
			}
			if rows := table.Split(line, "", delimiter).Rows; len(rows) > 0 && accept(rows[0].Cells) {
				return below(rows[0].Cells, table.Split(text[offset:], "", delimiter).Rows, number)
			}
		}
	}
	return nil, nil
}

func below(headings Headings, rows []table.Row, line int) (Headings, []table.Row) {
	rows = slices.DeleteFunc(rows, func(row table.Row) bool { return strings.HasPrefix(row.Cell(0), "#") })
	for i := range rows {
		rows[i].Line += line
	}
	// R writes no heading above the names of the rows. The other cause of a short line
	// is a last column of notes, and those are seldom on every row.
	if len(rows) > 0 && !slices.ContainsFunc(rows, func(row table.Row) bool { return len(row.Cells) != len(headings)+1 }) {
		headings = slices.Insert(headings, 0, "")
	}
	return headings, rows
}
