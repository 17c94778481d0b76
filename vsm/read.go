package vsm

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"pleat/internal/input"
	"pleat/internal/table"
	"pleat/sequence/protein"
	"pleat/vsm/internal/headed"
)

// ReadVocabulary reads either of two forms. A list has a word and its residues on
// each line, with a residue repeated for each copy that it holds. A matrix has
// the words as headings, and a row of counts for each residue.
func ReadVocabulary(r io.Reader, file string) (Vocabulary, error) {
	v := Vocabulary{Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))}
	text, err := headed.ReadText(r, file, 1<<20)
	if err != nil {
		return v, err
	}
	t := table.Parse(text, file)
	if first := slices.IndexFunc(t.Rows, func(row table.Row) bool { return len(row.Cell(0)) == 1 && table.IsNumber(row.Cell(1)) }); first > 0 {
		err = v.readMatrix(t, t.Rows[first-1], t.Rows[first:])
	} else {
		err = v.readList(text, file)
	}
	if err != nil {
		return v, err
	}
	if err := v.Check(); err != nil {
		return v, &input.ParseError{File: file, Err: err}
	}
	return v, nil
}

func (v *Vocabulary) readList(text, file string) error {
	fields := func(line string) []string {
		return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\u00a0,;:=|\"", r) })
	}
	headings, rows := headed.Split(text, func(h headed.Headings) bool { return h.Find("word") >= 0 && h.Find("residues") >= 0 })
	for i, row := range rows {
		rows[i].Cells = append([]string{row.Cell(headings.Find("word"))}, fields(row.Cell(headings.Find("residues")))...)
	}
	if headings == nil {
		for i, line := range strings.Split(text, "\n") {
			if cells := fields(line); len(cells) > 0 && cells[0][0] != '#' {
				rows = append(rows, table.Row{Line: i + 1, Cells: cells})
			}
		}
	}
	for _, row := range rows {
		word, residues := row.Cells[0], strings.Join(row.Cells[1:], "")
		if word == "" {
			return input.Errorf(file, row.Line, "the word is missing; fill it in or delete the row")
		} else if headings == nil {
			residues = cmp.Or(residues, word) // residues alone name their own word
		}
		if err := v.addWord(word, residues); err != nil {
			return &input.ParseError{File: file, Line: row.Line, Err: err}
		}
	}
	return nil
}

func (v *Vocabulary) readMatrix(t *table.Table, heading table.Row, rows []table.Row) (err error) {
	words := heading.Cells
	if len(words) >= len(rows[0].Cells) {
		words = words[1:]
	}
	for _, word := range words {
		if err := v.addWord(word, ""); err != nil {
			return &input.ParseError{File: t.File, Line: heading.Line, Err: err}
		}
	}
	for _, row := range rows {
		k := strings.Index(protein.AminoAcids, strings.ToUpper(row.Cell(0)))
		if len(row.Cell(0)) != 1 || k < 0 || len(row.Cells) != 1+len(words) {
			return input.Errorf(t.File, row.Line, "want one of the 20 residues and a count for each of the %d words", len(words))
		}
		for w := range words {
			if v.Counts[k][w], err = t.Number(row, 1+w); err != nil {
				return err
			}
		}
	}
	return nil
}
