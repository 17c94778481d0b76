// Package table reads delimited text as people and spreadsheets save it: with
// tabs, semicolons, commas or spaces, and either decimal mark. It reads the
// sheets of xlsx workbooks as such text.
package table

import (
	"encoding/csv"
	"strings"
)

// Row is one line that is not blank.
type Row struct {
	Line  int      // counted from 1
	Cells []string // trimmed, without the empty ones at the end
}

// Cell returns cell i, or "" if the row has none.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// Text returns the cells joined by spaces.
func (r Row) Text() string { return strings.Join(r.Cells, " ") }

// Table is a file split into cells.
type Table struct {
	File  string
	Sheet string // empty unless the table is from a workbook
	Rows  []Row
	// Delimiter is a space when cells are split at any run of white space.
	Delimiter rune
	marks     marks
}

// Parse splits text at the delimiter that yields the most numbers.
func Parse(text, file string) *Table {
	lines := strings.Split(text, "\n")
	t := &Table{File: file, Delimiter: chooseDelimiter(lines)}
	t.Rows = make([]Row, 0, len(lines))
	for i, line := range lines {
		if cells := split(line, t.Delimiter); len(cells) > 0 {
			t.Rows = append(t.Rows, Row{i + 1, cells})
		}
	}
	t.marks = findMarks(t.Rows)
	return t
}

// chooseDelimiter scores lines spread over the file. A wrong delimiter glues
// numbers into cells that are not numbers, which count against it.
func chooseDelimiter(lines []string) rune {
	const sampled = 64
	best, bestScore := '\t', 0
	for _, delimiter := range "\t;,| " {
		score := 0
		for i := 0; i < len(lines); i += 1 + len(lines)/sampled {
			if delimiter != ' ' && !strings.ContainsRune(lines[i], delimiter) {
				continue
			}
			cells := split(lines[i], delimiter)
			numbers, glued := 0, 0
			for _, cell := range cells {
				if IsNumber(cell) {
					numbers++
				} else if cell != "" && strings.Trim(cell, "0123456789.,;|+-eE \t") == "" {
					glued++
				}
			}
			if len(cells) > 1 && numbers > glued {
				score += numbers - glued
			}
		}
		// Spaces also split titles and "1 234", so they must win clearly.
		if score > bestScore && (delimiter != ' ' || score > 2*bestScore) {
			best, bestScore = delimiter, score
		}
	}
	return best
}

func split(line string, delimiter rune) []string {
	var cells []string
	switch {
	case strings.Contains(line, `"`):
		if delimiter == ' ' {
			line = strings.Join(strings.Fields(line), " ")
		}
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, true, delimiter != '\t'
		cells, _ = reader.Read() // with lazy quotes, one line cannot be malformed
	case delimiter == ' ':
		cells = strings.Fields(line)
	default:
		cells = strings.Split(line, string(delimiter))
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
