package cd

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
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
	Denaturant  Axis = "denaturant"
	Condition   Axis = "condition" // not a wavelength, and the file does not say what
)

// Sample is one solution under one condition.
type Sample struct {
	Name  string  // empty if the file gives none
	Scans []Trace // repeats, to be averaged
	// Series tells apart the series of a file that has several, one for each cell say.
	Series string
}

// Measurement is the content of one file.
type Measurement struct {
	File       string
	OtherFiles []string // that Pool joined to it
	Format     string
	Axis       Axis
	Unit       Unit // empty if the file states none
	// UnitAssumed marks a Unit that is the format's habit and not the file's word.
	UnitAssumed bool
	// VoltageLimit is the detector voltage above which the signal is noise,
	// or 0 if that is not known.
	VoltageLimit float64
	Samples      []Sample
	// Conditions holds each sample's temperature or denaturant concentration, or
	// is nil if the file gives none. With more than one, the file is a series.
	Conditions []float64
	Variable   Axis // what Conditions are; it may be empty
	// Monitored is the wavelength of a scan along another axis, or 0 if that is not known.
	Monitored float64
	// Sequence is the protein's, as a database entry gives it. It may be empty.
	Sequence string
	Warnings []string // of what was left unread
}

// Files names the file, and any that were pooled with it.
func (m Measurement) Files() string {
	return strings.Join(append([]string{m.File}, m.OtherFiles...), ", ")
}

// Find returns the place of the sample of that name; failing that, of the one whose
// condition rounds to it; failing that, of the one at that place counted from 1.
func (m Measurement) Find(column string) (int, error) {
	i := slices.IndexFunc(m.Samples, func(s Sample) bool { return strings.EqualFold(s.Name, column) })
	if number, err := strconv.Atoi(column); i < 0 && err == nil {
		if i = m.nearest(float64(number)); i < 0 && number >= 1 && number <= len(m.Samples) {
			i = number - 1
		}
	}
	if i >= 0 && !hasLostCharacters(column) {
		return i, nil
	}
	var matches []int
	for k, s := range m.Samples {
		if hasLostCharacters(s.Name) && strings.EqualFold(asciiOutline(s.Name), asciiOutline(column)) {
			matches = append(matches, k)
		}
	}
	switch len(matches) {
	case 0:
		return 0, fmt.Errorf("%s has no column %q; it holds %s", m.File, column, m.ListSamples())
	case 1:
		return matches[0], nil
	}
	return 0, fmt.Errorf("%s is not UTF-8, so %q could be spectrum %d or %d; give that number, or save the file as \"CSV UTF-8\"", m.File, column, matches[0]+1, matches[1]+1)
}

// hasLostCharacters reports bytes that are not UTF-8, or the mark that stands for them.
func hasLostCharacters(name string) bool { return strings.ContainsRune(name, utf8.RuneError) }

// asciiOutline puts one mark for each run of anything but ASCII, which is all
// that can be compared of a name in an unknown encoding.
func asciiOutline(name string) string {
	var outline []rune
	for _, r := range name {
		if r < utf8.RuneSelf {
			outline = append(outline, r)
		} else if n := len(outline); n == 0 || outline[n-1] != utf8.RuneError {
			outline = append(outline, utf8.RuneError)
		}
	}
	return string(outline)
}

// Select returns m with only the sample that Find gives.
func (m Measurement) Select(column string) (Measurement, error) {
	i, err := m.Find(column)
	if err != nil {
		return m, err
	}
	if m.Samples = m.Samples[i : i+1]; m.Conditions != nil {
		m.Conditions = m.Conditions[i : i+1]
	}
	return m, nil
}

// nearest returns the first sample of a series whose condition is nearest, if
// that is within a half, or -1.
func (m Measurement) nearest(condition float64) int {
	best, gap := -1, 0.5
	for i, c := range m.Conditions {
		if d := math.Abs(c - condition); d < gap && len(m.Conditions) > 1 {
			best, gap = i, d
		}
	}
	return best
}

// ListSamples counts the samples and names the first few, for a message.
func (m Measurement) ListSamples() string {
	const shown = 4
	if len(m.Samples) == 1 && m.Samples[0].Name == "" {
		return "one spectrum"
	}
	var names []string
	for _, s := range m.Samples[:min(shown, len(m.Samples))] {
		names = append(names, strconv.Quote(strings.ToValidUTF8(s.Name, "\uFFFD")))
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
		return m, fmt.Errorf("%s does not say what unit it is in, and the numbers alone cannot tell; give --units mdeg, mre or delta-epsilon", m.File)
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
	for i, m := range ms {
		if i > 0 {
			pooled.OtherFiles = append(pooled.OtherFiles, m.File)
		}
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
