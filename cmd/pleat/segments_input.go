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

// open returns the chains of a FASTA file, a 3line file or a data set.
func (in *segmentsInput) open(ctx context.Context, path string) (source analysis.ChainSource, err error) {
	file, err := in.app.open(path)
	if errors.Is(err, fs.ErrNotExist) {
		var chains []protein.Chain
		chains, err = in.app.loadChains(ctx, path)
		source = analysis.Each(chains)
	} else if err == nil {
		source, err = in.stream(file, displayName(path))
	}
	if err != nil || !in.predicted {
		return source, err
	}
	return func(send func(protein.Chain) error) error {
		return source(func(chain protein.Chain) error { return send(protein.Chain{Sequence: chain.Sequence}) })
	}, nil
}

func (in *segmentsInput) stream(file io.ReadCloser, name string) (analysis.ChainSource, error) {
	const longestRecord = 3 * protein.MaxResidues
	head, whole, err := input.Head(file, name, longestRecord)
	if err != nil {
		return nil, err
	}
	if protein.HasStates(head) {
		return func(send func(protein.Chain) error) error {
			defer file.Close()
			return protein.StreamChains(whole, name, send, in.app.skip)
		}, nil
	}
	in.file = file
	if err := in.start(whole, name); err != nil {
		return nil, err
	}
	return analysis.UnlabelledChains(in, in.app.skip), nil
}
