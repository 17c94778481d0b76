package segments

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pleat/internal/input"
	"pleat/internal/table"
	"pleat/sequence/protein"
	"pleat/vsm/internal/headed"
)

// Ranges holds the spans to call, by sequence id. Those under "" serve every other sequence.
type Ranges map[string][]protein.Segment

func rangeFields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n\u00a0,;\"", r) })
}

// parseSpans reads pairs of positions, counted from 1 with both ends included.
func parseSpans(fields []string) (spans []protein.Segment, err error) {
	ends := strings.Fields(strings.NewReplacer("-", " ", "–", " ", "..", " ").Replace(strings.Join(fields, " ")))
	if len(ends) == 0 || len(ends)%2 != 0 {
		return nil, errors.New("want the first and last residue of each range, such as 5-20")
	}
	for i := 0; i < len(ends); i += 2 {
		first, err1 := strconv.Atoi(strings.TrimSuffix(ends[i], ".0"))
		last, err2 := strconv.Atoi(strings.TrimSuffix(ends[i+1], ".0"))
		if err1 != nil || err2 != nil || first < 1 || last < first {
			return nil, fmt.Errorf("%.20s-%.20s is not a range; want the first and last residue, counted from 1, such as 5-20", ends[i], ends[i+1])
		}
		spans = append(spans, protein.Segment{State: protein.Masked, Start: first - 1, End: last})
	}
	return spans, nil
}

// ParseRanges reads a list such as 5-20,31-44, which serves every sequence.
func ParseRanges(text string) (Ranges, error) {
	spans, err := parseSpans(rangeFields(text))
	return Ranges{"": spans}, err
}

// ReadRanges reads a table with the headings id, start and end, a GFF file, a BED
// file that is named so, or else lines that give an id and then ranges, as
// "p1 5 20", "p1:5-20" or "p1 5-20,31-44".
func ReadRanges(r io.Reader, file string) (Ranges, error) {
	text, err := headed.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	ranges := Ranges{}
	for _, row := range rangeRows(text, file) {
		spans, err := parseSpans(row.Cells[1:])
		if err != nil {
			return nil, &input.ParseError{File: file, Line: row.Line, Err: err}
		}
		id := strings.TrimPrefix(row.Cells[0], ">")
		ranges[id] = append(ranges[id], spans...)
	}
	if len(ranges) == 0 {
		return nil, input.Errorf(file, 0, "the file holds no ranges; want an id, a first and a last residue on each line")
	}
	return ranges, nil
}

// rangeRows returns rows of an id and the positions that go with it.
func rangeRows(text, file string) []table.Row {
	locate := func(h headed.Headings) (id, start, end int) {
		id = h.Find("id", "protein", "accession", "entry", "seqid", "protein_id", "sequence_id", "name")
		if id < 0 {
			id = slices.IndexFunc(h, func(heading string) bool { return heading != "" })
		}
		return id, h.Find("start", "from", "begin", "first"), h.Find("end", "to", "stop", "last")
	}
	headings, rows := headed.Split(text, func(h headed.Headings) bool {
		_, start, end := locate(h)
		return start >= 0 && end >= 0
	})
	if headings == nil {
		return unheadedRows(text, strings.HasPrefix(text, "##gff-version"), strings.HasSuffix(strings.TrimSuffix(strings.ToLower(file), ".gz"), ".bed"))
	}
	id, start, end := locate(headings)
	if id == start || id == end {
		id = -1 // the ranges serve every sequence
	}
	for i, row := range rows {
		rows[i].Cells = []string{row.Cell(id), row.Cell(start), row.Cell(end)}
		if row.Cell(id) == "" && i > 0 { // a spreadsheet may give an id once, for a run of rows
			rows[i].Cells[0] = rows[i-1].Cells[0]
		}
	}
	return rows
}

func unheadedRows(text string, gff, bed bool) (rows []table.Row) {
	isRanges := func(field string) bool { return strings.Trim(field, "0123456789-–.") == "" }
	text, _, _ = strings.Cut(text, "\n##FASTA")
	for i, line := range strings.Split(text, "\n") {
		row := table.Row{Line: i + 1, Cells: rangeFields(line)}
		if len(row.Cells) == 0 || row.Cells[0][0] == '#' || rows == nil && !strings.ContainsFunc(line, unicode.IsDigit) || bed && row.Cells[0] == "track" {
			continue
		}
		first := row.Cells[0]
		switch colon := strings.LastIndexByte(first, ':'); {
		case gff:
			row.Cells = strings.Split(line, "\t")
			row.Cells = []string{first, row.Cell(3), row.Cell(4)}
		case bed: // it counts from 0, and leaves out the end
			start := row.Cell(1)
			if n, err := strconv.Atoi(start); err == nil {
				start = strconv.Itoa(n + 1)
			}
			row.Cells = []string{first, start, row.Cell(2)}
		case isRanges(first) && strings.ContainsAny(first, "-–"):
			row.Cells = slices.Insert(row.Cells, 0, "")
		case colon > 0 && len(row.Cells) == 1:
			row.Cells = []string{first[:colon], first[colon+1:]}
		case len(row.Cells) > 2 && !strings.ContainsFunc(row.Cells[len(row.Cells)-1], unicode.IsDigit):
			row.Cells = row.Cells[:len(row.Cells)-1] // a state
		}
		rows = append(rows, row)
	}
	return rows
}

// Of returns a sequence's spans, whose states are Masked.
func (r Ranges) Of(seq protein.Sequence) ([]protein.Segment, error) {
	spans, listed := r[seq.ID]
	if !listed {
		spans = r[""]
	}
	for _, span := range spans {
		if span.End > len(seq.Residues) {
			return nil, fmt.Errorf("the range %d-%d runs past its %d residues", span.Start+1, span.End, len(seq.Residues))
		}
	}
	return spans, nil
}
