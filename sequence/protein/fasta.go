package protein

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/io/seqio/fasta"
	"github.com/biogo/biogo/seq/linear"

	"pleat/internal/input"
)

// RecordError is a fault in one record. Reading can go on with the next.
type RecordError struct {
	ID  string
	Err error
}

func (e *RecordError) Error() string { return fmt.Sprintf("record %q: %v", e.ID, e.Err) }
func (e *RecordError) Unwrap() error { return e.Err }

// ErrNucleotides reports a sequence that reads as DNA or RNA.
var ErrNucleotides = errors.New("this looks like DNA or RNA (95% ACGTUN); translate it, or pass --force-protein if it is a protein")

// FASTAReader streams sequences from FASTA, a 3line file or a bare sequence.
// Numbering, spaces, gaps and a final * are dropped.
type FASTAReader struct {
	// ForceProtein accepts sequences that look like nucleotides or three-letter code.
	ForceProtein bool
	// Warn, if set, is told of each sequence that was altered to be read.
	Warn func(message string)

	file    string
	lines   *fastaLines
	records *fasta.Reader
	count   int
}

// NewFASTAReader returns a reader of r, which errors call file.
func NewFASTAReader(r io.Reader, file string) (*FASTAReader, error) {
	text, err := input.Text(r)
	if err != nil {
		return nil, &input.ParseError{File: file, Err: err}
	}
	lines := &fastaLines{text: text}
	return &FASTAReader{file: file, lines: lines, records: fasta.NewReader(lines, linear.NewSeq("", nil, alphabet.Protein))}, nil
}

// Read returns the next sequence, or io.EOF after the last. After an error
// that wraps a *RecordError it can be called again; any other is final.
func (r *FASTAReader) Read() (Sequence, error) {
	record, err := r.records.Read()
	switch {
	case errors.Is(err, io.EOF) && r.count == 0:
		return Sequence{}, input.Errorf(r.file, 0, "the file holds no sequence")
	case errors.Is(err, io.EOF):
		return Sequence{}, io.EOF
	case errors.Is(err, errLongLine):
		return Sequence{}, &input.ParseError{File: r.file, Line: r.lines.line, Err: err}
	case err != nil:
		return Sequence{}, &input.ParseError{File: r.file, Err: err}
	}
	r.count++
	shape := r.lines.nextShape()
	seq := Sequence{ID: record.Name()}
	if seq.ID == "" {
		seq.ID = unnamed(r.count)
	}
	letters := string(alphabet.LettersToBytes(record.(*linear.Seq).Seq))
	if seq.Residues, err = r.residues(seq.ID, letters, shape); err != nil {
		return Sequence{}, &input.ParseError{File: r.file, Line: shape.line, Err: &RecordError{seq.ID, err}}
	}
	return seq, nil
}

func (r *FASTAReader) residues(id, letters string, shape *recordShape) (Residues, error) {
	if shape.fault != nil {
		return "", shape.fault
	}
	if shape.bare && !shape.isOneSequence() {
		return "", errors.New("there is no header, and the words or lines could be a name, several sequences or one; start each sequence with a line such as >name")
	}
	letters = shape.withoutLabels(letters)
	if strings.Contains(letters, "-") {
		letters = strings.ReplaceAll(letters, "-", "")
	}
	letters = strings.TrimRight(letters, "*")
	if stops := strings.Count(letters, "*"); stops > 0 {
		letters = strings.ReplaceAll(letters, "*", "X")
		if r.Warn != nil {
			r.Warn(fmt.Sprintf("%s:%d: record %q: %d * inside the sequence read as X", r.file, shape.line, id, stops))
		}
	}
	residues := Residues(letters)
	switch {
	case len(residues) == 0:
		return "", errNoResidues
	case len(residues) > MaxResidues:
		return "", errTooLong
	case r.ForceProtein:
	case residues.looksLikeNucleotides():
		return "", ErrNucleotides
	case residues.looksLikeThreeLetterCode():
		return "", errors.New("this looks like three-letter code; write one letter per residue, or pass --force-protein if it already is")
	}
	return residues, nil
}

var (
	errNoResidues = errors.New("it has no residues")
	errTooLong    = fmt.Errorf("it is longer than the limit of %d residues; split it into domains", MaxResidues)
)

// withoutLabels drops the labels of a 3line record.
func (s *recordShape) withoutLabels(letters string) string {
	n := len(s.widths)
	if n < 2 || strings.Trim(letters[len(letters)-s.widths[n-1]:], "HECLX-GIBTSPOM") != "" {
		return letters
	}
	lines, rest := make([]string, n), letters
	for i, width := range s.widths {
		lines[i], rest = rest[:width], rest[width:]
	}
	for _, l := range layouts(lines) {
		residues := strings.TrimSuffix(l.residues, "*")
		spaceIsCoil := n == 2 && s.lastColumns == len(residues)
		if (len(l.labels) == len(residues) || spaceIsCoil) && looksLikeStates(l.labels) && !looksLikeStates(residues) {
			return residues
		}
	}
	return letters
}

// looksLikeStates tells a line of labels from residues. A linker or tag can be
// spelt in state letters, but neither ends in coil twice nor is mostly H, E and C.
func looksLikeStates(line string) bool {
	// A membrane topology is mostly I, O and M, and a barrel's has many a B.
	if strings.Trim(line, "IOMSBP") == "" && (strings.ContainsAny(line, "OB") || strings.Contains(line, "IIII")) {
		return true
	}
	if len(line) < 3 {
		return false
	}
	common := 0
	for i := range len(line) {
		if strings.IndexByte("HECLX-", line[i]) >= 0 {
			common++
		} else if strings.IndexByte("GIBTSP", line[i]) < 0 {
			return false
		}
	}
	endsInCoil := strings.Trim(line[:1]+line[len(line)-1:], "CLX-") == ""
	return endsInCoil || 10*common >= 3*len(line)
}
