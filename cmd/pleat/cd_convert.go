package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"pleat/cd"
	"pleat/internal/analysis"
	"pleat/internal/report"
)

type convertCommand struct {
	*app
	spectrum    *spectrumFlags
	protein     *proteinFlags
	conversion  analysis.Conversion
	withVoltage bool
	out         *output
}

func (a *app) newConvertCommand() *cobra.Command {
	c := &convertCommand{app: a}
	cmd := &cobra.Command{
		Use:   "convert FILE...",
		Short: "Read, process and rewrite instrument files",
		Long: `Write the x axis and a column for each CD trace, as measured unless a flag asks
otherwise. The steps run in this order: average, subtract the baseline, zero,
drop noise, smooth, resample, cut the range, change the unit.

The format two-column is what DichroWeb and BeStSel take.

` + spectrumFormats,
		Example: `  pleat cd convert scan.jws -o scan.csv --plot scan.png
  pleat cd convert scans.dat --average --baseline buffer.dat --concentration 0.2mg/ml --path-length 1mm --to mre
  pleat cd convert scan.txt --a280 0.31/cm --sequence protein.fasta --path-length 1mm --to delta-epsilon
  pleat cd convert scan.txt --usable --smooth 7 --step 1 --format two-column -o dichroweb.txt`,
		Args: needs(1, -1, "one or more instrument files or tables"),
		RunE: func(_ *cobra.Command, paths []string) error { return c.run(paths) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addParsed(cmd, &c.conversion.To, "to", "convert to this `UNIT`: mdeg, mre or delta-epsilon", cd.ParseUnit)
	c.spectrum = a.addSpectrumFlags(cmd)
	c.spectrum.recipe.UnitOptional, c.spectrum.blanksWelcome = true, true
	flags.BoolVar(&c.conversion.AverageRepeats, "average-repeats", false, "average the repeats of each sample, and keep the samples apart")
	flags.BoolVar(&c.conversion.Usable, "usable", false, "drop the short-wave end where the voltage or the repeats show noise")
	addParsed(cmd, &c.conversion.Smooth, "smooth", "Savitzky-Golay smoothing over this odd number of `POINTS`, such as 7", parseWindow)
	addParsed(cmd, &c.conversion.Step, "step", "resample at this `STEP` of the x axis, such as 1 (nm)", numberIn(0.01, 100, "nm"))
	c.protein = a.addProteinFlags(cmd, sequenceUsage)
	flags.BoolVar(&c.withVoltage, "voltage", false, "write the detector voltage after each trace")
	c.out = a.addOutput(cmd, report.CSV, report.TwoColumn).withPlot(cmd, "the traces and the detector voltage")
	return cmd
}

func parseWindow(text string) (int, error) {
	points, err := strconv.Atoi(text)
	if err != nil || points < 5 || points > 1001 || points%2 == 0 {
		return 0, errors.New("want an odd number of points from 5 to 1001")
	}
	return points, nil
}

func (c *convertCommand) run(paths []string) error {
	samples, err := c.spectrum.samplesOf(paths, c.protein)
	if err != nil {
		return err
	}
	columns, failures, err := c.spectrum.recipe.Convert(samples, c.conversion)
	if c.skip(failures...); err != nil {
		return err
	}
	if c.out.format == report.TwoColumn && len(columns) > 1 {
		return fmt.Errorf("two-column holds one trace, and there are %d; pass --average if they are repeats, or choose one with --column and --average-repeats", len(columns))
	}
	c.remark(columns)
	if err := c.out.write(func(w io.Writer) error { return report.WriteConverted(w, c.out.format, columns, c.withVoltage) }); err != nil {
		return err
	}
	return c.out.plot(func() report.Figure { return report.ConvertedFigure(columns) })
}

// remark says what the columns themselves cannot.
func (c *convertCommand) remark(columns []analysis.Converted) {
	switch cuvette := c.spectrum.recipe.Cuvette; {
	case cuvette.Concentration == cd.Concentration{} && cuvette.PathCM == 0:
	case c.conversion.To == "":
		c.warn("the concentration and the path length are used only with --to mre or --to delta-epsilon")
	default:
		c.note("%s", report.DescribeCuvette(cuvette, 0))
	}
	if c.withVoltage && !slices.ContainsFunc(columns, func(column analysis.Converted) bool { return column.Voltage != nil }) {
		c.warn("no detector voltage was recorded")
	}
	told := map[string]bool{}
	for _, column := range columns {
		switch cut := column.Cut; {
		case cut == nil || told[column.File]:
			continue
		case c.conversion.Usable:
			c.note("%s: %v", column.Name, cut)
		case slices.Min(column.X) < cut.Below:
			c.warn(fmt.Sprintf("%s: below %.4g nm %s; --usable drops that part", column.File, cut.Below, cut.Reason))
		}
		told[column.File] = true
	}
}
