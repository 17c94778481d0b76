// Package profile reads evolutionary profiles and multiple alignments into
// the frequencies of protein.Profile. The format is recognised by content.
//
// Frequencies are as observed, without pseudocounts. A position where nothing
// was observed gets the query's own residue, or equal shares if that is unknown.
package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// Source supplies profiles. *File and *Folder are sources, and are safe for
// concurrent use.
type Source interface {
	// Profile returns one row for each residue of seq, or an error if the
	// source has no profile of that very sequence.
	Profile(seq protein.Sequence) (protein.Profile, error)
}

// Format names a kind of file.
type Format string

// The formats that Read recognises.
const (
	PSSM         Format = "PSI-BLAST PSSM"
	HHM          Format = "HH-suite profile"
	A3M          Format = "a3m"
	AlignedFASTA Format = "aligned FASTA"
	Stockholm    Format = "Stockholm"
	Clustal      Format = "Clustal"
)

// File is a parsed profile or alignment.
type File struct {
	name      string
	format    Format
	ready     protein.Sequence // of a PSSM or .hhm
	alignment alignment        // of the other formats
}

// Read parses r, which errors call name.
func Read(r io.Reader, name string) (*File, error) {
	text, err := readText(r, name)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, input.Errorf(name, 0, "the file is empty; the search that should have made it may have failed")
	}
	f := &File{name: name, format: recognise(text)}
	switch f.format {
	case PSSM:
		f.ready, err = parsePSSM(text, name)
	case HHM:
		f.ready, err = parseHHM(text, name)
	case AlignedFASTA:
		f.alignment, f.format, err = parseFASTA(text, name)
	case Stockholm, Clustal:
		f.alignment, err = parseBlocks(text, name, f.format)
	default:
		err = input.Errorf(name, 0, "this is not a profile; give a PSI-BLAST PSSM (-out_ascii_pssm), an .hhm file, or an alignment as a3m, Stockholm, Clustal or FASTA")
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// readText drops NUL bytes: MMseqs2 and ColabFold end each alignment with one.
func readText(r io.Reader, name string) (string, error) {
	data, err := input.ReadBytes(r, name, input.MaxFile)
	if err != nil {
		return "", err
	}
	// The first try is for UTF-16, whose NULs are halves of characters.
	text, err := input.ReadText(bytes.NewReader(data), name, input.MaxFile)
	if errors.Is(err, input.ErrNotText) {
		data = slices.DeleteFunc(data, func(b byte) bool { return b == 0 })
		return input.ReadText(bytes.NewReader(data), name, input.MaxFile)
	}
	return text, err
}

// Recognise returns the format of a file that starts so, or "" for any other.
// Plain FASTA is not an alignment, even if its sequences are of one length.
func Recognise(start string) Format {
	switch format := recognise(start); {
	case format == AlignedFASTA:
		return recogniseFASTA(start)
	case format == PSSM && !strings.ContainsAny(start, "0123456789"): // the 20 amino acids, spaced
		return ""
	default:
		return format
	}
}

// recognise goes by the first line that only one format has. It reports an
// a3m as AlignedFASTA.
func recognise(text string) Format {
	for _, line := range lines(text) {
		upper := strings.ToUpper(line[:min(len(line), 20)])
		switch {
		case line[0] == '>':
			return AlignedFASTA
		case strings.HasPrefix(upper, "HHSEARCH"):
			return HHM
		case strings.HasPrefix(strings.TrimLeft(upper, "# \t"), "STOCKHOLM"):
			return Stockholm
		case strings.HasPrefix(upper, "CLUSTAL"), strings.HasPrefix(upper, "MUSCLE ("):
			return Clustal
		case isPSSMHeader(line):
			return PSSM
		}
	}
	return ""
}

// lines yields the lines that are not blank, trimmed, with their numbers.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// Format returns the format that was recognised.
func (f *File) Format() Format { return f.format }

// Sequences returns the number of rows in an alignment, or 0 for a PSSM or .hhm.
func (f *File) Sequences() int { return len(f.alignment) }

// Query returns the sequence that the file describes, with its profile. In an
// alignment that is the first row. A PSSM has no ID.
func (f *File) Query() protein.Sequence {
	if f.alignment == nil {
		return f.ready
	}
	first := f.alignment[0]
	return protein.Sequence{ID: first.name, Residues: first.residues(), Profile: f.alignment.profile(first)}
}

// Profile implements Source. In an alignment, seq may be any of the rows.
func (f *File) Profile(seq protein.Sequence) (protein.Profile, error) {
	if f.alignment == nil {
		if difference := compare(f.ready.Residues, seq.Residues); difference != "" {
			return nil, input.Errorf(f.name, 0, "this is not the profile of %q: it %s; make the profile from this very sequence", seq.ID, difference)
		}
		return f.ready.Profile, nil
	}
	for _, r := range f.alignment {
		if len(r.letters)-bytes.Count(r.letters, []byte{gap}) == len(seq.Residues) && r.residues().FirstDifference(seq.Residues) < 0 {
			return f.alignment.profile(r), nil
		}
	}
	first := f.alignment[0]
	return nil, input.Errorf(f.name, 0, "no row of the alignment is the sequence of %q (the first, %q, %s); align the homologues to this very sequence",
		seq.ID, first.name, compare(first.residues(), seq.Residues))
}

// compare says how the residues in a file differ from those wanted, if they do.
func compare(have, want protein.Residues) (difference string) {
	if len(have) != len(want) {
		return fmt.Sprintf("has %d residues and the sequence %d", len(have), len(want))
	}
	if i := have.FirstDifference(want); i >= 0 {
		return fmt.Sprintf("has %c at residue %d and the sequence %c", have[i], i+1, want[i])
	}
	return ""
}
