package profile

import (
	"fmt"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

func isPSSMHeader(line string) bool {
	_, ok := parseOrder(strings.Fields(line))
	return ok
}

// parsePSSM reads the observed percentages of psiblast -out_ascii_pssm. Each
// row has a position, a residue, 20 log odds, 20 percentages and two more numbers.
func parsePSSM(text, name string) (protein.Sequence, error) {
	var t table
	var order columnOrder
	inTable := false
	for number, line := range lines(text) {
		if !inTable {
			order, inTable = parseOrder(strings.Fields(line))
		} else if '0' <= line[0] && line[0] <= '9' {
			if err := addPSSMRow(&t, &order, line); err != nil {
				return protein.Sequence{}, &input.ParseError{File: name, Line: number, Err: err}
			}
		}
	}
	if len(t.residues) == 0 {
		return protein.Sequence{}, &input.ParseError{File: name, Err: errNoRows}
	}
	return t.sequence(""), nil
}

func addPSSMRow(t *table, order *columnOrder, line string) error {
	// In older versions a log odds of -10 touches its neighbour.
	cells := strings.Fields(strings.ReplaceAll(line, "-", " -"))
	const percentagesStart = 2 + aminoAcids
	if numbers := len(cells) - 2; numbers != 2*aminoAcids && numbers != 2*aminoAcids+2 {
		return fmt.Errorf("the row has %d numbers, where PSI-BLAST writes 20 log odds, 20 percentages and 2 more; give the whole output of psiblast -out_ascii_pssm, or the alignment", max(numbers, 0))
	}
	row, err := order.parse(cells[percentagesStart:], percentage)
	if err != nil {
		return err
	}
	return t.add(cells[0], cells[1], row)
}
