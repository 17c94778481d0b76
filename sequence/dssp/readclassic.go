package dssp

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
	"pleat/sequence/structure"
)

// IsClassic reports whether a file that starts so is in the classic layout.
func IsClassic(head string) bool {
	return strings.Contains(head, classicColumns[:25]) || strings.Contains(strings.ToUpper(head), strings.ToUpper(classicTitle[5:]))
}

// ReadClassic returns the chains of a file in the classic layout, from any
// version of DSSP. The residues that a break skips are X, and masked.
func ReadClassic(r io.Reader, file string) ([]protein.Chain, error) {
	const limit = 64 << 20
	text, err := input.ReadText(r, file, limit)
	if err != nil {
		return nil, err
	}
	var (
		chains                    []classicChain
		number, promised, counted int
		inTable, afterBreak       bool
	)
	for line := range strings.Lines(text) {
		number++
		switch line = strings.TrimSuffix(line, "\n"); {
		case strings.HasPrefix(line, classicColumns[:25]):
			inTable = true
		case strings.Contains(line, "TOTAL NUMBER OF RESIDUES"):
			promised, _ = field(line, 1, 5) // without it, nothing is promised
		case !inTable, strings.TrimSpace(line) == "":
		case strings.HasPrefix(line, classicTitle):
			return nil, input.Errorf(file, number, "a second structure starts here; keep each in its own file")
		case len(line) < 38:
			return nil, input.Errorf(file, number, "the line stops at column %d; the file is cut short or has lost its spacing", len(line))
		case line[13] == '!':
			afterBreak = true
		default:
			id := cmp.Or(strings.TrimSpace(line[11:12]), "A")
			if len(chains) == 0 || chains[len(chains)-1].id != id {
				chains, afterBreak = append(chains, classicChain{id: id}), false
			}
			if err := chains[len(chains)-1].add(line, afterBreak); err != nil {
				return nil, &input.ParseError{File: file, Line: number, Err: err}
			}
			counted, afterBreak = counted+1, false
		}
	}
	switch {
	case counted == 0:
		return nil, input.Errorf(file, 0, "it lists no residues; want the output of `pleat assign --format dssp` or `mkdssp --output-format dssp`")
	case counted < promised:
		return nil, input.Errorf(file, 0, "the file is cut short: it has %d of its %d residues", counted, promised)
	}
	labelled := make([]protein.Chain, len(chains))
	for i, c := range chains {
		name := structure.ChainName(strings.TrimSuffix(strings.TrimSuffix(file, ".gz"), ".dssp"), c.id)
		labelled[i] = protein.Chain{Sequence: protein.Sequence{ID: name, Residues: protein.Residues(c.letters)}, States: protein.States(c.states)}
	}
	return labelled, nil
}

type classicChain struct {
	id              string
	letters, states []byte
	number          int // the author's, of the latest residue
}

func (c *classicChain) add(line string, afterBreak bool) error {
	number, err := field(line, 6, 10)
	letter := line[13]
	if 'a' <= letter && letter <= 'z' {
		letter = 'C' // in a disulphide
	}
	if err != nil || letter < 'A' || letter > 'Z' {
		return fmt.Errorf("want a residue's number and letter in columns 6-14, not %q", line[5:14])
	}
	state, err := protein.ParseStates(line[16:17])
	if err != nil {
		return fmt.Errorf("column 17 holds %q, which is no DSSP state", line[16])
	}
	if afterBreak {
		gap := strings.Repeat("X", max(1, structure.GapLength(c.number, number)))
		c.letters, c.states = append(c.letters, gap...), append(c.states, gap...)
	}
	if c.letters, c.states, c.number = append(c.letters, letter), append(c.states, state...), number; len(c.letters) > protein.MaxResidues {
		return fmt.Errorf("chain %s is longer than the limit of %d residues", c.id, protein.MaxResidues)
	}
	return nil
}

// field reads a number from a line's columns, counted from 1.
func field(line string, first, last int) (int, error) {
	return strconv.Atoi(strings.TrimSpace(line[min(first-1, len(line)):min(last, len(line))]))
}
