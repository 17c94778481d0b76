package report

import (
	"fmt"
	"strconv"
	"strings"

	"pleat/internal/analysis"
	"pleat/sequence/dssp"
	"pleat/sequence/protein"
)

// DSSP is the classic layout of mkdssp.
const DSSP Format = "dssp"

// AssignmentStyle is how the states of structures are written.
type AssignmentStyle struct {
	Format Format
	// FractionsOnly leaves out the residues.
	FractionsOnly bool
	// MinConfidence is the pLDDT below which ThreeLine masks a residue.
	MinConfidence float64
}

// Frame returns what surrounds the records of Append.
func (s AssignmentStyle) Frame() Frame {
	switch {
	case s.Format == JSON:
		return jsonArray
	case s.Format == Text:
		return Frame{Separator: "\n"}
	case s.Format == TSV && s.FractionsOnly:
		return Frame{Head: "structure\tchain\tclass\tfraction\n"}
	case s.Format == TSV:
		return Frame{Head: "id\tposition\tresidue\tstate\tchain\tnumber\tphi\tpsi\taccessibility\tplddt\n"}
	}
	return Frame{}
}

// Append appends one structure.
func (s AssignmentStyle) Append(dst []byte, a analysis.Assigned) ([]byte, error) {
	switch {
	case s.Format == DSSP:
		return a.AppendClassic(dst)
	case s.Format == ThreeLine:
		for _, c := range a.Chains {
			dst = fmt.Appendf(dst, ">%s states=8\n%s\n%s\n", Printable(c.ID), c.Residues, analysis.MaskWhere(c.States, analysis.Unsure(c, s.MinConfidence)))
		}
	case s.Format == JSON:
		dst = appendJSON(append(dst, jsonArray.Separator...), s.assignmentJSON(a))
	case s.Format == TSV && s.FractionsOnly:
		for _, part := range assignedParts(a) {
			for _, class := range protein.Classes {
				dst = fmt.Appendf(dst, "%s\t%s\t%v\t%.4f\n", Cell(a.Name()), Cell(part.chain), class, part.composition.Of(class))
			}
		}
	case s.Format == TSV:
		return appendAssignedResidues(dst, a)
	default:
		dst = fmt.Appendf(dst, "\n%s\n\n%v", Printable(describeStructure(a)), AssignedFractions(a))
		if !s.FractionsOnly {
			for _, c := range a.Chains {
				dst = appendAssignedBlocks(dst, c)
			}
		}
	}
	return dst, nil
}

// describeStructure names the file, and says which model it is and what kind.
func describeStructure(a analysis.Assigned) string {
	s, text := a.Structure, a.Name()
	if s.Models > 1 {
		text += fmt.Sprintf(", model %d of %d", s.Model, s.Models)
	}
	if s.Predicted {
		text += ", a prediction (its B-factors are read as pLDDT)"
	}
	return text
}

// assignedPart is a chain, or all of them.
type assignedPart struct {
	chain              string
	residues, resolved int
	composition        protein.Composition
}

// assignedParts lists the whole and then each chain.
func assignedParts(a analysis.Assigned) []assignedPart {
	parts := []assignedPart{{chain: "all", composition: a.Composition()}}
	for _, c := range a.Chains {
		parts = append(parts, assignedPart{c.AuthorID, len(c.Residues), c.Resolved(), c.States.Composition()})
		parts[0].residues += len(c.Residues)
		parts[0].resolved += c.Resolved()
	}
	return parts
}

// AssignedFractions has a row for each chain, after one for all if there are several.
func AssignedFractions(a analysis.Assigned) Table {
	t := Table{Header: []string{"chain", "residues", "resolved"}}
	for _, class := range protein.Classes {
		t.Header = append(t.Header, class.String())
	}
	parts := assignedParts(a)
	if len(a.Chains) == 1 {
		parts = parts[1:]
	}
	for _, part := range parts {
		row := []string{part.chain, strconv.Itoa(part.residues), strconv.Itoa(part.resolved)}
		for _, class := range protein.Classes {
			row = append(row, Fixed(part.composition.Of(class), 2))
		}
		t.Add(row...)
	}
	return t
}

func appendAssignedBlocks(dst []byte, c dssp.Chain) []byte {
	const blockLength = 60
	dst = fmt.Appendf(dst, "\n%s\n", Printable(c.ID))
	for from := 0; from < len(c.Residues); from += blockLength {
		to := min(from+blockLength, len(c.Residues))
		dst = fmt.Appendf(dst, "%6d  %s\n state  %s\n", from+1, c.Residues[from:to], c.Nine[from:to])
		if c.Confidence != nil {
			dst = append(dst, " pLDDT  "...)
			for _, confidence := range c.Confidence[from:to] {
				dst = append(dst, '0'+byte(min(9, confidence/10)))
			}
			dst = append(dst, '\n')
		}
	}
	return dst
}

func appendAssignedResidues(dst []byte, a analysis.Assigned) ([]byte, error) {
	areas, err := a.Accessibility()
	if err != nil {
		return nil, err
	}
	angle := func(value float64) string {
		if value == dssp.Undefined {
			return missing
		}
		return Fixed(value, 1)
	}
	for _, c := range a.Chains {
		id, chain, next := Cell(c.ID), Cell(c.AuthorID), c.First
		for i := range len(c.Residues) {
			cells := []string{missing, missing, missing, missing, missing}
			if c.States[i] != protein.Masked {
				r := &a.Residues[next]
				cells[0], cells[1], cells[2], cells[3] = Cell(r.Label()), angle(r.Phi), angle(r.Psi), Fixed(areas[next], 1)
				if next++; c.Confidence != nil {
					cells[4] = Fixed(c.Confidence[i], 1)
				}
			}
			dst = fmt.Appendf(dst, "%s\t%d\t%c\t%c\t%s\t%s\n", id, i+1, c.Residues[i], c.Nine[i], chain, strings.Join(cells, "\t"))
		}
	}
	return dst, nil
}

func (s AssignmentStyle) assignmentJSON(a analysis.Assigned) any {
	fractions := func(c protein.Composition) map[protein.Class]float64 {
		byClass := map[protein.Class]float64{}
		for _, class := range protein.Classes {
			byClass[class] = c.Of(class)
		}
		return byClass
	}
	type chain struct {
		ID         string                    `json:"id"`
		Chain      string                    `json:"chain"`
		Fractions  map[protein.Class]float64 `json:"fractions"`
		Sequence   protein.Residues          `json:"sequence,omitempty"`
		States     string                    `json:"states,omitempty"`
		Confidence []float64                 `json:"plddt,omitempty"`
	}
	chains := make([]chain, len(a.Chains))
	for i, c := range a.Chains {
		if chains[i] = (chain{ID: c.ID, Chain: c.AuthorID, Fractions: fractions(c.States.Composition())}); !s.FractionsOnly {
			chains[i].Sequence, chains[i].States, chains[i].Confidence = c.Residues, c.Nine, c.Confidence
		}
	}
	return struct {
		Name      string                    `json:"structure"`
		File      string                    `json:"file"`
		Model     int                       `json:"model"`
		Models    int                       `json:"models"`
		Predicted bool                      `json:"predicted"`
		Fractions map[protein.Class]float64 `json:"fractions"`
		Chains    []chain                   `json:"chains"`
	}{a.Name(), a.Structure.File, a.Structure.Model, a.Structure.Models, a.Structure.Predicted, fractions(a.Composition()), chains}
}
