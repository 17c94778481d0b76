package main

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"pleat/eval"
	"pleat/internal/analysis"
	"pleat/internal/report"
)

func (a *app) newBenchCommand() *cobra.Command {
	group := newGroup("bench", "Cross-validate methods, with homologues kept together")
	group.Example = `  pleat bench sequence --data cb513 --method gor1,gor3,gor4
  pleat bench cd --data sp175 --method all --plot cd.svg
  pleat bench combined --data sp175 --method all`
	group.AddCommand(a.newBenchSequenceCommand(), a.newBenchCDCommand(), a.newBenchCombinedCommand(),
		a.newBenchMembraneCommand(), a.newBenchClassCommand(), a.newBenchSegmentsCommand())
	return group
}

// benchFlags are those of every task, whose samples are S.
type benchFlags[S any] struct {
	app              *app
	load             analysis.Loader[S]
	bench            analysis.Bench
	data, also, test []string
	methods          []string
	clusters         *clusterFlags
	foldsPath        string
	out              *output
	figure           func(analysis.BenchResult) report.Figure
}

func addBenchFlags[S any](a *app, cmd *cobra.Command, load analysis.Loader[S], protocol eval.Protocol, defaultMethod string) *benchFlags[S] {
	f := &benchFlags[S]{app: a, load: load, bench: analysis.Bench{Protocol: protocol}, figure: report.BenchFigure}
	cmd.Args = needs(0, 0, "the data after --data")
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.data, "data", nil, "the data `SET` or file; may be repeated")
	flags.StringSliceVar(&f.methods, "method", nil, "a method's `NAME`, several with commas, or all (default "+defaultMethod+")")
	addParsed(cmd, &f.bench.Protocol, "protocol", "a `PROTOCOL`: jackknife, 10-fold (or any N-fold), holdout or resubstitution (default "+string(protocol)+")", eval.ParseProtocol)
	flags.StringArrayVar(&f.test, "test", nil, "train on --data, and test on this `SET`")
	flags.StringArrayVar(&f.also, "also", nil, "also train each fold on this `SET`, less the relatives of its test proteins")
	f.clusters = a.addClusterFlags(cmd)
	flags.BoolVar(&f.bench.RandomFolds, "random-folds", false, "let homologues fall in different folds, which flatters most methods")
	flags.BoolVar(&f.bench.Frozen, "frozen", false, "score the embedded models as they are")
	flags.BoolVar(&f.bench.Refit, "refit", false, "refit even the network and slow methods in each fold, however long that takes")
	flags.StringVar(&f.foldsPath, "export-folds", "", "write each protein's cluster and fold to `FILE`")
	f.out = a.addOutput(cmd).withPlot(cmd, "predicted against observed, and for states the confusion and calibration,")
	require(cmd, "data")
	cmd.MarkFlagsMutuallyExclusive("test", "protocol")
	cmd.MarkFlagsMutuallyExclusive("clusters", "random-folds")
	cmd.MarkFlagsMutuallyExclusive("frozen", "refit")
	return f
}

// run loads the data, has the task score them, and writes the results.
func (f *benchFlags[S]) run(ctx context.Context, task func(analysis.Bench, analysis.BenchData[S]) (analysis.BenchResult, error)) error {
	if folds := filepath.Clean(f.foldsPath); f.foldsPath != "" && (folds == filepath.Clean(f.out.path) || folds == filepath.Clean(f.out.plotPath)) {
		return usagef("--export-folds names the same file as -o or --plot")
	}
	data := analysis.BenchData[S]{OneFold: f.test != nil}
	tested, extra := f.data, f.also
	if data.OneFold {
		tested, extra = f.test, slices.Concat(f.data, f.also)
	}
	var err error
	if data.Tested, err = f.load(ctx, tested...); err != nil {
		return err
	}
	if data.Extra, err = f.load(ctx, extra...); err != nil {
		return err
	}
	members, err := f.clusters.members()
	if err != nil {
		return err
	}
	if members != nil {
		f.bench.Clusters = make(map[string]string, len(members))
		for id, member := range members {
			f.bench.Clusters[id] = member.Cluster
		}
	}
	if err := errors.Join(f.app.checkNotInput(f.foldsPath), checkWritable(f.foldsPath)); err != nil {
		return err
	}
	f.bench.Settings.Seed, f.bench.Settings.Threads = f.app.seed, f.app.threads
	var finish func()
	f.bench.Progress, finish = f.app.progress()
	result, err := task(f.bench, data)
	if finish(); err != nil {
		return err
	}
	if err := f.out.write(func(w io.Writer) error { return report.WriteBench(w, f.out.format, result) }); err != nil {
		return err
	}
	if f.foldsPath != "" {
		if err := f.app.save(f.foldsPath, func(w io.Writer) error { return report.WriteFolds(w, result.Members) }); err != nil {
			return err
		}
	}
	return f.out.plot(func() report.Figure { return f.figure(result) })
}
