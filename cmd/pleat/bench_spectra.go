package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pleat/cd"
	"pleat/eval"
	"pleat/internal/analysis"
)

func (a *app) newBenchCDCommand() *cobra.Command {
	b, modelPath := analysis.CDBench{Load: a.loadReferences}, ""
	cmd := &cobra.Command{
		Use:   "cd --data SET",
		Short: "Score estimators of fractions from CD spectra",
		Long: `Score methods by the RMSD of each fraction and the coverage of their intervals,
on the same folds. The intervals of selcon3, cdsstr and contin-ll take a further
leave-one-out in each fold, so they are scored only with --refit.

Methods:
` + listMethods(analysis.CDMethods),
		Example: `  pleat bench cd --data sp175 --method all --range 190-240
  pleat bench cd --data sp43 --frozen`,
	}
	f := addBenchFlags(a, cmd, a.loadSequencedReferences, eval.Jackknife, analysis.CDMethods[0].Name)
	cmd.Flags().StringVar(&modelPath, "model", "", "score the model in `FILE`, frozen")
	addBenchRangeFlag(cmd, &b.Range)
	addSVDFlags(cmd, &f.bench.Settings)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if b.Methods, b.Own, err = benchedMethods(f, analysis.CDMethods, f.methods, modelPath); err != nil {
			return err
		}
		return f.run(cmd.Context(), func(bench analysis.Bench, data analysis.BenchData[cd.Reference]) (analysis.BenchResult, error) {
			b.Bench = bench
			return b.Run(cmd.Context(), data)
		})
	}
	return cmd
}

func (a *app) newBenchCombinedCommand() *cobra.Command {
	b := analysis.CDBench{Load: a.loadReferences}
	cmd := &cobra.Command{
		Use:   "combined --data SET",
		Short: "Score the estimate from CD and sequence together",
		Long: `Score what compare gives on references that have a sequence. The methods are
combined, cd and sequence. The CD model and the combination are refitted in each
fold; the network is frozen. Every protein is combined whatever its verdict, and
"flagged" is the share whose verdict is not agree.`,
		Example: `  pleat bench combined --data sp175 --method all
  pleat bench combined --data mp180 --also smp180 --range 200-240`,
	}
	f := addBenchFlags(a, cmd, a.loadSequencedReferences, eval.Jackknife, analysis.CombinedSources[0])
	addBenchRangeFlag(cmd, &b.Range)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		sources := f.methods
		if sources == nil {
			sources = analysis.CombinedSources[:1]
		} else if slices.Contains(sources, analysis.All) {
			sources = analysis.CombinedSources
		}
		for _, source := range sources {
			if !slices.Contains(analysis.CombinedSources, source) {
				return usagef("unknown method %q; use %s or all", source, strings.Join(analysis.CombinedSources, ", "))
			}
		}
		return f.run(cmd.Context(), func(bench analysis.Bench, data analysis.BenchData[cd.Reference]) (analysis.BenchResult, error) {
			b.Bench = bench
			return b.RunCombined(cmd.Context(), data, sources)
		})
	}
	return cmd
}

func addBenchRangeFlag(cmd *cobra.Command, r *cd.Range) {
	addParsed(cmd, r, "range", "use only these `WAVELENGTHS`, such as 190-240", cd.ParseRange)
}
