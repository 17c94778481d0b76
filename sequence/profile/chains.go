package profile

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// ReadChains reads labelled chains with their profiles. Each record is that of
// a 3line file, followed by one line per residue of 20 whole percentages in the
// order of protein.AminoAcids. A record without such lines has a nil Profile,
// so a plain 3line file reads too.
func ReadChains(r io.Reader, file string) ([]protein.Chain, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	type record struct {
		line    int
		profile protein.Profile
	}
	var records []record
	var threeLine strings.Builder // with the percentages blanked, to keep line numbers
	order, _ := parseOrder(strings.Split(protein.AminoAcids, ""))
	var cells []string
	number := 0
	for line := range strings.Lines(text) {
		number++
		switch trimmed := strings.TrimSpace(line); {
		case strings.HasPrefix(trimmed, ">"):
			records = append(records, record{line: number})
		case len(records) > 0 && trimmed != "" && '0' <= trimmed[0] && trimmed[0] <= '9':
			if cells = slices.AppendSeq(cells[:0], strings.FieldsSeq(trimmed)); len(cells) != aminoAcids {
				return nil, input.Errorf(file, number, "the row has %d numbers; want the percentages of %s", len(cells), protein.AminoAcids)
			}
			row, err := order.parse(cells, percentage)
			if err != nil {
				return nil, &input.ParseError{File: file, Line: number, Err: err}
			}
			last := &records[len(records)-1]
			last.profile, line = append(last.profile, row), "\n"
		}
		threeLine.WriteString(line)
	}
	chains, err := protein.ReadChains(strings.NewReader(threeLine.String()), file)
	if err != nil {
		return nil, err
	}
	if len(chains) != len(records) {
		return nil, input.Errorf(file, 0, "a >name line starts with an invisible character; remove it")
	}
	for i, rec := range records {
		if err := attach(&chains[i], rec.profile); err != nil {
			return nil, &input.ParseError{File: file, Line: rec.line, Err: &protein.RecordError{ID: chains[i].ID, Err: err}}
		}
	}
	return chains, nil
}

func attach(chain *protein.Chain, percentages protein.Profile) error {
	if percentages != nil && len(percentages) != len(chain.Residues) {
		return fmt.Errorf("it has %d residues and %d rows of percentages", len(chain.Residues), len(percentages))
	}
	chain.Profile = slices.Clone(percentages) // without the spare capacity
	for i := range chain.Profile {
		normalise(&chain.Profile[i], chain.Residues[i])
	}
	return nil
}
