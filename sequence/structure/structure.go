// Package structure reads the protein chains of PDB and mmCIF files: their
// heavy atoms, in ångströms, and their full sequences.
//
// It takes what prediction and simulation programs write as well as archive
// entries. Water, ligands, nucleic acids and hydrogens are dropped as they are
// read. Among alternate locations the last one listed wins, as in mkdssp.
package structure

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// Structure is one model of a file.
type Structure struct {
	File string
	Description
	Model, Models int // counted from 1, in file order
	// Predicted marks a model whose B-factors are its confidence (pLDDT).
	Predicted   bool
	Chains      []Chain
	Disulphides [][2]ResidueID // as the file lists them
	Warnings    []string
}

// Description is what a file says about itself. Any field may be empty.
type Description struct{ Entry, Keywords, Title, Method string }

// Chain is a polypeptide.
type Chain struct {
	ID string // the author's; made up if the file has none, or repeats one
	// Sequence includes the residues without coordinates. If the file does not
	// give it, it has an X for each number that a gap skips.
	Sequence protein.Residues
	Residues []Residue // those with coordinates, in order
}

// ResidueID is how the author refers to a residue.
type ResidueID struct {
	Chain     string
	Number    int
	Insertion string
}

// Label returns the number with its insertion code.
func (id ResidueID) Label() string { return strconv.Itoa(id.Number) + id.Insertion }

// Residue is an amino acid with coordinates.
type Residue struct {
	ResidueID
	Letter   byte // that of the parent, if Modified
	Modified bool
	Place    int // in the chain's Sequence, from 0
	// Complete says that all of N, CA, C and O are there.
	Complete    bool
	N, CA, C, O r3.Vec
	Side        []r3.Vec // every other heavy atom
	// BFactor is that of CA. In a Predicted structure it is pLDDT, from 0 to 100.
	BFactor float64

	present uint8 // a bit for each backbone atom
}

// BondedTo reports a peptide bond from r to next.
func (r *Residue) BondedTo(next *Residue) bool {
	const longest = 2.5 // Å
	return r.present&hasC != 0 && next.present&hasN != 0 && r3.Norm2(r3.Sub(r.C, next.N)) <= longest*longest
}

// Options configures reading.
type Options struct {
	// Model is the one to read, counted from 1. Zero means the first.
	Model int
}

// Read returns the first model of a PDB or mmCIF file, which errors call file.
func Read(r io.Reader, file string) (*Structure, error) { return Options{}.Read(r, file) }

const maxLine = 1 << 20

var errTooLarge = errors.New("the file is larger than the limit of 2 GB; keep one model of it")

// Read streams a PDB or mmCIF file, gzipped or not. The content tells which.
func (o Options) Read(r io.Reader, file string) (*Structure, error) {
	if input.SizeOf(r) > input.MaxFile {
		return nil, &input.ParseError{File: file, Err: errTooLarge}
	}
	text, err := input.Text(r)
	if err != nil {
		return nil, &input.ParseError{File: file, Err: err}
	}
	head, err := text.Peek(input.BufferSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, &input.ParseError{File: file, Err: err}
	}
	if bytes.IndexByte(head, 0) >= 0 {
		return nil, input.Errorf(file, 0, "this is a binary file; give the structure as PDB or mmCIF text")
	}
	parse := parsePDB
	if regexp.MustCompile(`(?i)^(\s*#.*\n)*\s*(data_|loop_)`).Match(head) {
		parse = parseCIF
	}
	l, b := newLines(text), newBuilder(file, max(1, o.Model))
	err = parse(l, b)
	if l.err != nil {
		return nil, &input.ParseError{File: file, Err: l.err}
	}
	if err != nil {
		return nil, &input.ParseError{File: file, Line: l.number, Err: err}
	}
	s, err := b.finish()
	if err != nil {
		return nil, &input.ParseError{File: file, Err: err}
	}
	return s, nil
}

// lines counts the lines of a file, and holds it to the limits.
type lines struct {
	scanner      *bufio.Scanner
	number, size int
	unterminated bool // the latest line has no newline
	err          error
}

func newLines(r io.Reader) *lines {
	l := &lines{scanner: bufio.NewScanner(r)}
	l.scanner.Buffer(make([]byte, input.BufferSize), maxLine)
	l.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		if line != nil {
			l.unterminated = advance == len(line)
		}
		return advance, line, err
	})
	return l
}

// next returns a line that is valid until the next call.
func (l *lines) next() ([]byte, bool) {
	// After a failed read the scanner still hands over what it has.
	more := l.scanner.Scan()
	if l.err = l.scanner.Err(); errors.Is(l.err, bufio.ErrTooLong) {
		l.err = fmt.Errorf("line %d is longer than 1 MB; this is not a PDB or mmCIF file", l.number+1)
	}
	if l.size += len(l.scanner.Bytes()) + 1; l.size >= input.MaxFile {
		l.err = errTooLarge
	}
	if !more || l.err != nil {
		return nil, false
	}
	l.number++
	return l.scanner.Bytes(), true
}

func cutShort(evidence string) error {
	return fmt.Errorf("the file is cut short: %s; fetch or write it again", evidence)
}

// HasExtension reports whether a file is named as structures are.
func HasExtension(file string) bool {
	return Stem(file) != strings.TrimSuffix(filepath.Base(file), ".gz")
}

// Stem returns a file's name without its folder, .gz and a structure's extension.
func Stem(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), ".gz")
	extension := filepath.Ext(name)
	switch strings.TrimRight(strings.ToLower(extension), "0123456789") { // .pdb1 is an assembly
	case ".pdb", ".ent", ".cif", ".mmcif", ".pdbx", ".pqr":
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// ChainName returns the id of a file's chain in output, such as 1aki_A.
func ChainName(file, chain string) string {
	return strings.Join(strings.Fields(Stem(file)+"_"+chain), "_")
}
