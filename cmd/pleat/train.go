package main

import (
	"context"
	"encoding"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/sequence/content"
	"pleat/sequence/sketch"
)

func (a *app) newTrainCommand() *cobra.Command {
	group := newGroup("train", "Fit a method to your own data, and save the model")
	group.Example = `  pleat train gor4 --data chains.3line -o my.model
  pleat predict protein.fasta --model my.model`
	for _, method := range analysis.CDMethods {
		if method.Kind == "" {
			continue
		}
		cmd, settings := newMethodTrainer(a, analysis.CDMethods, method, a.loadRelatedReferences)
		if method.Name == "svd" {
			addSVDFlags(cmd, settings)
		}
		group.AddCommand(cmd)
	}
	for _, method := range analysis.SequenceMethods {
		if method.Kind == "" || method.Cost != nil {
			continue
		}
		cmd, settings := newMethodTrainer(a, analysis.SequenceMethods, method, a.loadChains)
		addReductionFlag(cmd, &settings.Reduction)
		if method.Join != nil {
			addJuryFlags(cmd, settings)
		}
		if method.Name == "lsa" {
			addWindowRankFlag(cmd, &settings.Rank)
		}
		if strings.HasPrefix(method.Name, "gor") {
			cmd.Flags().BoolVar(&settings.Plain, "plain", false, "apply the published formula alone, with no filter or calibration")
		}
		group.AddCommand(cmd)
	}
	group.AddCommand(a.newTrainNetworkCommand(), a.newTrainContentCommand(), a.newTrainCombinedCommand(), a.newTrainSketchCommand())
	group.AddCommand(a.newTrainMembraneCommands()...)
	group.AddCommand(a.newTrainVSMCommands()...)
	return group
}

// newTrainer returns a command that saves what fit makes of --data as -o.
func (a *app) newTrainer(name, short string, fit func(ctx context.Context, data []string) (encoding.BinaryMarshaler, error)) *cobra.Command {
	var (
		data []string
		path string
	)
	cmd := &cobra.Command{Use: name + " --data SET -o FILE", Short: short, Args: needs(0, 0, "the training data after --data")}
	cmd.Flags().StringArrayVar(&data, "data", nil, "a data `SET` or file to learn from; may be repeated")
	cmd.Flags().StringVarP(&path, "output", "o", "", "save the model in `FILE`")
	require(cmd, "data", "output")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkWritable(path); err != nil {
			return err
		}
		model, err := fit(cmd.Context(), data)
		if err != nil {
			return err
		}
		encoded, err := model.MarshalBinary()
		if err != nil {
			return err
		}
		return (&output{app: a, path: path}).write(func(w io.Writer) error {
			_, err := w.Write(encoded)
			return err
		})
	}
	return cmd
}

func newMethodTrainer[S, M any](a *app, table analysis.Methods[S, M], method analysis.Method[S, M], load analysis.Loader[S]) (*cobra.Command, *analysis.Settings) {
	settings := &analysis.Settings{}
	return a.newTrainer(method.Name, strings.ToUpper(method.Summary[:1])+method.Summary[1:], func(ctx context.Context, data []string) (encoding.BinaryMarshaler, error) {
		settings.Seed, settings.Threads = a.seed, a.threads
		named, err := table.Ready(ctx, method, analysis.Supply[S, M]{Data: data, Load: loadOnce(load), Settings: *settings})
		if err != nil {
			return nil, err
		}
		return any(named.Model).(encoding.BinaryMarshaler), nil
	}), settings
}

func (a *app) newTrainContentCommand() *cobra.Command {
	var clusters *clusterFlags
	cmd := a.newTrainer(content.Kind, "Calibrate the fractions that compare takes from a sequence", func(ctx context.Context, data []string) (encoding.BinaryMarshaler, error) {
		chains, heldOut, err := clusters.split(ctx, data)
		if err != nil {
			return nil, err
		}
		if heldOut != nil {
			chains = heldOut
		}
		predictor, err := analysis.SequenceMethods[0].Shipped()
		if err != nil {
			return nil, err
		}
		return content.Options{Predictor: predictor}.Fit(ctx, chains)
	})
	cmd.Long = "Calibrate whole-protein fractions for the embedded predictor. Give eight-state\nchains that it was not trained on, or name their fold."
	clusters = a.addClusterFlags(cmd).withValidationFold(cmd)
	return cmd
}

func (a *app) newTrainCombinedCommand() *cobra.Command {
	return a.newTrainer("combined", "Fit how compare judges and combines its two estimates", func(ctx context.Context, data []string) (encoding.BinaryMarshaler, error) {
		references, err := a.loadRelatedReferences(ctx, data...)
		if err != nil {
			return nil, err
		}
		comparer, err := analysis.FitComparer(ctx, references)
		return comparer.Combined, err
	})
}

func (a *app) newTrainSketchCommand() *cobra.Command {
	return a.newTrainer(sketch.Kind, "Sketch a training set, so that bench can recognise its chains", func(ctx context.Context, data []string) (encoding.BinaryMarshaler, error) {
		chains, err := a.loadChains(ctx, data...)
		return sketch.New(chains), err
	})
}
