package profile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"pleat/sequence/protein"
)

const aminoAcids = len(protein.AminoAcids)

// columnOrder gives the place in protein.AminoAcids of each column of a table.
type columnOrder [aminoAcids]int

// parseOrder reads a heading that names each amino acid once.
func parseOrder(heading []string) (order columnOrder, ok bool) {
	if len(heading) < aminoAcids {
		return order, false
	}
	seen := 0
	for column, letter := range heading[:aminoAcids] {
		if order[column] = strings.Index(protein.AminoAcids, strings.ToUpper(letter)); len(letter) != 1 || order[column] < 0 {
			return order, false
		}
		seen |= 1 << order[column]
	}
	return order, seen == 1<<aminoAcids-1
}

// parse reads the first 20 of cells, each through value.
func (o *columnOrder) parse(cells []string, value func(string) (float32, error)) (row protein.Frequencies, err error) {
	for column, k := range o {
		if row[k], err = value(cells[column]); err != nil {
			return row, err
		}
	}
	return row, nil
}

func percentage(cell string) (float32, error) {
	value, err := strconv.Atoi(cell)
	if err != nil || value < 0 || value > 100 {
		return 0, fmt.Errorf("%q is not a whole percentage from 0 to 100", cell)
	}
	return float32(value), nil
}

// table collects the numbered rows of a PSSM or .hhm.
type table struct {
	residues []byte
	profile  protein.Profile
}

func (t *table) add(position, residue string, row protein.Frequencies) error {
	residue = strings.ToUpper(strings.ReplaceAll(residue, "*", "X"))
	switch {
	case position != strconv.Itoa(len(t.residues)+1):
		return fmt.Errorf("want the row of residue %d, found %q; a row is missing, or the file holds several profiles", len(t.residues)+1, position)
	case len(residue) != 1 || residue[0] < 'A' || residue[0] > 'Z':
		return fmt.Errorf("%q is not a residue in one-letter code", residue)
	case len(t.residues) == protein.MaxResidues:
		return fmt.Errorf("the profile is longer than the limit of %d residues", protein.MaxResidues)
	}
	t.residues, t.profile = append(t.residues, residue[0]), append(t.profile, row)
	return nil
}

var errNoRows = errors.New("the profile has no rows; the program that wrote it may have been stopped")

func (t *table) sequence(id string) protein.Sequence {
	t.profile.Normalise(protein.Residues(t.residues))
	return protein.Sequence{ID: id, Residues: protein.Residues(t.residues), Profile: t.profile}
}
