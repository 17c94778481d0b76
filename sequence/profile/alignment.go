package profile

import (
	"fmt"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

const gap = '-'

// row is one aligned sequence: letters, in the file's case, and gaps.
type row struct {
	name    string
	line    int
	letters []byte
}

// extend adds a piece of the row. Numbering and spaces carry no column.
func (r *row) extend(piece string) error {
	for _, c := range piece {
		switch {
		case 'A' <= c && c <= 'Z', 'a' <= c && c <= 'z', c == gap, c == '.', c == '*':
			r.letters = append(r.letters, byte(c))
		case c == '~':
			r.letters = append(r.letters, gap)
		case '0' <= c && c <= '9', c == ' ', c == '\t', c == '\u00a0':
		default:
			return fmt.Errorf("%q in row %q is neither a residue nor a gap", c, r.name)
		}
	}
	return nil
}

func (r *row) residues() protein.Residues {
	residues := make([]byte, 0, len(r.letters))
	for _, letter := range r.letters {
		if letter != gap {
			residues = append(residues, letter)
		}
	}
	return protein.Residues(residues)
}

// alignment holds rows of equal length, in upper case, with one kind of gap.
type alignment []*row

func newAlignment(rows []*row, file, remedy string) (alignment, error) {
	if len(rows) == 0 {
		return nil, input.Errorf(file, 0, "the alignment has no sequence")
	}
	for _, r := range rows {
		if first := rows[0]; len(r.letters) != len(first.letters) {
			return nil, input.Errorf(file, r.line, "row %q has %d columns and %q has %d; %s", r.name, len(r.letters), first.name, len(first.letters), remedy)
		}
		for i, letter := range r.letters {
			switch {
			case letter == '.', letter == '*':
				r.letters[i] = gap
			case letter >= 'a':
				r.letters[i] = letter - 'a' + 'A'
			}
		}
	}
	if n := len(rows[0].residues()); n == 0 || n > protein.MaxResidues {
		return nil, input.Errorf(file, rows[0].line, "row %q has %d residues; want 1 to %d", rows[0].name, n, protein.MaxResidues)
	}
	return rows, nil
}

// profile counts the columns in which query has a residue. Sequences have the
// position-based weights of Henikoff and Henikoff (1994), so that many near
// copies count little more than one. A weight is the mean over the sequence's
// own residues, not their sum, so a fragment is not penalised where it is present.
func (a alignment) profile(query *row) protein.Profile {
	var columns []int
	for column, letter := range query.letters {
		if letter != gap {
			columns = append(columns, column)
		}
	}
	// The last of each column's cells is for gaps and unknown residues.
	const cells = protein.Unknown + 1
	counts := make([][cells]int32, len(columns))
	for _, r := range a {
		for i, column := range columns {
			counts[i][protein.Index(r.letters[column])]++
		}
	}
	shares := make([][cells]float32, len(columns))
	for i := range counts {
		kinds := int32(0)
		for _, count := range counts[i][:protein.Unknown] {
			kinds += min(count, 1)
		}
		for k, count := range counts[i][:protein.Unknown] {
			shares[i][k] = 1 / float32(max(1, kinds*count))
		}
	}
	sums, codes := make([][cells]float32, len(columns)), make([]uint8, len(columns))
	for _, r := range a {
		weight, residues := float32(0), 0
		for i, column := range columns {
			k := protein.Index(r.letters[column])
			codes[i], weight, residues = uint8(k), weight+shares[i][k], residues+min(1, protein.Unknown-k)
		}
		weight /= float32(max(1, residues))
		for i, k := range codes {
			sums[i][k] += weight
		}
	}
	profile := make(protein.Profile, len(columns))
	for i := range profile {
		profile[i] = protein.Frequencies(sums[i][:])
	}
	profile.Normalise(query.residues())
	return profile
}
