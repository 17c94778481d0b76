package cd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Trace is one scan as an instrument recorded it.
type Trace struct {
	Name    string
	X       []float64 // strictly rising or falling, at any step
	Signal  []float64
	Voltage []float64 // of the detector; nil if it was not recorded
}

// Axis is what a trace's X holds.
type Axis string

// The axes that instruments write.
const (
	Wavelength  Axis = "wavelength"
	Temperature Axis = "temperature"
	Time        Axis = "time"
)

// Sample is one solution under one condition.
type Sample struct {
	Name  string  // empty if the file gives none
	Scans []Trace // repeats, to be averaged
}

// Measurement is the content of one file.
type Measurement struct {
	File   string
	Format string
	Axis   Axis
	Unit   Unit // empty if the file states none
	// UnitAssumed marks a Unit that is the format's habit and not the file's word.
	UnitAssumed bool
	// VoltageLimit is the detector voltage above which the signal is noise,
	// or 0 if that is not known.
	VoltageLimit float64
	Samples      []Sample
	// Conditions holds each sample's temperature or denaturant concentration
	// if the file is a series, and is nil otherwise.
	Conditions []float64
	// Sequence is the protein's, as a database entry gives it. It may be empty.
	Sequence string
}

// Select returns m with only the sample of that name, or failing that, of that
// place counted from 1.
func (m Measurement) Select(column string) (Measurement, error) {
	i := slices.IndexFunc(m.Samples, func(s Sample) bool { return strings.EqualFold(s.Name, column) })
	if place, err := strconv.Atoi(column); i < 0 && err == nil && place >= 1 && place <= len(m.Samples) {
		i = place - 1
	}
	if i < 0 {
		return m, fmt.Errorf("%s has no column %q; it holds %s", m.File, column, m.ListSamples())
	}
	m.Samples, m.Conditions = m.Samples[i:i+1], nil
	return m, nil
}

// ListSamples counts the samples and names the first few, for a message.
func (m Measurement) ListSamples() string {
	const shown = 4
	if len(m.Samples) == 1 && m.Samples[0].Name == "" {
		return "one spectrum"
	}
	var names []string
	for _, s := range m.Samples[:min(shown, len(m.Samples))] {
		names = append(names, strconv.Quote(s.Name))
	}
	if len(m.Samples) > shown {
		names = append(names, "...")
	}
	return fmt.Sprintf("%d spectra (%s)", len(m.Samples), strings.Join(names, ", "))
}

// WithUnit returns m in the unit that the user declared, which may be empty.
// It is an error if neither gives a unit, or if the file states another.
func (m Measurement) WithUnit(declared Unit) (Measurement, error) {
	switch {
	case declared == "" && m.Unit == "":
		return m, fmt.Errorf("%s states no unit, and millidegrees look like delta epsilon; give --units mdeg, mre or delta-epsilon", m.File)
	case declared == "":
	case m.Unit == "" || m.UnitAssumed:
		m.Unit = declared
	case m.Unit != declared:
		return m, fmt.Errorf("%s states that it is in %s, but --units says %s; leave out --units, or correct the file", m.File, m.Unit, declared)
	}
	return m, nil
}

// Pool returns one measurement whose only sample has every scan of ms as a
// repeat. A series is refused: its mean describes no state of the protein.
func Pool(ms ...Measurement) (Measurement, error) {
	pooled, scans := ms[0], []Trace(nil)
	for _, m := range ms {
		switch {
		case len(m.Conditions) > 1:
			return pooled, fmt.Errorf("%s is a series of %s, not repeats of one; choose one with --column", m.File, m.ListSamples())
		case m.Axis != pooled.Axis:
			return pooled, fmt.Errorf("%s is a scan over %s and %s over %s, so they cannot be averaged", pooled.File, pooled.Axis, m.File, m.Axis)
		case m.Unit != pooled.Unit:
			return pooled, fmt.Errorf("%s is in %s and %s in %s, so they cannot be averaged", pooled.File, pooled.Unit, m.File, m.Unit)
		}
		for _, sample := range m.Samples {
			scans = append(scans, sample.Scans...)
		}
	}
	pooled.Samples = []Sample{{Scans: scans}}
	if len(ms) == 1 && len(ms[0].Samples) == 1 {
		pooled.Samples[0].Name = ms[0].Samples[0].Name
	}
	return pooled, nil
}
