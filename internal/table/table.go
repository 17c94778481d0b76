// Package table reads delimited text as people and spreadsheets save it: with
// tabs, semicolons, commas or spaces, and either decimal mark. It reads the
// sheets of xlsx workbooks as such text.
package table

import (
	"slices"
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
	return Split(text, file, chooseDelimiter(text, strings.Count(text, "\n")+1))
}

// Split splits text at a known delimiter.
func Split(text, file string, delimiter rune) *Table {
	t := &Table{File: file, Delimiter: delimiter, Rows: make([]Row, 0, strings.Count(text, "\n")+1)}
	var cells []string
	for line := 1; text != ""; {
		var source string
		cells, source = split(cells[:0], text, byte(t.Delimiter))
		if len(cells) > 0 {
			row := Row{line, slices.Clone(cells)}
			t.Rows = append(t.Rows, row)
			t.noteMarks(row, source)
		}
		line, text = line+strings.Count(source, "\n"), text[len(source):]
	}
	t.marks.neither = t.marks == marks{} && holdsWholeNumbers(t.Rows)
	return t
}

// chooseDelimiter scores lines spread over the file. A wrong delimiter glues
// numbers into cells that are not numbers, which count against it.
func chooseDelimiter(text string, lines int) rune {
	const sampled, longest = 64, 4096 // lines, and bytes of each
	sample, stride, i := make([]string, 0, sampled), 1+lines/sampled, 0
	for line := range strings.Lines(text) {
		if i%stride == 0 {
			sample = append(sample, line[:min(len(line), longest)])
		}
		i++
	}
	best, bestScore := '\t', 0
	var cells []string
	for _, delimiter := range "\t;,| " {
		score := 0
		for _, line := range sample {
			if delimiter != ' ' && !strings.ContainsRune(line, delimiter) {
				continue
			}
			cells, _ = split(cells[:0], line, byte(delimiter))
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
