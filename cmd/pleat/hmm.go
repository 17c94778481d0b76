package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pleat/data/sets"
	"pleat/hmm"
	"pleat/hmm/templates"
	"pleat/internal/analysis"
	"pleat/internal/report"
)

func (a *app) newHMMCommand() *cobra.Command {
	group := newGroup("hmm", "Design, train and decode your own hidden Markov model")
	group.Long = `Work with a hidden Markov model of proteins that you write as a YAML file.
Start from a template. MODEL is such a file, trained or not, or a template's name.`
	group.Example = `  pleat hmm template three-state -o mine.yaml
  pleat hmm draw mine.yaml | dot -Tsvg > mine.svg
  pleat hmm train mine.yaml --data set160 -o trained.yaml
  pleat hmm lengths trained.yaml --data set160 --plot lengths.svg
  pleat hmm decode trained.yaml protein.fasta
  pleat bench membrane --model mine.yaml --data set160`
	group.AddCommand(a.newHMMTemplateCommand(), a.newHMMTrainCommand(), a.newHMMDecodeCommand(),
		a.newHMMSampleCommand(), a.newHMMDrawCommand(), a.newHMMLengthsCommand())
	return group
}

// readHMM returns the model in a file or, if there is no such file, the template of that name.
func (a *app) readHMM(path string) (*hmm.Model, error) {
	model, err := read(a, path, hmm.Read)
	if !errors.Is(err, fs.ErrNotExist) {
		return model, err
	}
	if !slices.Contains(templates.Names(), path) {
		return nil, fmt.Errorf("%q is neither a file nor a template (%s)", path, strings.Join(templates.Names(), ", "))
	}
	return templates.Model(path)
}

// loadHMMExamples returns the labelled sequences of data sets or files, in a model's letters.
func (a *app) loadHMMExamples(ctx context.Context, model *hmm.Model, names []string) ([]hmm.Example, error) {
	store, err := a.store()
	if err != nil {
		return nil, err
	}
	tasks := map[string]string{}
	for _, set := range sets.Catalogue() {
		tasks[set.Name] = set.Task
	}
	var examples []hmm.Example
	for _, name := range names {
		switch tasks[strings.ToLower(name)] {
		case "membrane":
			chains, err := store.Topologies(ctx, name)
			if err != nil {
				return nil, err
			}
			for _, c := range chains {
				examples = append(examples, hmm.Example{ID: c.ID, Residues: c.Residues, Labels: model.Relabel(string(c.Topology))})
			}
		case "sequence":
			chains, err := store.Chains(ctx, name)
			if err != nil {
				return nil, err
			}
			for _, c := range chains {
				examples = append(examples, hmm.Example{ID: c.ID, Residues: c.Residues, Labels: model.Relabel(string(c.States))})
			}
		default:
			own, err := read(a, name, model.ReadExamples)
			if errors.Is(err, fs.ErrNotExist) {
				return nil, fmt.Errorf("%q is neither a file nor a sequence or membrane set from `pleat data list`", name)
			} else if err != nil {
				return nil, err
			}
			examples = append(examples, own...)
		}
	}
	return examples, nil
}

// addHMMOutput gives -o to a command that writes only one format.
func (a *app) addHMMOutput(cmd *cobra.Command, usage string) *output {
	out := &output{app: a}
	cmd.Flags().StringVarP(&out.path, "output", "o", "", usage)
	cmd.PreRunE = func(*cobra.Command, []string) error { return checkWritable(out.path) }
	return out
}

func (a *app) newHMMTemplateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "template NAME", Short: "Print a model file to start from",
		Long: `Print a commented, untrained model file.

  three-state        inside, membrane and outside, with one state each
  tmhmm              the shape of TMHMM, built from modules
  helix-strand-coil  the design of predict --method hmm`,
		Example:   "  pleat hmm template tmhmm -o mine.yaml",
		Args:      needs(1, 1, "one of "+strings.Join(templates.Names(), ", ")),
		ValidArgs: templates.Names(),
	}
	out := a.addHMMOutput(cmd, "write to `FILE` in place of standard output")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		text, err := templates.Text(args[0])
		if err != nil {
			return usageError{err}
		}
		return out.write(func(w io.Writer) error { return report.WriteSections(w, text) })
	}
	return cmd
}

func (a *app) newHMMDrawCommand() *cobra.Command {
	var expand bool
	cmd := &cobra.Command{
		Use: "draw MODEL", Short: "Write a model's states and arcs for Graphviz",
		Long: `Write the model as a graph in the DOT language, which Graphviz turns into a picture.
Boxes emit, in their label's colour, and circles are silent. Paths may stop where
the border is double. Arcs show their probability unless it is 1.`,
		Example: "  pleat hmm draw mine.yaml | dot -Tsvg > mine.svg",
		Args:    needs(1, 1, "a model"),
	}
	cmd.Flags().BoolVar(&expand, "expand", false, "show the states within each module")
	out := a.addHMMOutput(cmd, "write the DOT to `FILE` in place of standard output")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if format, err := report.ImageFormatOf(out.path); err == nil {
			return usagef("draw writes DOT; for a picture, run: pleat hmm draw %s | dot -T%s > %s", args[0], format, filepath.Clean(out.path))
		}
		model, err := a.readHMM(args[0])
		if err != nil {
			return err
		}
		return out.write(func(w io.Writer) error { return report.WriteHMMGraph(w, model, expand) })
	}
	return cmd
}

func (a *app) newHMMLengthsCommand() *cobra.Command {
	var data []string
	cmd := &cobra.Command{
		Use: "lengths MODEL", Short: "Show the lengths that a model gives its labels and modules",
		Long: `Work out the distribution of lengths for the runs of each label, and for each
module whose length can vary. The table sums them up; tsv and json give every probability.`,
		Example: "  pleat hmm lengths trained.yaml --data set160 --plot lengths.svg",
		Args:    needs(1, 1, "a model"),
	}
	cmd.Flags().StringArrayVar(&data, "data", nil, "compare with the runs in this labelled `SET` or 3line file; may be repeated")
	out := a.addOutput(cmd).withPlot(cmd, "the distributions")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		model, err := a.readHMM(args[0])
		if err != nil {
			return err
		}
		examples, err := a.loadHMMExamples(cmd.Context(), model, data)
		if err != nil {
			return err
		}
		lengths := analysis.MeasureHMM(model, examples)
		if len(lengths) == 0 {
			return fmt.Errorf("%s: no path is likely to emit anything; raise the probability of an arc from begin", args[0])
		}
		if err := out.write(func(w io.Writer) error { return report.WriteHMMLengths(w, out.format, lengths) }); err != nil {
			return err
		}
		return out.plot(func() report.Figure { return report.HMMLengthsFigure(lengths) })
	}
	return cmd
}
