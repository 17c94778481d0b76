package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pleat/hmm"
	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence/protein"
)

type hmmDecodeCommand struct {
	*app
	decoder analysis.HMMDecoder
	input   *fastaFiles
	out     *output
}

func (a *app) newHMMDecodeCommand() *cobra.Command {
	c := &hmmDecodeCommand{app: a}
	cmd := &cobra.Command{
		Use: "decode MODEL FASTA...", Short: "Label sequences with a model",
		Long: `Give each residue a label, and each label a posterior probability.

Decoders:
  viterbi            the likeliest single path; tsv and json name its states
  posterior          the likeliest label at each residue, even if no path has them all
  posterior-viterbi  the labels along a path with the greatest product of posteriors
  optimal-accuracy   the same, with the greatest sum
  1-best             the likeliest labelling summed over its paths, approximately`,
		Example: `  pleat hmm decode trained.yaml protein.fasta --plot posterior.svg
  pleat hmm decode trained.yaml protein.fasta --decoder viterbi --constrain end=I -o labels.3line`,
		Args: needs(2, -1, "a model, then FASTA files or - for standard input"),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args[0], args[1:]) },
	}
	cmd.Flags().SortFlags = false
	addParsed(cmd, &c.decoder.Decoder, "decoder", "a decoder's `NAME` (default: the model file's, else posterior-viterbi)", hmm.ParseDecoder)
	addParsed(cmd, &c.decoder.Constraints, "constrain", "hold residues to labels, as `[ID:]FIRST[-LAST]=LABELS`, such as 20-40=M or end=IO; may be repeated",
		func(text string) ([]hmm.Constraint, error) {
			constraint, err := hmm.ParseConstraint(text)
			return append(c.decoder.Constraints, constraint), err
		})
	c.input = a.addFASTAFlags(cmd)
	c.out = a.addOutput(cmd, report.ThreeLine).withPlot(cmd, "the posteriors along each sequence")
	return cmd
}

func (c *hmmDecodeCommand) run(ctx context.Context, modelPath string, paths []string) error {
	model, err := c.readHMM(modelPath)
	if err != nil {
		return err
	}
	d := &c.decoder
	d.Model, d.Decoder = model, cmp.Or(d.Decoder, model.Design().Decoder)
	if !model.ReadsResidues() {
		c.warn(modelPath + " is untrained, so the residues make no difference; run pleat hmm train first")
	}
	c.input.paths = paths
	input := withoutHMMLabels(c.input, model)
	for i, constraint := range d.Constraints {
		if d.Constraints[i].Labels = model.Relabel(constraint.Labels); strings.Trim(d.Constraints[i].Labels, model.Labels()) != "" {
			return usagef("--constrain names the labels %s, and the model has %s", constraint.Labels, model.Labels())
		}
		input.awaited[constraint.ID] = constraint.ID != ""
	}
	records, first := report.HMMDecodings(c.out.format, model, d.Decoder), &firstSequences{SequenceReader: input}
	if err := c.streamSequences(ctx, first, c.out, records.Frame(), func(dst []byte, seq protein.Sequence) ([]byte, error) {
		decoded, err := d.Decode(seq)
		if err != nil {
			return nil, err
		}
		return records.Append(dst, decoded), nil
	}); err != nil {
		return err
	}
	for _, constraint := range d.Constraints {
		if input.awaited[constraint.ID] {
			c.skip(fmt.Errorf("--constrain names the sequence %q, which is not in the input", constraint.ID))
		}
	}
	return c.plot(first)
}

func (c *hmmDecodeCommand) plot(first *firstSequences) error {
	if c.out.plotPath == "" {
		return nil
	}
	var decodings []analysis.HMMDecoding
	for _, seq := range first.kept {
		if decoded, err := c.decoder.Decode(seq); err == nil {
			decodings = append(decodings, decoded)
		}
	}
	if decodings == nil {
		return fmt.Errorf("none of the first %d sequences could be decoded, so there is no plot", len(first.kept))
	}
	if first.more {
		c.warn(fmt.Sprintf("the plot shows only the first %d sequences", len(first.kept)))
	}
	return c.out.plot(func() report.Figure { return report.HMMPosteriorFigure(c.decoder.Model, decodings) })
}

// hmmSequences drops the label lines of a 3line file. The FASTA reader cannot
// know a user's own labels from residues.
type hmmSequences struct {
	*fastaFiles
	model   *hmm.Model
	warned  bool
	awaited map[string]bool // ids that have not come yet
}

func withoutHMMLabels(files *fastaFiles, model *hmm.Model) *hmmSequences {
	return &hmmSequences{fastaFiles: files, model: model, awaited: map[string]bool{}}
}

func (s *hmmSequences) Read() (protein.Sequence, error) {
	const shortest = 8 // below this, residues could spell labels by chance
	seq, err := s.fastaFiles.Read()
	delete(s.awaited, seq.ID)
	spelt := func(text protein.Residues) bool {
		return strings.Trim(string(text), strings.ToUpper(s.model.Labels())) == ""
	}
	if half := len(seq.Residues) / 2; !s.forceProtein && half >= shortest && len(seq.Residues) == 2*half && spelt(seq.Residues[half:]) && !spelt(seq.Residues[:half]) {
		if seq.Residues = seq.Residues[:half]; !s.warned {
			s.app.warn(fmt.Sprintf("the second half of %q is spelt in the model's labels, so such halves are dropped as labels; --force-protein keeps them", seq.ID))
			s.warned = true
		}
	}
	return seq, err
}
