package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"pleat/eval"
	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence/protein"
)

func (a *app) newBenchSegmentsCommand() *cobra.Command {
	var (
		b         analysis.SegmentsBench
		modelPath string
	)
	cmd := &cobra.Command{
		Use:   "segments --data SET",
		Short: "Score methods that call whole segments",
		Long: `Score methods on segments whose true boundaries are given, so that the accuracy
is not a Q3. Given lists, --vocabulary, --rank and -k try every combination.

Methods:
` + listMethods(analysis.SegmentMethods),
		Example: `  pleat bench segments --data cb513 --method all
  pleat bench segments --data cb513 --method vsm,lsa --vocabulary aa,chem,types -k 5
  pleat bench segments --data cb513 --method lsa --split 50/30 --together`,
	}
	f := addBenchFlags(a, cmd, a.loadChains, eval.NFold(10), analysis.SegmentMethods[0].Name)
	cmd.Flag("plot").Usage = "draw the confusion matrices and calibration in `FILE` (.svg, .png or .pdf)"
	cmd.Flags().StringVar(&modelPath, "model", "", "score the model in `FILE`, frozen")
	tuning := a.addSegmentTuningFlags(cmd, true)
	cmd.Flags().BoolVar(&b.Together, "together", false, segmentsTogether)
	addParsed(cmd, &b.Split, "split", "train on the first chains and test on the next, in these `NUMBERS`; the paper's are 50/30", parseSplit)
	cmd.Flags().BoolVar(&b.EachSegment, "leave-segment-out", false, "vsm, lsa: call each training segment by all the others, those of its own chain included")
	addSegmentReductionFlag(cmd, &f.bench.Settings.Reduction)
	for _, other := range []string{"protocol", "test"} {
		cmd.MarkFlagsMutuallyExclusive("split", other)
	}
	for _, other := range []string{"protocol", "test", "also", "model", "together"} {
		cmd.MarkFlagsMutuallyExclusive("leave-segment-out", other)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if b.Methods, b.Own, err = benchedMethods(f, analysis.SegmentMethods, impliedSegmentMethods(cmd, f.methods), modelPath); err != nil {
			return err
		}
		if err := checkSegmentFlags(cmd, b.Methods.Names()); err != nil {
			return err
		}
		if b.Vocabularies, err = tuning.vocabularies(); err != nil {
			return err
		}
		f.figure = report.SegmentsBenchFigure
		return f.run(cmd.Context(), func(bench analysis.Bench, data analysis.BenchData[protein.Chain]) (analysis.BenchResult, error) {
			b.Bench, b.Ks, b.Ranks = bench, tuning.ks, tuning.ranks
			return b.Run(cmd.Context(), data)
		})
	}
	return cmd
}

func parseSplit(text string) ([2]int, error) {
	before, after, _ := strings.Cut(text, "/")
	train, err1 := countUpTo(1e9)(before)
	test, err2 := countUpTo(1e9)(after)
	if err1 != nil || err2 != nil {
		return [2]int{}, errors.New("want two numbers of chains, such as 50/30")
	}
	return [2]int{train, test}, nil
}
