package hmm

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"pleat/sequence/protein"
)

// Unlabelled stands for a residue whose label is not known.
const Unlabelled = '?'

// Relabel returns labels in the model's own letters. A letter that it has only in
// the other case is changed, and X is Unlabelled unless it has that. A model of H,
// E and C takes DSSP's eight states, reduced. Any other letter stays as it is.
func (m *Model) Relabel(labels string) string {
	has := func(r rune) bool { return strings.ContainsRune(m.labels, r) }
	if SetOf(m.labels) == SetOf(string(protein.Three)) {
		if states, err := protein.ParseStates(labels); err == nil {
			labels = string(states.Reduce(protein.Standard))
		}
	}
	return strings.Map(func(r rune) rune {
		for _, form := range []rune{r, unicode.ToUpper(r), unicode.ToLower(r)} {
			if has(form) {
				return form
			}
		}
		if unicode.ToUpper(r) == protein.Masked {
			return Unlabelled
		}
		return r
	}, labels)
}

// ReadExamples reads a 3line file, as protein.ReadRecords does. Its labels go through Relabel.
func (m *Model) ReadExamples(r io.Reader, file string) ([]Example, error) {
	check := func(labels string) error {
		for i, label := range m.Relabel(labels) {
			if label != Unlabelled && SetOf(string(label)) == 0 {
				return fmt.Errorf("label %d is %q; want one of %s, or %c for unknown", i+1, label, m.labels, Unlabelled)
			}
		}
		return nil
	}
	return protein.ReadRecords(r, file, check, func(record protein.Record) Example {
		return Example{ID: record.ID, Residues: record.Residues, Labels: m.Relabel(record.Labels)}
	})
}
