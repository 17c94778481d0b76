package profile

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// parseHHM reads the emissions of an HH-suite profile. After the HMM line each
// residue has a line of emissions, which starts with a letter, and one of transitions.
func parseHHM(text, name string) (protein.Sequence, error) {
	var t table
	var order columnOrder
	id, inTable := "", false
	for number, line := range lines(text) {
		cells := strings.Fields(line)
		switch {
		case inTable && line == "//" && len(t.residues) == 0:
			return protein.Sequence{}, &input.ParseError{File: name, Line: number, Err: errNoRows}
		case inTable && line == "//":
			return t.sequence(id), nil
		case inTable && len(cells[0]) == 1 && unicode.IsLetter(rune(line[0])):
			if err := addHHMRow(&t, &order, cells); err != nil {
				return protein.Sequence{}, &input.ParseError{File: name, Line: number, Err: err}
			}
		case !inTable && strings.EqualFold(cells[0], "HMM"):
			order, inTable = parseOrder(cells[1:])
		case strings.EqualFold(cells[0], "NAME") && len(cells) > 1 && id == "":
			id = cells[1]
		}
	}
	return protein.Sequence{}, &input.ParseError{File: name, Err: errUnfinished}
}

var errUnfinished = errors.New("the file ends before its closing //; it was cut short, so make or copy it again")

func addHHMRow(t *table, order *columnOrder, cells []string) error {
	if len(cells) != 2+aminoAcids && len(cells) != 3+aminoAcids {
		return fmt.Errorf("the row has %d fields; want a residue, its position, 20 emissions and a column", len(cells))
	}
	row, err := order.parse(cells[2:], emission)
	if err != nil {
		return err
	}
	return t.add(cells[1], cells[0], row)
}

// emission reads -1000 log2 p, or * for zero.
func emission(cell string) (float32, error) {
	if cell == "*" {
		return 0, nil
	}
	millibits, err := strconv.ParseUint(cell, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%q is not an emission; want a whole number or *", cell)
	}
	return float32(math.Exp2(-float64(millibits) / 1000)), nil
}
