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
)

// ReadVocabulary reads either of two forms. A list has a word and its residues on
// each line, with a residue repeated for each copy that it holds. A matrix has
// the words as headings, and a row of counts for each residue.
func ReadVocabulary(r io.Reader, file string) (Vocabulary, error) {
	v := Vocabulary{Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))}
	text, err := input.ReadText(r, file, 1<<20)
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
	split := func(line string) []string {
		return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\u00a0,;:=|\"", r) })
	}
	columns := func(line string) (word, residues int) {
		cells := split(strings.ToLower(line))
		return slices.Index(cells, "word"), slices.Index(cells, "residues")
	}
	lines := strings.Split(text, "\n")
	heading := slices.IndexFunc(lines, func(line string) bool {
		word, residues := columns(line)
		return word >= 0 && residues >= 0 && !strings.HasPrefix(line, "#")
	})
	for i := heading + 1; i < len(lines); i++ {
		cells := split(lines[i])
		if len(cells) == 0 || cells[0][0] == '#' {
			continue
		}
		word, residues := cells[0], strings.Join(cells[1:], "")
		if heading >= 0 && len(cells) == len(split(lines[heading])) {
			w, r := columns(lines[heading])
			word, residues = cells[w], cells[r]
		}
		if err := v.addWord(word, cmp.Or(residues, word)); err != nil { // residues alone name their own word
			return &input.ParseError{File: file, Line: i + 1, Err: err}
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
