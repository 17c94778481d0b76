package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pleat/eval"
	"pleat/hmm/membrane"
	"pleat/internal/analysis"
)

func (a *app) newBenchMembraneCommand() *cobra.Command {
	var modelPaths []string
	cmd := &cobra.Command{
		Use:   "membrane --data SET",
		Short: "Score predictors of membrane topology",
		Long: `Score methods on the same folds, each refitted in every fold. On deeptmhmm that takes
the hybrid several minutes. The metric accuracy is the share of
proteins whose whole topology is right: the number of helices or strands, each within
reach of the true one, their direction, and the presence of a signal peptide.

--model takes an HMM of your own design, as for pleat hmm, with the labels I, O and M,
and optionally S, B and P. It is trained afresh in each fold.

Methods:
` + listMethods(analysis.MembraneMethods),
		Example: `  pleat bench membrane --data deeptmhmm --method all
  pleat bench membrane --data set160 --model tmhmm --model mine.yaml`,
	}
	f := addBenchFlags(a, cmd, a.loadTopologies, eval.NFold(5), analysis.MembraneMethods[0].Name)
	cmd.Flag("protocol").Usage = strings.Replace(cmd.Flag("protocol").Usage, "(default ", "(default: the set's own folds, else ", 1)
	cmd.Flags().StringArrayVar(&modelPaths, "model", nil, "a YAML `FILE` or a template's name, to retrain; or a trained model file, to score frozen; may be repeated")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		b := analysis.MembraneBench{AnyProtocol: !cmd.Flags().Changed("protocol"), Unexplained: a.warnUnexplained}
		if f.methods != nil || modelPaths == nil {
			if b.Methods, err = analysis.MembraneMethods.Select(f.methods...); err != nil {
				return err
			}
		}
		for _, path := range modelPaths {
			method, err := a.readMembraneMethod(path)
			if err != nil {
				return err
			}
			if slices.Contains(b.Methods.Names(), method.Name) {
				method.Name = path
			}
			b.Methods = append(b.Methods, method)
		}
		return f.run(cmd.Context(), func(bench analysis.Bench, data analysis.BenchData[membrane.Chain]) (analysis.BenchResult, error) {
			b.Bench = bench
			return b.Run(cmd.Context(), data)
		})
	}
	return cmd
}

// readMembraneMethod returns a design to retrain or a model to score as it is, named after its file.
func (a *app) readMembraneMethod(path string) (method analysis.Method[membrane.Chain, membrane.Predictor], err error) {
	model, design, err := readModelOrDesign(a, path, analysis.MembraneMethods)
	switch {
	case err != nil:
		return method, err
	case design == nil:
		return analysis.FrozenMembraneMethod(stem(path), model.Model), nil
	}
	return analysis.MembraneDesign(stem(path), design), membrane.CheckDesign(*design)
}
