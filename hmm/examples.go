package hmm

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"pleat/internal/input"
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

// ErrNoLabels is wrapped by the error for a record that seems to be plain FASTA.
var ErrNoLabels = errors.New("want the sequence and then its labels")

// ReadExamples reads a 3line file of any labels, which go through Relabel: for
// each sequence a >name line, the residues and the labels. Both may be wrapped,
// the residues first; or, as in TMHMM's files, each line of labels starts with #.
func (m *Model) ReadExamples(r io.Reader, file string) ([]Example, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	type record struct {
		line int
		id   string
		body []string
	}
	var records []record
	for i, line := range strings.Split(text, "\n") {
		words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		switch last := len(records) - 1; {
		case len(words) == 0 || words[0][0] == ';' || words[0][0] == '#' && last < 0:
		case words[0][0] == '>':
			id := cmp.Or(words[0][1:], strings.Join(words[1:min(2, len(words))], ""), fmt.Sprint("sequence", last+2))
			records = append(records, record{line: i + 1, id: id})
		case last < 0:
			return nil, input.Errorf(file, i+1, "want a >name line, then the sequence, then a label for each residue")
		default:
			records[last].body = append(records[last].body, strings.Join(words, ""))
		}
	}
	if records == nil {
		return nil, input.Errorf(file, 0, "the file holds no labelled sequence")
	}
	examples := make([]Example, len(records))
	for i, rec := range records {
		if examples[i], err = m.parseExample(rec.id, rec.body); err != nil {
			return nil, &input.ParseError{File: file, Line: rec.line, Err: &protein.RecordError{ID: rec.id, Err: err}}
		}
	}
	return examples, nil
}

func (m *Model) parseExample(id string, body []string) (Example, error) {
	foreign := func(r rune) bool { return r != Unlabelled && !strings.ContainsRune(m.labels, r) }
	var residues, labels []string
	for _, line := range body {
		if rest, marked := strings.CutPrefix(line, "#"); !marked {
			residues = append(residues, line)
		} else if rest != "" && !strings.ContainsFunc(m.Relabel(rest), foreign) { // anything else is a comment
			labels = append(labels, rest)
		}
	}
	if half := len(residues) / 2; labels == nil {
		if half == 0 || len(residues)%2 != 0 {
			return Example{}, fmt.Errorf("it has no labels from %s; %w", m.labels, ErrNoLabels)
		}
		residues, labels = residues[:half], residues[half:]
	}
	e := Example{ID: id, Labels: m.Relabel(strings.Join(labels, ""))}
	var err error
	if e.Residues, err = protein.ParseResidues(strings.Join(residues, "")); err != nil {
		return Example{}, err
	}
	if len(e.Labels) != len(e.Residues) {
		return Example{}, fmt.Errorf("it has %d residues and %d labels; %w", len(e.Residues), len([]rune(e.Labels)), ErrNoLabels)
	}
	for i, label := range e.Labels {
		if label != Unlabelled && SetOf(string(label)) == 0 {
			return Example{}, fmt.Errorf("label %d is %q; want one of %s, or %c for unknown", i+1, label, m.labels, Unlabelled)
		}
	}
	return e, nil
}
