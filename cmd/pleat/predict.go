package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence"
	"pleat/sequence/choufasman"
	"pleat/sequence/jury"
	"pleat/sequence/neighbours"
	"pleat/sequence/protein"
)

type predictCommand struct {
	*app
	input      *fastaFiles
	methods    *methodFlags[protein.Chain, sequence.Predictor]
	predictors analysis.Predictors
	profiles   string
	library    []string
	tables     int
	explain    bool
	out        *output
}

func (a *app) newPredictCommand() *cobra.Command {
	c := &predictCommand{app: a, predictors: analysis.Predictors{Alphabet: protein.Three}}
	cmd := &cobra.Command{
		Use:   "predict FASTA...",
		Short: "Predict each residue's state from sequence",
		Long: `Predict helix (H), strand (E) and coil (C), or DSSP's eight states, for every
sequence. Output is in input order. A confidence of 7 means that the state is
right 70-80% of the time. chou-fasman has no probabilities, and so no confidence.`,
		Example: `  pleat predict protein.fasta --plot track.svg
  pleat predict proteome.fasta.gz -o proteome.3line
  pleat predict protein.fasta --profile protein.a3m --format horiz
  pleat predict protein.fasta --method chou-fasman --explain`,
		Args: needs(1, -1, "one or more FASTA files, or - for standard input"),
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().SortFlags = false
	c.methods = addMethodFlags(a, cmd, analysis.SequenceMethods, a.loadChains)
	addStatesFlag(cmd, &c.predictors.Alphabet)
	cmd.Flags().StringVar(&c.profiles, "profile", "", "a PSSM, a3m, Stockholm, aligned FASTA or .hhm `FILE`, or a folder of them named by id")
	cmd.Flags().StringArrayVar(&c.library, "library", nil, "a 3line file or `SET` of known structures; homologues in it improve the prediction, and are named")
	addJuryFlags(cmd, &c.methods.settings)
	cmd.Flags().IntVar(&c.tables, "tables", 0, "chou-fasman: the published tables of this `YEAR`, 1974 or 1978 (default)")
	cmd.Flags().BoolVar(&c.explain, "explain", false, "chou-fasman: show the nuclei, extensions, overlaps and turns")
	cmd.MarkFlagsMutuallyExclusive("tables", "model", "data")
	c.input = a.addFASTAFlags(cmd)
	c.out = a.addOutput(cmd, report.ThreeLine, report.SS2, report.Horiz, report.GFF3).withPlot(cmd, "the states along each sequence")
	cmd.MarkFlagsMutuallyExclusive("explain", "plot")
	cmd.MarkFlagsMutuallyExclusive("explain", "library")
	return cmd
}

func addStatesFlag(cmd *cobra.Command, alphabet *protein.Alphabet) {
	addParsed(cmd, alphabet, "states", "the `NUMBER` of states: 3 (default) or 8", func(count string) (protein.Alphabet, error) {
		chosen, ok := map[string]protein.Alphabet{"3": protein.Three, "8": protein.Eight}[count]
		if !ok {
			return "", errors.New("want 3 or 8")
		}
		return chosen, nil
	})
}

func addJuryFlags(cmd *cobra.Command, settings *analysis.Settings) {
	addParsed(cmd, &settings.Jury, "jury", "jury: its `METHODS`, each with an optional weight (default "+analysis.DefaultJury+")", analysis.ParseJury)
	cmd.Flags().BoolVar(&settings.Vote, "vote", false, "jury: count the members' states in place of averaging their probabilities")
}

func (c *predictCommand) run(ctx context.Context, paths []string) error {
	rules, err := c.prepare(ctx)
	if err != nil {
		return err
	}
	frame, format := report.PredictionFrame(c.out.format, c.predictors.Alphabet), c.appendPredictions
	if c.explain {
		frame = report.ExplanationFrame(c.out.format)
		format = func(dst []byte, seq protein.Sequence) ([]byte, error) {
			return report.AppendExplanation(dst, c.out.format, seq, rules.Explain(seq.Residues)), nil
		}
	}
	c.input.paths, c.input.hintAtProfile = paths, c.profiles == ""
	first := &firstSequences{SequenceReader: c.input}
	if err := c.streamSequences(ctx, first, c.out, frame, format); err != nil {
		return err
	}
	if c.out.plotPath != "" && first.more {
		c.warn(fmt.Sprintf("the plot shows only the first %d sequences", len(first.kept)))
	}
	return c.out.plot(func() report.Figure {
		var tracks []report.Track
		for _, seq := range first.kept {
			if predictions, err := c.predictors.Predict(seq); err == nil {
				tracks = append(tracks, report.Track{Sequence: seq, Predictions: predictions})
			}
		}
		return report.TrackFigure(tracks)
	})
}

// prepare readies the models, and returns Chou-Fasman's if it is among them.
func (c *predictCommand) prepare(ctx context.Context) (rules *choufasman.Model, err error) {
	var library []analysis.Named[sequence.Predictor] // one, or none
	if c.library != nil {
		method, _ := analysis.SequenceMethods.Select(neighbours.Kind) // it is in the table
		model, err := analysis.SequenceMethods.Ready(ctx, method[0], analysis.Supply[protein.Chain, sequence.Predictor]{Data: c.library, Load: c.loadChains})
		if err != nil {
			return nil, err
		}
		library = append(library, model)
	}
	if s := c.methods.settings; (s.Jury != nil || s.Vote) && c.methods.names == nil {
		c.methods.names = []string{jury.Kind}
	}
	if c.predictors.Models, err = c.methods.models(ctx, library...); err != nil {
		return nil, err
	}
	for i, m := range c.predictors.Models {
		if model, ok := m.Model.(*choufasman.Model); ok {
			if rules = model; c.tables != 0 {
				if rules, err = choufasman.Published(c.tables); err != nil {
					return nil, usagef("--tables: %w", err)
				}
			}
			c.predictors.Models[i].Model = rules
		}
	}
	switch {
	case rules == nil && c.tables != 0, c.explain && (rules == nil || len(c.predictors.Models) > 1):
		return nil, usagef("--explain and --tables need --method chou-fasman")
	case c.explain && c.out.format != report.Text && c.out.format != report.TSV && c.out.format != report.JSON:
		return nil, usagef("--explain writes table, tsv or json")
	case (c.out.format == report.SS2 || c.out.format == report.Horiz) && (len(c.predictors.Models) > 1 || c.predictors.Alphabet != protein.Three):
		return nil, usagef("%s holds one method's three states; use 3line, tsv or json", c.out.format)
	}
	if c.profiles != "" {
		source, err := c.openProfiles(c.profiles)
		if err != nil {
			return nil, err
		}
		if err := c.predictors.UseProfiles(source, c.methods.modelPath != ""); err != nil {
			return nil, usageError{err}
		}
	}
	if err := c.predictors.Check(c.methods.all()); err != nil {
		return nil, usageError{err}
	}
	if library != nil {
		c.predictors.UseLibrary(library[0].Model.(*neighbours.Model))
	}
	return rules, nil
}

func (c *predictCommand) appendPredictions(dst []byte, seq protein.Sequence) ([]byte, error) {
	predictions, err := c.predictors.Predict(seq)
	if err != nil {
		return nil, err
	}
	return report.AppendTrack(dst, c.out.format, report.Track{Sequence: seq, Predictions: predictions}), nil
}
