package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"pleat/eval"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

func (a *app) newBenchSequenceCommand() *cobra.Command {
	var (
		b                      = analysis.SequenceBench{Alphabet: protein.Three}
		modelPath              string
		predictions, trainedOn []string
	)
	cmd := &cobra.Command{
		Use:   "sequence --data SET",
		Short: "Score predictors of per-residue states",
		Long: `Score methods by Q3 and SOV on the same folds. Each is refitted in every fold,
but for the network, which is scored frozen unless you pass --refit.

Methods:
` + listMethods(analysis.SequenceMethods),
		Example: `  pleat bench sequence --data cb513 --method gor3 --protocol 10-fold
  pleat bench sequence --data truth.3line --predictions psipred.3line --plot figures.svg`,
	}
	f := addBenchFlags(a, cmd, a.loadChains, eval.NFold(10), analysis.SequenceMethods[0].Name)
	cmd.Flags().StringVar(&modelPath, "model", "", "score the model in `FILE`, frozen")
	cmd.Flags().StringArrayVar(&predictions, "predictions", nil, "also score another program's 3line, .ss2 or .horiz `FILE`, or a folder of them")
	cmd.Flags().StringArrayVar(&trainedOn, "trained-on", nil, "the `SET` that the frozen models or other programs learnt from, to count homologues in it")
	addStatesFlag(cmd, &b.Alphabet)
	addReductionFlag(cmd, &f.bench.Settings.Reduction)
	addJuryFlags(cmd, &f.bench.Settings)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		ctx := cmd.Context()
		if b.Methods, b.Own, err = benchedMethods(a, analysis.SequenceMethods, f.methods, modelPath); err != nil {
			return err
		}
		if b.TrainedOn, err = a.loadChains(ctx, trainedOn...); err != nil {
			return err
		}
		for _, path := range predictions {
			chains, err := a.readPredictions(path)
			if err != nil {
				return err
			}
			name := strings.TrimSuffix(filepath.Base(displayName(path)), filepath.Ext(path))
			b.Outside = append(b.Outside, analysis.Named[[]protein.Chain]{Name: name, Model: chains})
		}
		return f.run(ctx, func(bench analysis.Bench, data analysis.BenchData[protein.Chain]) (analysis.BenchResult, error) {
			b.Bench = bench
			return b.Run(ctx, data)
		})
	}
	return cmd
}
