package protein

import (
	"bufio"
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

// FASTAReader streams sequences from FASTA, a 3line file, GenPept or UniProt
// entries, or a bare sequence. Numbering, spaces, gaps and a final * are dropped.
type FASTAReader struct {
	// ForceProtein accepts sequences that look like nucleotides or three-letter code.
	ForceProtein bool
	// Warn, if set, is told of each sequence that was altered to be read.
	Warn func(message string)

	file     string
	lines    *fastaLines
	records  *fasta.Reader
	count    int
	start    string
	labelled bool // by the evidence of start
}

// NewFASTAReader returns a reader of r, which errors call file.
func NewFASTAReader(r io.Reader, file string) (*FASTAReader, error) {
	text, err := input.Text(r)
	if err != nil {
		return nil, &input.ParseError{File: file, Err: err}
	}
	start, _ := text.Peek(input.BufferSize) // Read meets any error again
	reader := newFASTAReader(text, file)
	reader.start = string(start)
	reader.labelled = sampleLabels(reader.start) != ""
	return reader, nil
}

func newFASTAReader(text io.Reader, file string) *FASTAReader {
	lines := &fastaLines{text: bufio.NewReaderSize(text, input.BufferSize)}
	return &FASTAReader{file: file, lines: lines, records: fasta.NewReader(lines, linear.NewSeq("", nil, alphabet.Protein))}
}

// Start returns the first 64 KB of the text, by which another format can be told.
func (r *FASTAReader) Start() string { return r.start }

// Read returns the next sequence, or io.EOF after the last. After an error
// that wraps a *RecordError it can be called again; any other is final.
func (r *FASTAReader) Read() (Sequence, error) {
	id, letters, shape, err := r.next()
	if err != nil {
		return Sequence{}, err
	}
	residues, err := r.residues(id, letters, shape)
	if err != nil {
		return Sequence{}, &input.ParseError{File: r.file, Line: shape.line, Err: &RecordError{id, err}}
	}
	return Sequence{ID: id, Residues: residues}, nil
}

// next returns the next record with all its letters, labels included.
func (r *FASTAReader) next() (id, letters string, shape *recordShape, err error) {
	record, err := r.records.Read()
	switch {
	case errors.Is(err, io.EOF) && r.count == 0:
		return "", "", nil, input.Errorf(r.file, 0, "the file holds no sequence")
	case errors.Is(err, io.EOF):
		return "", "", nil, io.EOF
	case errors.Is(err, errLongLine):
		return "", "", nil, &input.ParseError{File: r.file, Line: r.lines.line, Err: err}
	case err != nil:
		return "", "", nil, &input.ParseError{File: r.file, Err: err}
	}
	r.count++
	if id = record.Name(); id == "" {
		id = unnamed(r.count)
	}
	return id, string(alphabet.LettersToBytes(record.(*linear.Seq).Seq)), r.lines.nextShape(), nil
}

func (r *FASTAReader) residues(id, letters string, shape *recordShape) (Residues, error) {
	if shape.fault != nil {
		return "", shape.fault
	}
	if shape.bare && !shape.isOneSequence() {
		return "", errors.New("there is no header, and the words or lines could be a name, several sequences or one; start each sequence with a line such as >name")
	}
	found, slip := shape.findLabels(letters, r.labelled)
	if slip != nil {
		return "", slip
	}
	if letters = found.residues; shape.queryLine > 0 && strings.Contains(letters, "?") {
		shape.line = shape.queryLine
		return "", notResidue('?')
	}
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
	case shape.hasNote() && found.labels == "" && !residues.looksLikeThreeLetterCode():
		shape.line = shape.notes.line
		return "", shape.notes.err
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

func notResidue(r rune) error {
	return fmt.Errorf("%q is not a residue; give the sequence in one-letter code, with a >name line before each chain", r)
}
