package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/cd"
	"pleat/cd/melt"
	"pleat/sequence/protein"
	"pleat/vsm/modes"
)

// Melter says how to analyse thermal and chemical series.
type Melter struct {
	Recipe     Recipe
	Conditions []float64 // of each spectrum in turn; nil to go by the files
	Variable   cd.Axis   // empty to go by the files
	Wavelength float64   // to fit; 0 for the main change over all of them
	Celsius    float64   // of a titration
	Model      Named[cd.Estimator]
	Threads    int
}

// Melt is what one series shows.
type Melt struct {
	Name string
	Unit cd.Unit
	melt.Curve
	// Wavelength is that of the curve, or 0 if it is not known. Filtered marks a
	// curve that is the main change of whole spectra, as it shows there.
	Wavelength float64
	Filtered   bool
	melt.Result
	Spectra  *MeltSpectra // nil for a melt at one wavelength
	Warnings []string
}

// MeltSpectra is what whole spectra add to a melt.
type MeltSpectra struct {
	melt.Series
	Cut *cd.Cut
	// Modes are the Significant ones, and two more to show where noise begins.
	Modes       []modes.Mode
	Significant int
	Method      string
	// Fractions has an entry for each condition, nil where there is no estimate.
	Fractions []protein.Fractions
}

// Analyse finds the series among samples. Those that fail are in failures; if
// all do, the last failure is err.
func (a Melter) Analyse(ctx context.Context, samples []Sample) (melts []Melt, failures []error, err error) {
	found, failures := findSeries(samples, a.Conditions)
	for _, s := range found {
		m, err := a.analyse(ctx, s)
		switch {
		case ctx.Err() != nil:
			return nil, nil, ctx.Err()
		case err != nil:
			failures = append(failures, err)
		default:
			melts = append(melts, m)
		}
	}
	failures, err = lastIfNone(len(melts), failures)
	return melts, failures, err
}

func (a Melter) analyse(ctx context.Context, s series) (Melt, error) {
	source := s.samples[0].Source
	m := Melt{Name: s.name, Unit: source.Unit, Curve: melt.Curve{Celsius: a.Celsius}}
	s = s.sorted()
	traces, cut, err := a.netTraces(s.samples)
	if err != nil {
		return m, err
	}
	if s.conditions == nil {
		m.X, m.Y, m.Wavelength = traces[0].X, traces[0].Signal, source.Monitored
		limit := cd.Processing{VoltageLimit: a.Recipe.VoltageLimit}.VoltageLimitOf(*source)
		if i := slices.IndexFunc(traces[0].Voltage, func(volts float64) bool { return volts > limit }); limit > 0 && i >= 0 {
			m.Warnings = append(m.Warnings, fmt.Sprintf("the detector voltage passes %g V at %g, so the signal may fade for want of light and not by unfolding", limit, m.X[i]))
		}
		if a.Wavelength != 0 && a.Wavelength != m.Wavelength {
			m.Warnings = append(m.Warnings, "it was measured at one wavelength, so --wavelength is not used")
		}
	} else {
		m.X = s.conditions
		err = a.reduce(&m, traces, cut)
	}
	if err == nil {
		err = m.settleVariable(cmp.Or(a.Variable, s.variable))
	}
	if err == nil {
		m.Result, err = m.Fit()
	}
	if err != nil {
		return m, fmt.Errorf("%s: %w", s.name, err)
	}
	if m.Transition != nil && m.Transition.Systematic {
		m.Warnings = append(m.Warnings, "the points stray from the fit in runs, so there may be more than two states or a drift; the intervals are widened for it")
	}
	if m.Unexplained {
		m.Warnings = append(m.Warnings, "the points stray in runs from every curve that was tried, so there may be transitions that overlap, or a drift; look at them with --plot")
	}
	if m.Spectra != nil {
		err = a.addFractions(ctx, &m, s.samples)
	}
	return m, err
}

// sorted puts spectra in order of their condition.
func (s series) sorted() series {
	if s.conditions == nil {
		return s
	}
	order, samples := make([]int, len(s.samples)), s.samples
	s.conditions, s.samples = slices.Clone(s.conditions), nil
	floats.ArgsortStable(s.conditions, order)
	for _, i := range order {
		s.samples = append(s.samples, samples[i])
	}
	return s
}

// netTraces also returns the cut that leaves no noise in any of them.
func (a Melter) netTraces(samples []Sample) (traces []cd.Trace, worst *cd.Cut, err error) {
	for _, s := range samples {
		if first := samples[0].Source; s.Source.Unit != first.Unit {
			return nil, nil, fmt.Errorf("%s and %s do not state the same unit; give --units, or convert them first", first.File, s.Source.File)
		}
		p, err := a.Recipe.processing(*s.Source)
		if err != nil {
			return nil, nil, s.locate(err)
		}
		trace, cut, err := p.Net(*s.Source, s.Sample)
		if err != nil {
			return nil, nil, s.locate(err)
		}
		if traces = append(traces, trace); cut != nil && (worst == nil || cut.Below > worst.Below) {
			worst = cut
		}
	}
	return traces, worst, nil
}

// reduce decomposes the spectra, and takes from them the curve to fit.
func (a Melter) reduce(m *Melt, traces []cd.Trace, cut *cd.Cut) error {
	low, high := math.Inf(-1), math.Inf(1)
	if r := a.Recipe.Range; r != (cd.Range{}) {
		low, high = float64(r.Low), float64(r.High)
	}
	spectra := &MeltSpectra{}
	if cut != nil && cut.Below > low {
		low, spectra.Cut = cut.Below, cut
	}
	traces[0] = traces[0].Between(low, high)
	traces, err := cd.Align(traces)
	if err != nil {
		return errors.New("the spectra share no usable wavelengths; check --range and --voltage-limit")
	}
	spectra.Series = melt.Series{Wavelengths: traces[0].X, Signal: mat.NewDense(len(traces[0].X), len(traces), nil)}
	for j, t := range traces {
		spectra.Signal.SetCol(j, t.Signal)
	}
	if noisy := spectra.NoisyEnd(); noisy != nil {
		spectra.Series, spectra.Cut = spectra.From(noisy.Below), noisy
	}
	all, err := modes.Decompose(spectra.Signal)
	if err != nil {
		return err
	}
	spectra.Significant = max(1, modes.Significant(all))
	spectra.Modes, m.Spectra = all[:min(len(all), spectra.Significant+2)], spectra
	if m.Filtered = a.Wavelength == 0; !m.Filtered {
		m.Wavelength, m.Y, err = spectra.At(a.Wavelength)
		return err
	}
	m.Wavelength, m.Y, err = spectra.MainChange(func(deviations mat.Matrix) ([]float64, error) {
		found, err := modes.Decompose(deviations)
		if err != nil {
			return nil, err
		}
		return found[0].Pattern, nil
	})
	return err
}

// leastKelvin is above any melt in °C, and below any in kelvin.
const leastKelvin = 200

// settleVariable tells heat from denaturant, which changes the energies but not
// the midpoint, and turns kelvin into °C.
func (m *Melt) settleVariable(stated cd.Axis) error {
	const mostMolar = 12
	last := m.X[len(m.X)-1]
	switch m.Variable = stated; {
	case stated == cd.Time:
		return errors.New("this is a series in time, which has no equilibrium to fit; if those values are temperatures, give --variable temperature")
	case stated == cd.Temperature, stated == cd.Denaturant:
	case last > mostMolar:
		m.Variable = cd.Temperature
		m.Warnings = append(m.Warnings, fmt.Sprintf("the conditions, %g to %g, are read as temperatures; --variable says which they are", m.X[0], last))
	default:
		m.Variable = cd.Denaturant
		m.Warnings = append(m.Warnings, fmt.Sprintf("the conditions, %g to %g, are read as molar denaturant; --variable says which they are", m.X[0], last))
	}
	if m.Variable == cd.Denaturant && last > mostMolar {
		m.Warnings = append(m.Warnings, fmt.Sprintf("%g is too much to be molar, so read M in the results as your own unit", last))
	}
	if m.Variable == cd.Temperature && m.X[0] > leastKelvin {
		m.X = slices.Clone(m.X)
		for i, kelvin := range m.X {
			m.X[i] = math.Round((kelvin-melt.ZeroCelsius)*1e6) / 1e6
		}
	}
	return nil
}

// addFractions estimates each spectrum's structure, all over one range. A melt
// needs none of it, so what stands in the way is only a warning.
func (a Melter) addFractions(ctx context.Context, m *Melt, samples []Sample) error {
	spectra, recipe := m.Spectra, a.Recipe
	spectra.Method, spectra.Fractions = a.Model.Name, make([]protein.Fractions, 0, len(samples))
	if m.Unit == "" {
		spectra.Fractions = make([]protein.Fractions, len(samples))
		m.Warnings = append(m.Warnings, "no unit is stated, so there are no structure fractions; give --units for them")
		return nil
	}
	recipe.Range = cd.Range{Low: int(math.Ceil(spectra.Wavelengths[0] - 0.2)), High: int(spectra.Wavelengths[len(spectra.Wavelengths)-1] + 0.2)}
	type outcome struct {
		Estimates
		err error
	}
	var failed []error
	shapeOnly := false
	err := InOrder(ctx, a.Threads, Each(samples), func(s Sample) (o outcome) {
		o.Estimates, _, o.err = recipe.Estimate(s, []Named[cd.Estimator]{a.Model})
		return o
	}, func(o outcome) error {
		var fractions protein.Fractions
		if o.err != nil {
			failed = append(failed, o.err)
		} else {
			fractions, shapeOnly = o.Methods[0].Fractions[:len(protein.Summary)], o.ShapeOnly
		}
		spectra.Fractions = append(spectra.Fractions, fractions)
		return nil
	})
	if len(failed) > 0 {
		m.Warnings = append(m.Warnings, fmt.Sprintf("%d of %d spectra give no structure fractions; the first is %v", len(failed), len(samples), failed[0]))
	}
	if shapeOnly {
		m.Warnings = append(m.Warnings, "with no --concentration, the structure fractions rest on each spectrum's shape alone")
	}
	return err
}
