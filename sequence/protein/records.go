package protein

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"pleat/internal/input"
)

// Record is one entry of a 3line file, whatever its labels stand for.
type Record struct {
	Sequence
	// Notes are the header's words after the id.
	Notes []string
	// Labels has one character for each residue, as the file spells it.
	Labels string
}

// ErrNoLabels is wrapped by the error for a record that seems to be plain FASTA.
var ErrNoLabels = errors.New("want the sequence and then its labels")

// ReadRecords reads a 3line file: for each record a >name line, the residues
// and their labels, and perhaps a profile, as a line of percentages for each
// residue. check says what is wrong with a run of labels, if anything, and
// convert is given only records that pass.
//
// Long lines may be wrapped, with the labels after the whole sequence or under
// each line of it. As in TMHMM's files, each line of labels may start with #.
func ReadRecords[T any](r io.Reader, file string, check func(labels string) error, convert func(Record) T) ([]T, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	var records []T
	for record, err := range splitRecords(strings.Lines(text), file, check) {
		if err != nil {
			return nil, err
		}
		records = append(records, convert(record))
	}
	return records, nil
}

// splitRecords yields each record, or its fault. One that is not a *RecordError is the last.
func splitRecords(lines iter.Seq[string], file string, check func(labels string) error) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		var current *rawRecord
		number, count := 0, 0
		for line := range lines {
			number++
			switch trimmed := strings.TrimFunc(line, isPadding); {
			case trimmed == "", trimmed[0] == ';', trimmed[0] == '#' && current == nil:
			case trimmed[0] == '>':
				if current != nil && !yield(current.finish(file, check)) {
					return
				}
				count++
				current = newRawRecord(trimmed[1:], number, count)
			case current == nil:
				yield(Record{}, input.Errorf(file, number, "want a >name line; a 3line file gives >name, the sequence and its labels for each chain"))
				return
			case current.err == nil:
				if current.err = current.add(strings.TrimSuffix(line, "\n"), trimmed, check); current.err != nil {
					current.line = number
				}
			}
		}
		if current == nil {
			yield(Record{}, input.Errorf(file, 0, "the file holds no labelled chain"))
		} else {
			yield(current.finish(file, check))
		}
	}
}

// longestRecord is in bytes, with room for a profile of the longest sequence.
const longestRecord = 16 << 20

// rawRecord is a record whose lines have yet to be told apart.
type rawRecord struct {
	Record
	line, size    int // of its header or its fault; in bytes
	err           error
	plain, marked []string // a marked line starts with #, follows residues and spells labels
}

func newRawRecord(header string, line, count int) *rawRecord {
	r := &rawRecord{line: line}
	// The copy lets go of the file's text.
	if words := strings.FieldsFunc(strings.Clone(header), isBlank); len(words) > 0 {
		r.ID, r.Notes = words[0], words[1:]
	} else {
		r.ID = unnamed(count)
	}
	return r
}

func (r *rawRecord) finish(file string, check func(string) error) (Record, error) {
	if r.err == nil {
		r.err = r.split(check)
	}
	if r.err != nil {
		return Record{}, &input.ParseError{File: file, Line: r.line, Err: &RecordError{r.ID, r.err}}
	}
	return r.Record, nil
}

func (r *rawRecord) add(line, trimmed string, check func(string) error) error {
	switch r.size += len(line); {
	case r.size > longestRecord, len(r.plain)+len(r.marked)+len(r.Profile) > 3*MaxResidues:
		return errTooLong
	case trimmed[0] == '#':
		if labels := withoutPadding(trimmed[1:]); labels != "" && r.plain != nil && check(labels) == nil {
			r.marked = append(r.marked, labels)
		}
	case strings.Trim(trimmed, "0123456789 \t") == "" && (r.Profile != nil || check(withoutPadding(trimmed)) != nil):
		row, err := parsePercentages(trimmed)
		r.Profile = append(r.Profile, row)
		return err
	default:
		r.plain = append(r.plain, line)
	}
	return nil
}

// layout is one way to read a record's lines.
type layout struct{ residues, labels string }

// layouts returns the ways that lines may hold residues and labels, the commonest first.
func layouts(lines []string) []layout {
	var all []layout
	add := func(residues, labels []string) {
		all = append(all, layout{strings.Join(residues, ""), strings.Join(labels, "")})
	}
	n := len(lines)
	if n > 0 && n%2 == 0 {
		add(lines[:n/2], lines[n/2:])
	}
	if n > 2 {
		var alternate [2][]string
		for i, line := range lines {
			alternate[i%2] = append(alternate[i%2], line)
		}
		add(lines[:n-1], lines[n-1:])
		add(alternate[0], alternate[1])
	}
	return all
}

// split takes the layout that gives a label to each residue. Lines of one length
// can fit two, and the wrong one has residues among its labels, so more kinds of
// them. If none fits, split reports the fault of the commonest.
func (r *rawRecord) split(check func(string) error) error {
	var first error
	if r.marked != nil {
		if r.Residues, r.Labels, first = (layout{strings.Join(r.plain, ""), strings.Join(r.marked, "")}).parse(check); first == nil {
			return r.settleProfile()
		}
	}
	for _, candidate := range layouts(r.plain) {
		residues, labels, err := candidate.parse(check)
		if err == nil && (r.Labels == "" || kinds(labels) < kinds(r.Labels)) {
			r.Residues, r.Labels = residues, labels
		}
		first = cmp.Or(first, err)
	}
	if r.Labels == "" {
		return cmp.Or(first, fmt.Errorf("it has no labels; %w", ErrNoLabels))
	}
	return r.settleProfile()
}

// kinds counts the different bytes of text.
func kinds(text string) int {
	return len(slices.Compact(slices.Sorted(slices.Values([]byte(text)))))
}

// parse returns copies, which let go of the file's text.
func (l layout) parse(check func(string) error) (Residues, string, error) {
	letters := strings.Map(func(c rune) rune {
		if '0' <= c && c <= '9' || isPadding(c) {
			return -1
		}
		return c
	}, l.residues)
	residues, err := ParseResidues(strings.Clone(letters))
	if err != nil || residues == "" {
		return "", "", cmp.Or(err, errNoResidues)
	}
	// DSSP's coil is a space, so spaces count where they fill the labels out to the sequence.
	labels := l.labels
	if len(labels) != len(residues) || len(letters) != len(l.residues) || check(labels) != nil {
		labels = withoutPadding(labels)
	}
	if count := utf8.RuneCountInString(labels); count != len(residues) {
		return "", "", fmt.Errorf("it has %d residues and %d labels; %w", len(residues), count, ErrNoLabels)
	}
	if err := check(labels); err != nil {
		return "", "", err
	}
	return residues, strings.Clone(labels), nil
}

func (r *rawRecord) settleProfile() error {
	if r.Profile != nil && len(r.Profile) != len(r.Residues) {
		return fmt.Errorf("it has %d residues and %d rows of percentages", len(r.Residues), len(r.Profile))
	}
	r.Profile = slices.Clone(r.Profile) // without the spare capacity
	r.Profile.Normalise(r.Residues)
	return nil
}

// unnamed returns the id of a file's count-th record, if it has no name.
func unnamed(count int) string { return fmt.Sprintf("sequence%d", count) }
