package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/vsm/modes"
)

func (a *app) newModesCommand() *cobra.Command {
	var (
		o      = analysis.ModesOptions{Preparation: modes.Preparation{Missing: modes.Drop, Rank: 2}}
		layout = modes.Layout{Labels: modes.Detect, Warn: a.warn}
		view   report.ModesView
	)
	cmd := &cobra.Command{
		Use:   "modes TABLE",
		Short: "Find the characteristic modes of a matrix",
		Long: `Decompose a labelled matrix, such as genes by times or wavelengths by temperatures,
into the few patterns that its rows share. The table is delimited text or xlsx.

Views, for --show:
  values          singular values, beside those of shuffled copies
  modes           each mode's amplitude in each column
  rows            each row's coefficients, and the share of it that each mode carries
  reconstruction  the matrix as --rank modes give it
  stability       how the modes change when columns are left out
  dynamics        the matrix that carries the modes from one time to the next`,
		Example: `  pleat modes ratios.tsv --log --normalise --plot modes.svg
  pleat modes ratios.tsv --log --normalise --rank 3 --show rows -o rows.tsv
  pleat modes ratios.tsv --log --normalise --show dynamics
  pleat cd convert melt.csv --format tsv | pleat modes -`,
		Args: needs(1, 1, "a table, or - for standard input"),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&o.Log, "log", false, "take logarithms first, for ratios")
	flags.BoolVar(&o.Centre, "centre", false, "subtract the means of the rows and of the columns")
	flags.BoolVar(&o.Normalise, "normalise", false, "centre, then scale until rows have length one and columns equal lengths")
	addParsed(cmd, &o.Missing, "missing", "the `WAY` with gaps: drop the row (default), or fill by its mean, or by svd of --rank modes", oneOfTheseWords([]modes.Filling{modes.Drop, modes.RowMean, modes.LowRank}))
	addParsed(cmd, &o.Rank, "rank", "the `NUMBER` of modes to describe (default 2)", countUpTo(1e6))
	addParsed(cmd, &view, "show", "the `VIEW` to write (default values)", oneOfTheseWords(report.ModesViews))
	flags.StringSliceVar(&layout.Columns, "columns", nil, "use only these `HEADINGS`, with commas; first:last is a range")
	flags.StringSliceVar(&o.SkipRows, "skip-rows", nil, "leave out the rows with these `NAMES`")
	flags.StringVar(&o.Group, "group", "", "colour the plot's rows by the label column with this `HEADING`")
	flags.BoolVar(&o.GroupedOnly, "grouped-only", false, "use only the rows that have a --group")
	flags.StringSliceVar(&o.Without, "without", nil, "stability: leave out these `HEADINGS` together, in place of each in turn")
	flags.StringSliceVar(&o.Times, "times", nil, "the columns' `TIMES`, with commas and NA for none (default: from the headings)")
	addParsed(cmd, &o.Shuffles, "shuffles", "the `NUMBER` of shuffled copies (default 20, and fewer for a large matrix)", countUpTo(1e5))
	addParsed(cmd, &layout.Labels, "labels", "the `NUMBER` of leading columns that are labels (default: found from the file)", func(text string) (int, error) {
		if text == "0" {
			return 0, nil
		}
		return countUpTo(1e3)(text)
	})
	flags.BoolVar(&layout.NoHeader, "no-header", false, "the first line is data")
	out := a.addOutput(cmd).withPlot(cmd, "the singular values, modes, coefficients and reconstructions")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if view == "" && o.Without != nil {
			view = report.ModeStability
		}
		view = cmp.Or(view, report.ModeValues)
		o.Stability, o.Dynamics, o.Seed, o.Threads = view == report.ModeStability, view == report.ModeDynamics, a.seed, a.threads
		if o.Shuffle = view == report.ModeValues || out.plotPath != "" || out.format == report.JSON; out.format == report.JSON {
			o.Listed = report.ModesInJSON
		}
		if o.GroupedOnly && o.Group == "" {
			return usagef("--grouped-only needs --group")
		} else if o.Without != nil && !o.Stability {
			return usagef("--without needs --show stability; to leave columns out of the analysis, choose --columns")
		}
		matrix, err := read(a, paths[0], layout.Read)
		if err != nil {
			return err
		}
		result, err := o.Run(cmd.Context(), matrix)
		if err != nil {
			return err
		}
		for _, warning := range result.Warnings {
			a.warn(warning)
		}
		if err := out.write(func(w io.Writer) error { return report.WriteModes(w, out.format, result, view) }); err != nil {
			return err
		}
		return out.plot(func() report.Figure { return report.ModesFigure(result) })
	}
	return cmd
}

func oneOfTheseWords[T ~string](choices []T) func(string) (T, error) {
	return func(text string) (T, error) {
		choice := T(strings.ToLower(text))
		if !slices.Contains(choices, choice) {
			return "", fmt.Errorf("want one of %s", strings.Trim(fmt.Sprint(choices), "[]"))
		}
		return choice, nil
	}
}
