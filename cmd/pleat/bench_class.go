package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"pleat/eval"
	"pleat/internal/analysis"
	"pleat/internal/input"
	"pleat/internal/report"
	"pleat/vsm/class"
)

func (a *app) newBenchClassCommand() *cobra.Command {
	var (
		b                     analysis.ClassBench
		scan                  analysis.ClassScan
		modelPath, subsetPath string
	)
	cmd := &cobra.Command{
		Use:   "class --data SET",
		Short: "Score methods for the structural class",
		Long: `Score methods on the same folds. Given lists, --order, --scale and --rule try
every combination. The network under the default method is never refitted.

Methods:
` + listMethods(analysis.ClassMethods),
		Example: `  pleat bench class --data 25pdb --method all --plot confusion.svg
  pleat bench class --data astral --method lpcc --protocol jackknife
  pleat bench class --data 25pdb --method lpcc --order 1-30 --scale eiip,oobatake-ooi,mean --plot scan.svg`,
	}
	f := addBenchFlags(a, cmd, a.loadDomains, eval.NFold(10), analysis.ClassMethods[0].Name)
	cmd.Flag("plot").Usage = "draw the confusion matrices, or accuracy against order, in `FILE` (.svg, .png or .pdf)"
	cmd.Flags().StringVar(&modelPath, "model", "", "score the model in `FILE`, frozen")
	cmd.Flags().StringVar(&subsetPath, "subset", "", "also give the accuracy on the domains whose ids are in `FILE`")
	addParsed(cmd, &scan.Rules, "rule", "the `RULES`, with commas: "+classRules, parseClassNames)
	addParsed(cmd, &scan.Orders, "order", "lpcc, cepstrum, acf: the `ORDERS`, such as 4 or 2,4,8 or 1-30", countsUpTo(class.MaxOrder))
	addParsed(cmd, &scan.Scales, "scale", "lpcc, cepstrum, acf: the `SCALES`, with commas: "+classScales, parseClassNames)
	cmd.Flags().BoolVar(&scan.Demean, "demean", false, classDemean)
	for _, tuning := range []string{"rule", "order", "scale", "demean"} {
		cmd.MarkFlagsMutuallyExclusive(tuning, "frozen")
		cmd.MarkFlagsMutuallyExclusive(tuning, "model")
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		methods, own, err := benchedMethods(f, analysis.ClassMethods, f.methods, modelPath)
		if err != nil {
			return err
		}
		if err := checkClassTuning(cmd, analysis.ClassTuning{}, methods.Names()...); err != nil {
			return err
		}
		if b.Variants, err = scan.Variants(methods.Names(), a.threads); err != nil {
			return usageError{err}
		}
		if b.Own = own; subsetPath != "" {
			if b.Subset, err = read(a, subsetPath, readIDs); err != nil {
				return err
			}
		}
		f.figure = func(r analysis.BenchResult) report.Figure { return report.ClassBenchFigure(r, b.Variants) }
		return f.run(cmd.Context(), func(bench analysis.Bench, data analysis.BenchData[class.Domain]) (analysis.BenchResult, error) {
			b.Bench = bench
			return b.Run(cmd.Context(), data)
		})
	}
	return cmd
}

func parseClassNames[T class.Rule | class.Scale](text string) (list []T, err error) {
	for field := range strings.SplitSeq(text, ",") {
		item, err := parseClassName[T](field)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, nil
}

func readIDs(r io.Reader, name string) (map[string]bool, error) {
	text, err := input.ReadText(r, name, input.MaxFile)
	ids := map[string]bool{}
	for id := range strings.FieldsSeq(text) {
		ids[strings.Trim(id, `>",;`)] = true
	}
	return ids, err
}
