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
	"pleat/sequence/protein"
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

// ReadRanges reads a table with the headings id, start and end, or else lines
// that give an id and then ranges, as "p1 5 20" or "p1 5-20,31-44".
func ReadRanges(r io.Reader, file string) (Ranges, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(text, "\n")
	heading := slices.IndexFunc(lines, func(line string) bool { return rangeColumns(line) != nil })
	var columns []int
	if heading >= 0 {
		columns = rangeColumns(lines[heading])
	}
	ranges := Ranges{}
	for i := heading + 1; i < len(lines); i++ {
		fields := rangeFields(lines[i])
		if len(fields) == 0 || fields[0][0] == '#' || len(ranges) == 0 && !strings.ContainsFunc(lines[i], unicode.IsDigit) {
			continue
		}
		if columns != nil && len(fields) > slices.Max(columns) {
			fields = []string{fields[columns[0]], fields[columns[1]], fields[columns[2]]}
		}
		spans, err := parseSpans(fields[1:])
		if err != nil {
			return nil, &input.ParseError{File: file, Line: i + 1, Err: err}
		}
		ranges[fields[0]] = append(ranges[fields[0]], spans...)
	}
	if len(ranges) == 0 {
		return nil, input.Errorf(file, 0, "the file holds no ranges; want an id, a first and a last residue on each line")
	}
	return ranges, nil
}

// rangeColumns returns the places of id, start and end in a line of headings, and nil for any other line.
func rangeColumns(line string) []int {
	fields := rangeFields(strings.ToLower(line))
	columns := []int{max(0, slices.Index(fields, "id")), slices.Index(fields, "start"), slices.Index(fields, "end")}
	if slices.Min(columns) < 0 {
		return nil
	}
	return columns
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
