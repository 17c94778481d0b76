package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
	"pleat/vsm/segments"
)

// SegmentsFrame returns what surrounds the records of AppendSegments.
func SegmentsFrame(format Format, neighbours bool) Frame {
	switch head := "id\tstart\tend\tresidues\tgiven\tmethod\tstate\tp_H\tp_E\tp_C"; {
	case format == JSON:
		return jsonArray
	case format == TSV && neighbours:
		return Frame{Head: head + "\tneighbours\n"}
	case format == TSV:
		return Frame{Head: head + "\n"}
	}
	return Frame{Separator: "\n"}
}

// AppendSegments appends the calls on one chain, with their neighbours if those are wanted.
func AppendSegments(dst []byte, format Format, c analysis.SegmentedChain, neighbours bool) []byte {
	if len(c.Spans) == 0 {
		return dst
	}
	if format == Text {
		return append(dst, segmentsText(c, neighbours)...)
	}
	for i, span := range c.Spans {
		for _, method := range c.Calls {
			call, residues := method.Model[i], c.Residues[span.Start:span.End]
			if !neighbours {
				call.Neighbours = nil
			}
			if format == JSON {
				dst = appendJSON(append(dst, jsonArray.Separator...), segmentJSON(c.ID, span, residues, method.Name, call))
				continue
			}
			dst = fmt.Appendf(dst, "%s\t%d\t%d\t%s\t%s\t%s\t%c", Cell(c.ID), span.Start+1, span.End, residues, givenState(span, missing), method.Name, call.State)
			for _, share := range call.Shares {
				dst = appendProbability(append(dst, '\t'), float32(share))
			}
			if neighbours {
				dst = append(append(dst, '\t'), neighboursCell(call.Neighbours)...)
			}
			dst = append(dst, '\n')
		}
	}
	return dst
}

func givenState(span protein.Segment, none string) string {
	if span.State == protein.Masked {
		return none
	}
	return string(span.State)
}

func spanText(span protein.Segment) string { return fmt.Sprintf("%d-%d", span.Start+1, span.End) }

func neighboursCell(neighbours []segments.Neighbour) string {
	if neighbours == nil {
		return missing
	}
	cells := make([]string, len(neighbours))
	for i, n := range neighbours {
		cells[i] = fmt.Sprintf("%s/%s:%s:%c:%.3f", n.Chain, spanText(n.Segment), n.Residues, n.State, n.Cosine)
	}
	return Cell(strings.Join(cells, " "))
}

type spanJSON struct {
	ID       string           `json:"id"`
	Start    int              `json:"start"`
	End      int              `json:"end"`
	Residues protein.Residues `json:"residues"`
	State    string           `json:"state"`
}

func segmentJSON(id string, span protein.Segment, residues protein.Residues, method string, call segments.Call) any {
	type neighbour struct {
		spanJSON
		Cosine float64 `json:"cosine"`
	}
	var neighbours []neighbour
	for _, n := range call.Neighbours {
		neighbours = append(neighbours, neighbour{spanJSON{n.Chain, n.Start + 1, n.End, n.Residues, string(n.State)}, n.Cosine})
	}
	return struct {
		spanJSON
		Given      string             `json:"given,omitempty"`
		Method     string             `json:"method"`
		Shares     map[string]float64 `json:"probabilities"`
		Neighbours []neighbour        `json:"neighbours,omitempty"`
	}{
		spanJSON{id, span.Start + 1, span.End, residues, string(call.State)}, givenState(span, ""), method,
		map[string]float64{"H": call.Shares[0], "E": call.Shares[1], "C": call.Shares[2]}, neighbours,
	}
}

func segmentsText(c analysis.SegmentedChain, neighbours bool) string {
	shortened := func(residues protein.Residues) string {
		if len(residues) > 40 {
			return string(residues[:37]) + "..."
		}
		return string(residues)
	}
	title, t := fmt.Sprintf("\n%s, %s", Printable(c.ID), plural(len(c.Spans), "segment")), Table{Header: []string{"range", "residues", "given"}}
	for _, method := range c.Calls {
		t.Header = append(t.Header, method.Name)
		matches := 0
		for i, call := range method.Model {
			if call.State == c.Spans[i].State {
				matches++
			}
		}
		if c.Spans[0].State != protein.Masked {
			title += fmt.Sprintf("; %s agrees on %d", method.Name, matches)
		}
	}
	for i, span := range c.Spans {
		row := []string{spanText(span), shortened(c.Residues[span.Start:span.End]), givenState(span, "-")}
		var below [][]string
		for m, method := range c.Calls {
			call := method.Model[i]
			row = append(row, fmt.Sprintf("%c %.2f", call.State, call.Shares[protein.Three.Index(call.State)]))
			for _, n := range call.Neighbours {
				cells := append([]string{"", "  " + shortened(n.Residues), ""}, make([]string, m)...)
				below = append(below, append(cells, fmt.Sprintf("  %c cosine %.3f %s/%s", n.State, n.Cosine, n.Chain, spanText(n.Segment))))
			}
		}
		if t.Add(row...); neighbours {
			t.Rows = append(t.Rows, below...)
		}
	}
	return title + "\n" + t.String()
}

// WriteTypicalWords lists words by their places.
func WriteTypicalWords(w io.Writer, format Format, words []segments.Word) error {
	if format == JSON {
		return WriteJSON(w, append([]segments.Word{}, words...))
	}
	t := Table{Header: []string{"place", "word", "count", "total", "enrichment", "score"}}
	for _, word := range words {
		t.Add(word.Place, word.Text, strconv.Itoa(word.Count), strconv.Itoa(word.Total), Fixed(word.Enrichment, 2), Fixed(word.Score, 1))
	}
	return t.Write(w, format)
}
