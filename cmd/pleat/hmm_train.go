package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"pleat/hmm"
	"pleat/internal/report"
	"pleat/sequence/protein"
)

type hmmTrainCommand struct {
	*app
	data       []string
	unlabelled *fastaFiles
	given      hmm.Training // the flags, which replace the file's settings where they are set
	out        *output
}

func (a *app) newHMMTrainCommand() *cobra.Command {
	c := &hmmTrainCommand{app: a}
	cmd := &cobra.Command{
		Use: "train MODEL --data SET", Short: "Fit a model's probabilities by Baum-Welch",
		Long: `Fit the probabilities of a model to labelled, partly labelled (? for unknown) or
unlabelled sequences. The result is the same file with every probability filled in.
Sequences that no path explains are named and left out.

The settings come from the file's "training" section, and the flags replace them.`,
		Example: `  pleat hmm train mine.yaml --data proteins.3line -o trained.yaml
  pleat hmm train tmhmm --data set160 --unlabelled more.fasta -o trained.yaml`,
		Args: needs(1, 1, "a model, and the sequences after --data"),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&c.data, "data", nil, "a labelled `SET` or 3line file to learn from; may be repeated")
	c.unlabelled = a.addFASTAFlags(cmd)
	flags.StringArrayVar(&c.unlabelled.paths, "unlabelled", nil, "a `FASTA` file to learn from without labels; may be repeated")
	flags.IntVar(&c.given.Iterations, "iterations", 0, "the most rounds of Baum-Welch")
	flags.Float64Var(&c.given.Pseudocount, "pseudocount", 0, "added to the count of each emission and arc")
	flags.IntVar(&c.given.Slack, "slack", 0, "residues that each boundary between labels may move")
	flags.Float64Var(&c.given.Noise, "noise", 0, "shake the starting probabilities by about this much, such as 0.5; see --seed")
	flags.IntVar(&c.given.Discriminative, "discriminative", 0, "passes that then raise P(labels | sequence)")
	c.out = a.addHMMOutput(cmd, "write to `FILE`: YAML, or exact and binary if it ends in .model")
	cmd.MarkFlagsOneRequired("data", "unlabelled")
	return cmd
}

func (c *hmmTrainCommand) run(cmd *cobra.Command, args []string) error {
	start, err := c.readHMM(args[0])
	if err != nil {
		return err
	}
	training, err := c.training(cmd, start.Design().Training)
	if err != nil {
		return err
	}
	examples, err := c.loadHMMExamples(cmd.Context(), start, c.data)
	if errors.Is(err, protein.ErrNoLabels) {
		return fmt.Errorf("%w, or plain FASTA after --unlabelled", err)
	} else if err != nil {
		return err
	}
	for reader := withoutHMMLabels(c.unlabelled, start); ; {
		seq, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		examples = append(examples, hmm.Example{ID: seq.ID, Residues: seq.Residues})
	}

	update, finish := c.progress()
	training.Progress = func(done, most int) { update("training", done, most) }
	fitted, err := training.Fit(cmd.Context(), start, examples)
	if finish(); err != nil {
		return err
	}
	for _, u := range fitted.Unexplained {
		c.warn(fmt.Sprintf("%s is left out: %s", u.ID, u.Reason))
	}
	c.note("%s", report.DescribeHMMTraining(fitted, len(examples)))
	if filepath.Ext(strings.TrimSuffix(c.out.path, ".gz")) != ".model" {
		return c.out.write(fitted.Model.WriteYAML)
	}
	encoded, err := fitted.Model.Encode()
	if err != nil {
		return err
	}
	return c.out.write(func(w io.Writer) error {
		_, err := w.Write(encoded)
		return err
	})
}

func (c *hmmTrainCommand) training(cmd *cobra.Command, t hmm.Training) (hmm.Training, error) {
	for flag, replace := range map[string]func(){
		"iterations":     func() { t.Iterations = c.given.Iterations },
		"pseudocount":    func() { t.Pseudocount = c.given.Pseudocount },
		"slack":          func() { t.Slack = c.given.Slack },
		"noise":          func() { t.Noise = c.given.Noise },
		"discriminative": func() { t.Discriminative = c.given.Discriminative },
	} {
		if cmd.Flags().Changed(flag) {
			replace()
		}
	}
	t.Seed, t.Threads = c.seed, c.threads
	if err := t.Check(); err != nil {
		return t, usageError{err}
	}
	return t, nil
}
