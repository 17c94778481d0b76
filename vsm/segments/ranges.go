package segments

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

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
		first, err1 := strconv.Atoi(ends[i])
		last, err2 := strconv.Atoi(ends[i+1])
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

// ReadRanges reads lines that give an id and then ranges, as "p1 5 20" or
// "p1 5-20,31-44". Headings before the first are skipped.
func ReadRanges(r io.Reader, file string) (Ranges, error) {
	text, err := input.ReadText(r, file, 1<<30)
	if err != nil {
		return nil, err
	}
	ranges := Ranges{}
	for i, line := range strings.Split(text, "\n") {
		fields := rangeFields(line)
		if len(fields) == 0 || fields[0][0] == '#' {
			continue
		}
		spans, err := parseSpans(fields[1:])
		if err == nil {
			ranges[fields[0]] = append(ranges[fields[0]], spans...)
		} else if len(ranges) > 0 || len(fields) > 1 && strings.Trim(fields[1], "0123456789-") == "" {
			return nil, &input.ParseError{File: file, Line: i + 1, Err: err}
		}
	}
	if len(ranges) == 0 {
		return nil, input.Errorf(file, 0, "the file holds no ranges; want an id, a first and a last residue on each line")
	}
	return ranges, nil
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
