package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"pleat/cd"
	"pleat/cd/svd"
	"pleat/internal/analysis"
	"pleat/internal/report"
)

type estimateCommand struct {
	*app
	spectrum *spectrumFlags
	protein  *proteinFlags
	methods  *methodFlags[cd.Reference, cd.Estimator]
	solution svd.Solution
	explain  bool
	withFits bool
	out      *output
}

func (a *app) newEstimateCommand() *cobra.Command {
	c := &estimateCommand{app: a}
	cmd := &cobra.Command{
		Use:   "estimate SPECTRUM...",
		Short: "Estimate structure fractions from spectra",
		Long: `Estimate helix, sheet, turn and other, with 95% intervals, from each spectrum in
each file. A spectrum must cover 205-220 nm; the further down it goes, the better.

` + spectrumFormats,
		Example: `  pleat cd estimate sample.txt --baseline buffer.txt --concentration 0.2mg/ml --path-length 1mm
  pleat cd estimate *.csv --units mre --format tsv
  pleat cd estimate spectrum.txt --units mre --method selcon3,cdsstr,contin-ll --data smp180
  pleat cd estimate spectrum.txt --units delta-epsilon --method svd --explain`,
		Args: needs(1, -1, "one or more spectrum files"),
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().SortFlags = false
	c.spectrum = a.addSpectrumFlags(cmd).withConcentrationError(cmd)
	c.protein = a.addProteinFlags(cmd, sequenceUsage)
	c.methods = addMethodFlags(a, cmd, analysis.CDMethods, a.loadReferences)
	addSVDFlags(cmd, &c.methods.settings)
	addParsed(cmd, &c.solution, "solution", "svd: `projector` (default), or basis for the least-squares fit", parseSolution)
	cmd.Flags().BoolVar(&c.explain, "explain", false, "svd: print the paper's tables and both solutions")
	cmd.Flags().BoolVar(&c.withFits, "fit", false, "also print the fitted spectra; JSON always has them")
	c.out = a.addOutput(cmd).withPlot(cmd, "the spectra and their fits")
	return cmd
}

func addSVDFlags(cmd *cobra.Command, settings *analysis.Settings) {
	cmd.Flags().IntVar(&settings.Rank, "rank", 0, "svd: singular values to keep when fitting to --data (default: the number of classes)")
	cmd.Flags().BoolVar(&settings.FourClasses, "four-classes", false, "svd: fit helix, sheet, turn and other to --data, in place of six classes")
}

func parseSolution(name string) (svd.Solution, error) {
	solution, ok := map[string]svd.Solution{"projector": svd.Projector, "basis": svd.Basis}[name]
	if !ok {
		return 0, errors.New("want projector or basis")
	}
	return solution, nil
}

func (c *estimateCommand) run(ctx context.Context, paths []string) error {
	models, paper, err := c.models(ctx)
	if err != nil {
		return err
	}
	samples, err := c.spectrum.samplesOf(paths, c.protein)
	if err != nil {
		return err
	}
	results, failures, err := c.spectrum.recipe.EstimateAll(ctx, samples, models, c.threads)
	if c.skip(failures...); err != nil {
		return err
	}
	c.warnOf(results...)
	err = c.out.write(func(w io.Writer) error {
		if err := report.WriteEstimates(w, c.out.format, results, c.withFits); err != nil || !c.explain {
			return err
		}
		return explainSVD(w, paper, results)
	})
	if err != nil {
		return err
	}
	if c.out.plotPath != "" && len(results) > report.MostPanels {
		c.warn(fmt.Sprintf("the plot shows the first %d of %d spectra", report.MostPanels, len(results)))
	}
	return c.out.plot(func() report.Figure { return report.EstimatesFigure(results) })
}

// models also returns the svd model among them, if there is one.
func (c *estimateCommand) models(ctx context.Context) (models []analysis.Named[cd.Estimator], paper *svd.Model, err error) {
	refit := c.methods.settings.Rank != 0 || c.methods.settings.FourClasses
	if refit && c.methods.data == nil {
		return nil, nil, usagef("--rank and --four-classes refit the svd method, so they need --data, such as --data sp175")
	}
	if models, err = c.methods.models(ctx); err != nil {
		return nil, nil, err
	}
	for i, m := range models {
		if model, ok := m.Model.(*svd.Model); ok {
			paper = model.Using(c.solution)
			models[i].Model = paper
		}
	}
	switch {
	case paper == nil && (refit || c.explain || c.solution != svd.Projector):
		return nil, nil, usagef("--explain, --solution, --rank and --four-classes need --method svd")
	case c.explain && c.out.format != report.Text:
		return nil, nil, usagef("--explain prints tables for people; leave out --format")
	}
	return models, paper, nil
}

func explainSVD(w io.Writer, model *svd.Model, results []analysis.Estimates) error {
	for _, result := range results {
		if result.ShapeOnly {
			continue
		}
		explanation, err := model.Explain(result.Prepared.Spectrum)
		if err != nil {
			return err
		}
		fmt.Fprintln(w)
		if err := report.WriteSVDExplanation(w, result.Sample, explanation); err != nil {
			return err
		}
	}
	return nil
}
