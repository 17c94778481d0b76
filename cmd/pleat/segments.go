package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence/protein"
	"pleat/vsm/segments"
)

type segmentsCommand struct {
	*app
	methods    *methodFlags[protein.Chain, segments.Classifier]
	tuning     *segmentTuningFlags
	input      *segmentsInput
	segmenter  analysis.Segmenter
	together   bool
	neighbours bool
	words      bool
	wordLength int
	top        int
	out        *output
}

func (a *app) newSegmentsCommand() *cobra.Command {
	c := &segmentsCommand{app: a, wordLength: 3, top: 5}
	cmd := &cobra.Command{
		Use:   "segments FILE",
		Short: "Call whole segments helix, strand or coil",
		Long: `Call each segment of a chain helix (H), strand (E) or coil (C). The segments are
the runs of a 3line file's labels, the --ranges that you give, or for FASTA the
runs of pleat's own prediction. With --words, list the strings that are typical
of each state and of its boundaries instead.`,
		Example: `  pleat segments protein.fasta --ranges 20-33,58-63
  pleat segments protein.fasta --method lsa --vocabulary chem -k 5 --neighbours --plot space.svg
  pleat segments chains.3line --words`,
		Args: needs(1, 1, "a FASTA or 3line file, or - for standard input"),
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd, paths[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.methods = addMethodFlags(a, cmd, analysis.SegmentMethods, a.loadChains)
	c.input = a.addSegmentsInput(cmd)
	c.tuning = a.addSegmentTuningFlags(cmd, false)
	flags.BoolVar(&c.together, "together", false, segmentsTogether)
	flags.BoolVar(&c.neighbours, "neighbours", false, "vsm, lsa: show the reference segments behind each call")
	addSegmentReductionFlag(cmd, &c.methods.settings.Reduction)
	flags.BoolVar(&c.words, "words", false, "list typical strings in place of calling segments")
	addParsed(cmd, &c.wordLength, "word-length", "--words: the `RESIDUES` in a string (default 3)", countUpTo(8))
	addParsed(cmd, &c.top, "top", "--words: the `NUMBER` of strings for each place (default 5)", countUpTo(1e6))
	c.out = a.addOutput(cmd).withPlot(cmd, "the calls, and for vsm and lsa the latent space,")
	for _, name := range []string{"method", "model", "data", "ranges", "vocabulary", "k", "rank", "together", "neighbours", "plot"} {
		cmd.MarkFlagsMutuallyExclusive("words", name)
	}
	for _, name := range []string{"vocabulary", "k", "rank"} {
		cmd.MarkFlagsMutuallyExclusive("model", name)
	}
	return cmd
}

func (c *segmentsCommand) run(cmd *cobra.Command, path string) (err error) {
	if !c.words && (cmd.Flags().Changed("word-length") || cmd.Flags().Changed("top")) {
		return usagef("--word-length and --top need --words")
	}
	c.segmenter.Reduction = c.methods.settings.Reduction
	if c.segmenter.Ranges, err = c.input.ranges(); err != nil {
		return err
	}
	if !c.words {
		if err := c.prepareModels(cmd); err != nil {
			return err
		}
	}
	source, err := c.input.open(cmd.Context(), path)
	if err != nil {
		return err
	}
	if !c.words && !c.together {
		return c.writeCalls(cmd.Context(), source)
	}
	chains, err := c.collect(cmd.Context(), source)
	if err != nil {
		return err
	}
	if c.words {
		words := segments.TypicalWords(chains, c.segmenter.Reduction, c.wordLength, c.top)
		return c.out.write(func(w io.Writer) error { return report.WriteTypicalWords(w, c.out.format, words) })
	}
	if err := c.segmenter.FitTogether(chains); err != nil {
		return err
	}
	return c.writeCalls(cmd.Context(), analysis.Each(chains))
}

func (c *segmentsCommand) prepareModels(cmd *cobra.Command) error {
	tuning, err := c.tuning.first()
	if err != nil {
		return err
	}
	if c.methods.table = tuning.Methods(); c.methods.modelPath == "" {
		c.methods.names = impliedSegmentMethods(cmd, c.methods.names)
	}
	if c.segmenter.Models, err = c.methods.models(cmd.Context()); err != nil {
		return err
	}
	var names []string
	for _, m := range c.segmenter.Models {
		names = append(names, m.Name)
	}
	return checkSegmentFlags(cmd, names)
}

// collect returns all the chains, labelled by prediction if their spans need that.
func (c *segmentsCommand) collect(ctx context.Context, source analysis.ChainSource) (chains []protein.Chain, err error) {
	err = analysis.EachChain(ctx, c.threads, source, c.segmenter.Label, func(chain protein.Chain) error {
		chains = append(chains, chain)
		return nil
	}, c.skip)
	if err == nil && chains == nil {
		err = errNothingWritten
	}
	return chains, err
}

func (c *segmentsCommand) writeCalls(ctx context.Context, source analysis.ChainSource) error {
	const mostShown, mostResidues = 6, 3000
	type record struct {
		analysis.SegmentedChain
		text []byte
	}
	var shown []analysis.SegmentedChain
	written, residues, unseen := 0, 0, maps.Clone(c.segmenter.Ranges)
	delete(unseen, "")
	call := func(chain protein.Chain) (r record, err error) {
		if r.SegmentedChain, err = c.segmenter.Call(chain); err == nil {
			r.text = report.AppendSegments(nil, c.out.format, r.SegmentedChain, c.neighbours)
		}
		return r, err
	}
	body := func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		err := analysis.EachChain(ctx, c.threads, source, call, func(r record) error {
			if delete(unseen, r.ID); len(r.Spans) == 0 {
				return nil
			}
			if residues += len(r.Residues); written == 0 || written < mostShown && residues <= mostResidues {
				shown = append(shown, r.SegmentedChain)
			}
			written++
			_, err := buffered.Write(r.text)
			return err
		}, c.skip)
		if err = cmp.Or(buffered.Flush(), err); err != nil {
			return err
		}
		if len(unseen) > 0 {
			c.warn(fmt.Sprintf("there is no result for %d of the ids in %s, such as %q; an id is the first word of a header", len(unseen), c.input.rangesText, slices.Min(slices.Collect(maps.Keys(unseen)))))
		}
		if written == 0 {
			return errNothingWritten
		}
		return nil
	}
	err := c.out.write(func(w io.Writer) error { return report.SegmentsFrame(c.out.format, c.neighbours).Write(w, body) })
	if err != nil {
		return err
	}
	if c.out.plotPath != "" && len(shown) < written {
		c.warn(fmt.Sprintf("the plot shows only the first %d sequences", len(shown)))
	}
	return c.out.plot(func() report.Figure { return report.SegmentsFigure(shown, c.segmenter.LatentMaps(shown)) })
}
