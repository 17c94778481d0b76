package main

import (
	"context"
	"errors"
	"io"

	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence/protein"
)

// errNothingWritten keeps a run in which every record failed from replacing a file.
var errNothingWritten = errors.New("no record could be used")

// streamSequences writes a record for each sequence, in parallel and in order.
func (a *app) streamSequences(ctx context.Context, r analysis.SequenceReader, out *output, frame report.Frame, format func([]byte, protein.Sequence) ([]byte, error)) error {
	return out.write(func(w io.Writer) error {
		return frame.Write(w, func(w io.Writer) error {
			written, err := analysis.StreamSequences(ctx, r, w, a.threads, format, func(err error) { a.skip(err) })
			if err == nil && written == 0 {
				return errNothingWritten
			}
			return err
		})
	})
}

// firstSequences remembers as many sequences as one figure can show.
type firstSequences struct {
	analysis.SequenceReader
	kept     []protein.Sequence
	residues int
	more     bool
}

func (f *firstSequences) Read() (protein.Sequence, error) {
	const mostResidues = 5000
	seq, err := f.SequenceReader.Read()
	if err == nil && !f.more {
		f.residues += len(seq.Residues)
		if f.more = len(f.kept) == report.MostPanels || len(f.kept) > 0 && f.residues > mostResidues; !f.more {
			f.kept = append(f.kept, seq)
		}
	}
	return seq, err
}
