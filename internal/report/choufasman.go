package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"pleat/sequence/choufasman"
	"pleat/sequence/protein"
)

var stepsHeader = []string{"step", "structure", "start", "end", "residues", "mean_Pa", "mean_Pb", "mean_Pt", "outcome"}

// ExplanationFrame returns what surrounds the records of AppendExplanation.
func ExplanationFrame(format Format) Frame {
	if format == TSV {
		return Frame{Head: "id\t" + strings.Join(stepsHeader, "\t") + "\n"}
	}
	return PredictionFrame(format, protein.Three)
}

// AppendExplanation appends how Chou and Fasman's rules treated a sequence, as
// a table, TSV or JSON.
func AppendExplanation(dst []byte, format Format, seq protein.Sequence, e choufasman.Explanation) []byte {
	if format == JSON {
		return appendJSON(append(dst, jsonArray.Separator...), struct {
			ID       string           `json:"id"`
			Sequence protein.Residues `json:"sequence"`
			choufasman.Explanation
		}{seq.ID, seq.Residues, e})
	}
	steps := explanationSteps(seq.Residues, e)
	if format == TSV {
		for _, row := range steps.Rows {
			dst = fmt.Appendf(dst, "%s\t%s\n", Cell(seq.ID), strings.Join(row, "\t"))
		}
		return dst
	}
	for _, row := range steps.Rows {
		if residues := row[4]; len(residues) > 20 {
			row[4] = residues[:8] + "..." + residues[len(residues)-8:]
		}
	}
	dst = fmt.Appendf(dst, "\n%s, %s\n", Printable(seq.ID), plural(len(seq.Residues), "residue"))
	dst = append(dst, "H, E: nucleus; h, e: extension; -: grown, then rejected; T: turn\n"...)
	lanes := explanationLanes(len(seq.Residues), e)
	for from := 0; from < len(seq.Residues); from += 60 {
		to := min(from+60, len(seq.Residues))
		dst = fmt.Appendf(dst, "\n%6d  %s\n helix  %s\nstrand  %s\n  turn  %s\nresult  %s\n",
			from+1, seq.Residues[from:to], lanes[0][from:to], lanes[1][from:to], lanes[2][from:to], e.States[from:to])
	}
	return fmt.Appendf(dst, "\n%v", steps)
}

// explanationLanes marks helix candidates, strand candidates and turns.
func explanationLanes(length int, e choufasman.Explanation) (lanes [3][]byte) {
	for i := range lanes {
		lanes[i] = []byte(strings.Repeat(".", length))
	}
	mark := func(lane int, span choufasman.Span, letter byte) {
		for i := span.Start; i < span.End; i++ {
			lanes[lane][i] = letter
		}
	}
	for _, rejected := range []bool{true, false} { // kept ones are drawn on top
		for _, c := range e.Candidates {
			lane := 0
			if c.Structure == choufasman.Strand {
				lane = 1
			}
			if rejected {
				mark(lane, c.Span, '-')
			} else if c.Rejected == "" {
				mark(lane, c.Span, "he"[lane])
				for _, nucleus := range c.Nuclei {
					mark(lane, nucleus, "HE"[lane])
				}
			}
		}
	}
	for _, turn := range e.Turns {
		mark(2, turn.Span, 'T')
	}
	return lanes
}

func explanationSteps(residues protein.Residues, e choufasman.Explanation) Table {
	t := Table{Header: stepsHeader}
	add := func(step, structure string, r choufasman.Region, outcome string) {
		t.Add(step, structure, strconv.Itoa(r.Start+1), strconv.Itoa(r.End), string(residues[r.Start:r.End]), Fixed(r.Helix, 2), Fixed(r.Strand, 2), Fixed(r.Turn, 2), outcome)
	}
	for _, c := range e.Candidates {
		var nuclei []string
		for _, n := range c.Nuclei {
			nuclei = append(nuclei, fmt.Sprintf("%d-%d", n.Start+1, n.End))
		}
		add("extension", string(c.Structure), c.Region, fmt.Sprintf("from nucleus %s; %s", strings.Join(nuclei, ", "), cmp.Or(c.Rejected, "kept")))
	}
	for _, o := range e.Overlaps {
		add("overlap", "both", o.Region, string(o.Winner)+" wins")
	}
	for _, turn := range e.Turns {
		add("turn", "turn", turn.Region, fmt.Sprintf("bend product %.1e; becomes coil", turn.Bend))
	}
	return t
}
