package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pleat/cd"
	"pleat/cd/instrument"
	"pleat/internal/analysis"
)

// Parts of the help of every command that reads spectra.
const (
	spectrumFormats = `Files are recognised by content: JASCO (text and .jws), Chirascan, Aviv, BioLogic,
Olis, ISA, .gen, .pcd, and tables or xlsx with a column for each sample.`
	sequenceUsage = "take the residue weight and length from this FASTA `FILE`"
)

// spectrumFlags say how files become spectra.
type spectrumFlags struct {
	app            *app
	recipe         analysis.Recipe
	baselines      []string
	baselineColumn string
	// blanksWelcome is for a command that makes no protein of what it reads.
	blanksWelcome bool
}

func (a *app) addSpectrumFlags(cmd *cobra.Command) *spectrumFlags {
	f := &spectrumFlags{app: a}
	r := &f.recipe
	addParsed(cmd, &r.Unit, "units", "the `UNIT` of a file that states none: mdeg, mre or delta-epsilon", cd.ParseUnit)
	cmd.Flags().StringArrayVar(&f.baselines, "baseline", nil, "subtract the buffer scan in `FILE`; several are averaged")
	cmd.Flags().StringVar(&f.baselineColumn, "baseline-column", "", "the buffer is the column with this `NAME` or number: in --baseline, else in each sample's own file")
	addParsed(cmd, &r.Cuvette.Concentration, "concentration", "protein `AMOUNT`, such as 0.2mg/ml or 15uM", cd.ParseConcentration)
	addParsed(cmd, &r.Cuvette.A280, "a280", "take the concentration from the sequence and this `ABSORBANCE` of the sample, such as 0.31/cm", cd.ParseAbsorbance)
	addParsed(cmd, &r.Disulfides, "disulfides", "the `NUMBER` of disulfide bonds, for --a280 (default 0)", parseCount)
	cmd.MarkFlagsMutuallyExclusive("concentration", "a280")
	addParsed(cmd, &r.Cuvette.PathCM, "path-length", "cuvette `LENGTH`, such as 1mm, 0.1cm or 100um", cd.ParsePathLength)
	addParsed(cmd, &r.Cuvette.ResidueWeight, "residue-weight", "mean residue `WEIGHT` in g/mol (default: from the sequence, else 110)", cd.ParseResidueWeight)
	addParsed(cmd, &r.Range, "range", "use only these `WAVELENGTHS`, such as 195-240", cd.ParseRange)
	addParsed(cmd, &r.Zero, "zero", "shift the signal to zero over these `WAVELENGTHS`, such as 255-260", cd.ParseRange)
	addParsed(cmd, &r.VoltageLimit, "voltage-limit", "the detector `VOLTS` beyond which the signal is noise, or 0 for none (default: by instrument)", parseVolts)
	cmd.Flags().StringVar(&r.Column, "column", "", "take the one column with this `NAME`, temperature or number from each file")
	cmd.Flags().BoolVar(&r.Average, "average", false, "treat every file and column as a repeat of one sample")
	return f
}

func parseCount(text string) (int, error) {
	count, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0, errors.New("want a whole number, 0 or more")
	}
	return int(count), nil
}

// numberIn returns a parser of a number from low to high, which may end in its unit.
func numberIn(low, high float64, unit string) func(string) (float64, error) {
	return func(text string) (float64, error) {
		value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(strings.TrimSuffix(text, unit)), ",", ".", 1), 64)
		if err != nil || !(value >= low && value <= high) {
			return 0, fmt.Errorf("want a number from %g to %g", low, high)
		}
		return value, nil
	}
}

func parseVolts(text string) (*float64, error) {
	volts, err := numberIn(0, 1e6, "V")(text)
	return &volts, err
}

// withConcentrationError adds the flag for commands that give intervals.
func (f *spectrumFlags) withConcentrationError(cmd *cobra.Command) *spectrumFlags {
	addParsed(cmd, &f.recipe.ConcentrationError, "concentration-error", "the concentration's standard deviation in `PERCENT` (default 10% for mdeg, else 0%)",
		func(text string) (*float64, error) {
			relative, err := cd.ParseRelativeError(text)
			return &relative, err
		})
	return f
}

// samples reads the baselines and the files. A file that cannot be read is one
// of failures, unless no sample is left: that is an error.
func (f *spectrumFlags) samples(paths []string) (samples []analysis.Sample, failures []error, err error) {
	for _, path := range f.baselines {
		baseline, err := read(f.app, path, instrument.Read)
		if err != nil {
			return nil, nil, err
		}
		f.recipe.Baselines = append(f.recipe.Baselines, baseline)
		if !slices.Contains(paths, path) {
			f.app.warnOfFile(baseline)
		}
	}
	var files []cd.Measurement
	type outcome struct {
		cd.Measurement
		err error
	}
	_ = analysis.InOrder(context.Background(), f.app.threads, analysis.Each(paths), func(path string) (o outcome) {
		o.Measurement, o.err = read(f.app, path, instrument.Read)
		return o
	}, func(o outcome) error { // which never fails
		if o.err != nil {
			failures = append(failures, o.err)
		} else {
			files = append(files, o.Measurement)
		}
		f.app.warnOfFile(o.Measurement)
		return nil
	})
	if f.baselineColumn != "" {
		if f.recipe, files, err = f.recipe.WithBaselineColumn(f.baselineColumn, files); err != nil {
			return nil, nil, errors.Join(append(failures, err)...)
		}
	}
	samples, errs := f.recipe.Samples(files)
	if failures = append(failures, errs...); len(samples) == 0 || f.recipe.Average && len(failures) > 0 {
		return nil, nil, errors.Join(failures...)
	}
	if !f.blanksWelcome {
		f.app.warnAll(f.recipe.BlankWarnings(files))
	}
	return samples, failures, nil
}

func (a *app) warnOfFile(m cd.Measurement) {
	for _, warning := range m.Warnings {
		a.warn(m.File + ": " + warning)
	}
}

// samplesOf is samples for a batch: it first takes what the protein's sequence
// says about the cuvette, and it reports the failures.
func (f *spectrumFlags) samplesOf(paths []string, protein *proteinFlags) ([]analysis.Sample, error) {
	if f.recipe.Cuvette.A280 > 0 && protein.path == "" {
		return nil, usagef("--a280 needs --sequence, to know how strongly the protein absorbs")
	}
	chains, err := protein.chains()
	if err != nil {
		return nil, err
	}
	if f.recipe, err = f.recipe.ForProtein(chains); err != nil {
		return nil, err
	}
	samples, failures, err := f.samples(paths)
	f.app.skip(failures...)
	return samples, err
}

// warnOf passes on what is doubtful about spectra and their estimates. What holds
// for every one of several is said once.
func (a *app) warnOf(results ...analysis.Estimates) {
	warnings, counts := make([][]string, len(results)), map[string]int{}
	for i, e := range results {
		warnings[i] = slices.Clone(e.Warnings)
		for _, m := range e.Methods {
			for _, warning := range m.Warnings {
				warnings[i] = append(warnings[i], m.Method+": "+warning)
			}
		}
		for _, warning := range warnings[i] {
			counts[warning]++
		}
	}
	for i, e := range results {
		for _, warning := range warnings[i] {
			if len(results) == 1 || counts[warning] != len(results) {
				a.warn(e.Sample + ": " + warning)
			} else if i == 0 {
				a.warn(fmt.Sprintf("all %d spectra: %s", len(results), warning))
			}
		}
	}
}
