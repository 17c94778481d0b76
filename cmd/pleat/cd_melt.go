package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pleat/cd"
	"pleat/internal/analysis"
	"pleat/internal/report"
)

type meltCommand struct {
	*app
	spectrum *spectrumFlags
	protein  *proteinFlags
	methods  *methodFlags[cd.Reference, cd.Estimator]
	melter   analysis.Melter
	part     report.MeltPart
	out      *output
}

func (a *app) newMeltCommand() *cobra.Command {
	c := &meltCommand{app: a, part: report.MeltFit, melter: analysis.Melter{Celsius: 25}}
	cmd := &cobra.Command{
		Use:   "melt FILE...",
		Short: "Fit unfolding by heat or by a denaturant",
		Long: `Fit two states with sloping baselines, for Tm and the enthalpy or for Cm and m,
with 95% intervals. A series with no transition says so and gives no midpoint,
and one with two or three says about where they lie.

A series is a scan over temperature or denaturant at one wavelength, a file with a
spectrum for each condition, or a file for each condition. Whole spectra also give
their SVD, and if their unit is known, the structure at each condition by one --method.`,
		Example: `  pleat cd melt ramp.csv --plot melt.png
  pleat cd melt lysozyme_*C.txt --baseline buffer.txt --concentration 0.2mg/ml --path-length 1mm
  pleat cd melt urea.csv --conditions 0:8:0.5 --variable denaturant --wavelength 222
  pleat cd melt ramp.csv --show points --format tsv`,
		Args: needs(1, -1, "the files of a series"),
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().SortFlags = false
	addParsed(cmd, &c.melter.Conditions, "conditions", "each spectrum's °C or M, in order: a `LIST` such as 20,25,32, or first:last:step", parseConditions)
	addParsed(cmd, &c.melter.Variable, "variable", "`WHAT` varies, if the file does not say: temperature or denaturant", oneOf(cd.Temperature, cd.Denaturant))
	addParsed(cmd, &c.melter.Wavelength, "wavelength", "fit the signal at this wavelength in `NM` (default: the main change over all)", numberIn(150, 900, "nm"))
	addParsed(cmd, &c.melter.Celsius, "temperature", "the `CELSIUS` of a titration, for its energies (default 25)", numberIn(-20, 120, "C"))
	addParsed(cmd, &c.part, "show", "the `PART` to write: fit (default), points or components; JSON has all", oneOf(report.MeltFit, report.MeltPoints, report.MeltComponents))
	c.spectrum = a.addSpectrumFlags(cmd).withConcentrationError(cmd)
	c.spectrum.recipe.UnitOptional = true
	c.protein = a.addProteinFlags(cmd, sequenceUsage)
	c.methods = addMethodFlags(a, cmd, analysis.CDMethods, a.loadReferences)
	c.out = a.addOutput(cmd).withPlot(cmd, "the fit, the spectra and their components")
	return cmd
}

func oneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		if choice := T(strings.ToLower(text)); slices.Contains(choices, choice) {
			return choice, nil
		}
		return "", fmt.Errorf("want one of %v", choices)
	}
}

func parseConditions(text string) ([]float64, error) {
	const most = 100_000
	errList := errors.New("want numbers with decimal points, such as 0,0.5,1.25, or first:last:step, such as 20:90:5")
	var conditions []float64
	for item := range strings.SplitSeq(text, ",") {
		var numbers []float64
		for part := range strings.SplitSeq(item, ":") {
			number, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
			if err != nil || !(math.Abs(number) < 1e6) {
				return nil, errList
			}
			numbers = append(numbers, number)
		}
		switch len(numbers) {
		case 1:
			conditions = append(conditions, numbers[0])
		case 3:
			first, last := numbers[0], numbers[1]
			step := math.Copysign(numbers[2], last-first)
			steps := (last - first) / step
			if !(steps+float64(len(conditions)) < most) || math.Abs(steps-math.Round(steps)) > 1e-6 {
				return nil, fmt.Errorf("steps of %g do not lead from %g to %g; the order is first:last:step", numbers[2], first, last)
			}
			for i := range int(math.Round(steps)) + 1 {
				conditions = append(conditions, math.Round((first+float64(i)*step)*1e9)/1e9)
			}
		default:
			return nil, errList
		}
	}
	return conditions, nil
}

func (c *meltCommand) run(ctx context.Context, paths []string) error {
	if c.methods.all() || len(c.methods.names) > 1 {
		return usagef("a melt takes one --method; `pleat cd estimate` sets several side by side")
	}
	models, err := c.methods.models(ctx)
	if err != nil {
		return err
	}
	samples, err := c.spectrum.samplesOf(paths, c.protein)
	if err != nil {
		return err
	}
	c.melter.Recipe, c.melter.Model, c.melter.Threads = c.spectrum.recipe, models[0], c.threads
	melts, failures, err := c.melter.Analyse(ctx, samples)
	if c.skip(failures...); err != nil {
		return err
	}
	if c.part == report.MeltComponents && !slices.ContainsFunc(melts, func(m analysis.Melt) bool { return m.Spectra != nil }) {
		return errors.New("a melt at one wavelength has no components; they need a spectrum for each condition")
	}
	for _, m := range melts {
		for _, warning := range m.Warnings {
			c.warn(m.Name + ": " + warning)
		}
	}
	if err := c.out.write(func(w io.Writer) error { return report.WriteMelts(w, c.out.format, c.part, melts) }); err != nil {
		return err
	}
	if c.out.plotPath != "" && len(melts) > report.MostMelts {
		c.warn(fmt.Sprintf("the plot shows the first %d of %d series", report.MostMelts, len(melts)))
	}
	return c.out.plot(func() report.Figure { return report.MeltFigure(melts) })
}
