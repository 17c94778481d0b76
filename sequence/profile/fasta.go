package profile

import (
	"bytes"
	"slices"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// annotations are the records that HH-suite puts among an a3m's sequences.
var annotations = []string{"ss_dssp", "sa_dssp", "ss_pred", "ss_conf", "aa_dssp", "aa_pred"}

// parseFASTA reads aligned FASTA, a2m or a3m. Case and gaps matter here, which
// protein.FASTAReader drops. Only in a3m can rows differ in length: its lower
// case letters are insertions, which have no column.
func parseFASTA(text, name string) (alignment, Format, error) {
	var rows []*row
	var current *row
	for number, line := range lines(text) {
		switch {
		case line[0] == '>':
			current = &row{line: number}
			if fields := strings.Fields(line[1:]); len(fields) > 0 {
				current.name = fields[0]
			}
			if slices.Contains(annotations, current.name) {
				current = nil
			} else {
				rows = append(rows, current)
			}
		case current != nil && line[0] != '#' && line[0] != ';' && line != "//":
			if err := current.extend(line); err != nil {
				return nil, "", &input.ParseError{File: name, Line: number, Err: err}
			}
		}
	}
	ragged := func(r *row) bool { return len(r.letters) != len(rows[0].letters) }
	format := AlignedFASTA
	if slices.ContainsFunc(rows, ragged) {
		format = A3M
		for _, r := range rows {
			r.letters = slices.DeleteFunc(bytes.TrimRight(r.letters, "*"), func(c byte) bool { return c >= 'a' || c == '.' })
		}
	}
	a, err := newAlignment(rows, name, "the sequences must be aligned, as aligned FASTA or as a3m with insertions in lower case")
	return a, format, err
}

// recogniseFASTA takes the first records of a file for an alignment if they line
// up and show a gap or an insertion.
func recogniseFASTA(start string) Format {
	const enough = 20 // records
	records := strings.SplitN(start, "\n>", enough+1)
	if len(records) > 2 {
		records = records[:len(records)-1] // it may be cut short
	}
	text := strings.NewReplacer("*", "", "\x00", "").Replace(strings.Join(records, "\n>"))
	rows, format, err := parseFASTA(text, "")
	hasGap := func(r *row) bool { return bytes.IndexByte(r.letters, gap) >= 0 }
	if err != nil || len(rows) < 2 || format != A3M && !slices.ContainsFunc(rows, hasGap) || protein.HasStates(text) {
		return ""
	}
	return format
}
