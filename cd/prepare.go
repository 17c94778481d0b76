package cd

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
)

// kept is the part of a scan that Prepare keeps: FarUV, and enough beyond it
// to show where the signal returns to zero.
var kept = Range{165, 260}

// Processing says how to turn a measurement into a spectrum.
type Processing struct {
	Baseline *Measurement // one sample, in the unit of the measurement
	Cuvette  Cuvette
	Range    Range // the zero value keeps all that is usable
	Zero     Range // over which the net signal is set to zero, if any
	// VoltageLimit replaces the instrument's, unless it is nil. 0 is no limit.
	VoltageLimit *float64
}

// VoltageLimitOf returns the limit that applies to m.
func (p Processing) VoltageLimitOf(m Measurement) float64 {
	if p.VoltageLimit != nil {
		return *p.VoltageLimit
	}
	return m.VoltageLimit
}

// Prepared is a spectrum ready for an estimate, and what was done to it.
type Prepared struct {
	Spectrum Spectrum `json:"spectrum"`
	// ShapeOnly marks millidegrees without a concentration. Spectrum then
	// holds millidegrees.
	ShapeOnly bool     `json:"shape_only"`
	Scans     int      `json:"scans"`
	Cut       *Cut     `json:"cut,omitempty"`
	Warnings  []string `json:"-"`
	// Spike names a stray point, if there is one. It is among the warnings too.
	Spike error `json:"-"`
}

// Prepare averages a sample's scans, subtracts the baseline, drops what is
// noise, resamples and converts to Δε. The measurement must have its unit.
func (p Processing) Prepare(m Measurement, sample Sample) (Prepared, error) {
	net, cut, err := p.Net(m, sample)
	if err != nil {
		return Prepared{}, err
	}
	if err := checkFarUV(m, net); err != nil {
		return Prepared{}, err
	}
	if err := checkRepeats(sample.Scans, net); err != nil {
		return Prepared{}, err
	}
	if len(sample.Scans) == 1 && net.Voltage == nil && p.VoltageLimit == nil {
		cut = roughnessCut(net)
	}
	prepared := Prepared{Scans: len(sample.Scans)}
	wanted := kept
	if p.Range != (Range{}) {
		wanted = wanted.Intersect(p.Range)
	}
	shortest := float64(wanted.Low - maxStep)
	if cut != nil && cut.Below > float64(wanted.Low) {
		if cut.Below > float64(Required.Low)+gridTolerance {
			return Prepared{}, fmt.Errorf("below %.4g nm %s, and an estimate needs %d nm or lower; measure again with a shorter path, less protein or a more transparent buffer, or see --voltage-limit", cut.Below, cut.Reason, Required.Low)
		}
		prepared.Cut, shortest = cut, cut.Below
	}
	spectrum, err := net.Between(shortest, float64(kept.High+maxStep)).Spectrum()
	if err != nil {
		return Prepared{}, err
	}
	factor, err := p.Cuvette.ToDeltaEpsilon(m.Unit)
	if errors.Is(err, ErrNoConcentration) {
		prepared.ShapeOnly, factor = true, 1
	} else if err != nil {
		return Prepared{}, err
	}
	prepared.Spectrum = spectrum.Cut(wanted).Scale(factor)
	if _, err := prepared.Spectrum.Within(FarUV); err != nil {
		return Prepared{}, err
	}
	used := prepared.Spectrum.Range().Intersect(FarUV)
	if prepared.Spike = checkSpike(net.Between(float64(used.Low-1), float64(used.High+1))); prepared.Spike != nil {
		prepared.Warnings = append(prepared.Warnings, prepared.Spike.Error())
	}
	if tail := spectrum.Cut(Range{254, 260}); len(tail.Values) >= 3 {
		// Peptide bonds are silent here, and side chains nearly so.
		offset, deviation := stat.MeanStdDev(tail.Values, nil)
		if math.Abs(offset) > max(0.15*spectrum.Cut(Range{205, 235}).RMS(), 2*deviation) {
			prepared.Warnings = append(prepared.Warnings, fmt.Sprintf("the signal is %.3g %s at 254-260 nm, where a protein's is near zero; check the baseline, or see --zero", offset, m.Unit))
		}
	}
	return prepared, nil
}

// Net returns the mean of a sample's scans less the baseline, ascending, as
// measured. The cut, if any, says below which wavelength it is noise.
func (p Processing) Net(m Measurement, sample Sample) (Trace, *Cut, error) {
	mean, standardError, err := Average(sample.Scans)
	if err != nil {
		return Trace{}, nil, err
	}
	net := mean
	if b := p.Baseline; b != nil {
		if b.Axis != m.Axis || b.Unit != m.Unit {
			return Trace{}, nil, fmt.Errorf("it is %s over %s, but the baseline %s is %s over %s; convert one of them first", cmp.Or(m.Unit, "CD of no stated unit"), m.Axis, b.File, b.Unit, b.Axis)
		}
		baseline, _, err := Average(b.Samples[0].Scans)
		if err != nil {
			return Trace{}, nil, fmt.Errorf("baseline %s: %w", b.File, err)
		}
		if b.VoltageLimit != m.VoltageLimit {
			baseline.Voltage = nil // another detector's scale
		}
		if net, err = mean.Minus(baseline); err != nil {
			return Trace{}, nil, err
		}
	}
	net.Name = sample.Name
	switch {
	case m.Axis != Wavelength && p.Zero != Range{}:
		return Trace{}, nil, fmt.Errorf("its x axis is %s, so it cannot be zeroed over %v", m.Axis, p.Zero)
	case m.Axis != Wavelength:
		return net, nil, nil
	case p.Zero != Range{}:
		if net, err = net.Zero(p.Zero); err != nil {
			return Trace{}, nil, err
		}
	}
	cut := voltageCut(net, p.VoltageLimitOf(m))
	if standardError != nil {
		if scatter := ScatterCut(net, Trace{X: mean.X, Signal: standardError}); scatter != nil && (cut == nil || scatter.Below > cut.Below) {
			cut = scatter
		}
	}
	return net, cut, nil
}

func checkFarUV(m Measurement, t Trace) error {
	low, high := t.Span()
	switch {
	case m.Axis == Temperature:
		return fmt.Errorf("this is a melt (CD against temperature, %g to %g), not a spectrum; give a wavelength scan, or use `pleat cd melt`", low, high)
	case m.Axis == Time:
		return errors.New("this is CD against time, not a spectrum; give a wavelength scan")
	case m.Axis != Wavelength, high < 150:
		return fmt.Errorf("the first column runs from %g to %g, so this is a melt or a titration, not a spectrum; give a wavelength scan in nm, or use `pleat cd melt`", low, high)
	case low >= 1000:
		return fmt.Errorf("the first column runs from %g to %g; give wavelengths in nm", low, high)
	case low >= 235:
		return fmt.Errorf("this is a near-UV spectrum (%g-%g nm), which reports on side chains; secondary structure needs a far-UV scan from %d nm down to %d or lower", low, high, FarUV.High, Required.Low)
	case low > float64(Required.Low)+gridTolerance || high < float64(Required.High)-gridTolerance:
		return fmt.Errorf("the spectrum covers %g-%g nm, and an estimate needs at least %v; scan a wider range", low, high, Required)
	}
	return nil
}
