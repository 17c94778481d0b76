package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"pleat/eval"
	"pleat/internal/analysis"
	"pleat/sequence"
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
	cmd.Flags().StringVar(&modelPath, "model", "", "score the model in `FILE`, frozen; or retrain an HMM's YAML file or template in each fold")
	cmd.Flags().StringArrayVar(&predictions, "predictions", nil, "also score another program's 3line, .ss2 or .horiz `FILE`, or a folder of them")
	cmd.Flags().StringArrayVar(&trainedOn, "trained-on", nil, "the `SET`, 3line or FASTA file that --model or the other programs learnt from, to count homologues in it")
	addStatesFlag(cmd, &b.Alphabet)
	addReductionFlag(cmd, &f.bench.Settings.Reduction)
	addJuryFlags(cmd, &f.bench.Settings)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		ctx := cmd.Context()
		if b.Methods, b.Own, err = benchedPredictors(f, modelPath); err != nil {
			return err
		}
		if b.TrainedOn, err = a.loadResidues(ctx, trainedOn); err != nil {
			return err
		}
		for _, path := range predictions {
			chains, err := a.readPredictions(path)
			if err != nil {
				return err
			}
			b.Outside = append(b.Outside, analysis.Named[[]protein.Chain]{Name: stem(path), Model: chains})
		}
		return f.run(ctx, func(bench analysis.Bench, data analysis.BenchData[protein.Chain]) (analysis.BenchResult, error) {
			b.Bench = bench
			return b.Run(ctx, data)
		})
	}
	return cmd
}

// benchedPredictors is benchedMethods, with an HMM's design as one more method.
func benchedPredictors(f *benchFlags[protein.Chain], modelPath string) (methods analysis.Methods[protein.Chain, sequence.Predictor], own analysis.Named[sequence.Predictor], err error) {
	if modelPath == "" || f.bench.Frozen {
		return benchedMethods(f, analysis.SequenceMethods, f.methods, modelPath)
	}
	own, design, err := readModelOrDesign(f.app, modelPath, analysis.SequenceMethods)
	if err == nil && (design == nil || f.methods != nil) {
		methods, err = methodsBeside(own, f.bench, analysis.SequenceMethods, f.methods)
	}
	if err != nil || design == nil {
		return methods, own, err
	}
	method, err := analysis.SequenceDesign(stem(modelPath), *design)
	if slices.Contains(methods.Names(), method.Name) {
		method.Name = modelPath
	}
	return append(slices.Clone(methods), method), own, err
}

// loadResidues returns the sequences of data sets and files, with or without labels.
func (a *app) loadResidues(ctx context.Context, names []string) (residues []protein.Residues, err error) {
	keep := func(chain protein.Chain) error {
		residues = append(residues, chain.Residues)
		return nil
	}
	for _, name := range names {
		source := analysis.UnlabelledChains(&fastaFiles{app: a, paths: []string{name}, forceProtein: true}, a.skip)
		if !isFile(name) {
			chains, err := a.loadChains(ctx, name)
			if err != nil {
				return nil, err
			}
			source = analysis.Each(chains)
		}
		if err := source(keep); err != nil {
			return nil, err
		}
	}
	return residues, nil
}
