package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/input"
	"pleat/sequence/protein"
	"pleat/vsm/segments"
)

// segmentsInput says where segments come from.
type segmentsInput struct {
	*fastaFiles
	rangesText string
	predicted  bool
}

func (a *app) addSegmentsInput(cmd *cobra.Command) *segmentsInput {
	in := &segmentsInput{}
	cmd.Flags().StringVar(&in.rangesText, "ranges", "", "the `RANGES` to call, such as 5-20,31-44, or a file with an id, a first and a last residue on each line")
	cmd.Flags().BoolVar(&in.predicted, "predicted", false, "take the segments from pleat's prediction even if the file has labels")
	cmd.MarkFlagsMutuallyExclusive("ranges", "predicted")
	in.fastaFiles = a.addFASTAFlags(cmd)
	return in
}

// ranges returns nil without --ranges.
func (in *segmentsInput) ranges() (segments.Ranges, error) {
	switch {
	case in.rangesText == "":
		return nil, nil
	case in.rangesText == "-" || strings.Trim(in.rangesText, "0123456789-–.,; ") != "":
		return read(in.app, in.rangesText, segments.ReadRanges)
	}
	ranges, err := segments.ParseRanges(in.rangesText)
	if err != nil {
		return nil, usagef("--ranges: %w", err)
	}
	return ranges, nil
}

// open returns the chains of a FASTA file as a stream, or those of a 3line file or a data set.
func (in *segmentsInput) open(ctx context.Context, path string) (source analysis.ChainSource, err error) {
	var chains []protein.Chain
	if file, err := in.app.open(path); errors.Is(err, fs.ErrNotExist) {
		if chains, err = in.app.loadChains(ctx, path); err != nil {
			return nil, err
		}
	} else if err != nil {
		return nil, err
	} else if chains, err = in.read(file, displayName(path)); err != nil || chains == nil {
		return analysis.UnlabelledChains(in, in.app.skip), err
	}
	if in.predicted {
		for i := range chains {
			chains[i].States = ""
		}
	}
	return analysis.Each(chains), nil
}

// read returns the chains of a labelled file. For any other it readies the FASTA reader.
func (in *segmentsInput) read(file io.ReadCloser, name string) (chains []protein.Chain, err error) {
	const longestRecord = 3 * protein.MaxResidues
	head, whole, err := input.Head(file, name, longestRecord)
	if err != nil {
		return nil, err
	}
	if segments.IsLabelled(head) {
		defer file.Close()
		return protein.ReadChains(whole, name)
	}
	if in.reader, err = protein.NewFASTAReader(whole, name); err == nil {
		in.file, in.reader.ForceProtein, in.reader.Warn = file, in.forceProtein, in.app.warn
	}
	return nil, err
}
