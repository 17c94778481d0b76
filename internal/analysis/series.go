package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/cd/instrument"
)

// series is the spectra of one melt, or the one sample that is a whole melt at
// one wavelength.
type series struct {
	name       string
	samples    []Sample
	conditions []float64 // of each spectrum; nil for a melt at one wavelength
	variable   cd.Axis   // as far as the files say
}

// findSeries groups samples into melts. A file of several spectra is one melt
// for each cell and ramp, and files of one spectrum each are one together. With
// conditions from the user, all the spectra are.
func findSeries(samples []Sample, conditions []float64) (found []series, errs []error) {
	var loose []Sample
	for len(samples) > 0 {
		m := samples[0].Source
		own := samples[:len(m.Samples)]
		samples = samples[len(own):]
		switch {
		case m.Axis != cd.Wavelength:
			for _, s := range own {
				found = append(found, series{name: s.Label, samples: []Sample{s}, variable: m.Axis})
			}
		case len(own) == 1 || conditions != nil:
			loose = append(loose, own...)
		case m.Conditions == nil:
			errs = append(errs, fmt.Errorf("%s holds %s, and their names give no temperature or concentration; list them with --conditions", m.File, m.ListSamples()))
		default:
			found = append(found, seriesIn(own)...)
		}
	}
	if len(loose) > 0 || conditions != nil {
		s, err := gather(loose, conditions)
		if err != nil {
			return found, append(errs, err)
		}
		found = append(found, s)
	}
	return found, errs
}

// seriesIn splits the samples of one file.
func seriesIn(samples []Sample) (found []series) {
	m := samples[0].Source
	var cells []series
	for i, s := range samples {
		k := slices.IndexFunc(cells, func(cell series) bool { return cell.name == s.Series })
		if k < 0 {
			k, cells = len(cells), append(cells, series{name: s.Series})
		}
		cells[k].samples, cells[k].conditions = append(cells[k].samples, s), append(cells[k].conditions, m.Conditions[i])
	}
	for _, cell := range cells {
		ramps := cd.Ramps(cell.conditions, m.Variable)
		if m.Variable == cd.Denaturant { // a second pass is a replicate
			ramps = []cd.Ramp{{To: len(cell.samples)}}
		}
		for _, ramp := range ramps {
			name := strings.Join(strings.Fields(stem(m.File)+" "+cell.name+" "+ramp.Name), " ")
			found = append(found, series{name, cell.samples[ramp.From:ramp.To], cell.conditions[ramp.From:ramp.To], m.Variable})
		}
	}
	return found
}

// gather takes conditions from the user, else from every file's name, else from
// every file's header. Names come first because a titration's headers hold its
// one temperature.
func gather(samples []Sample, conditions []float64) (series, error) {
	if len(samples) == 0 {
		return series{}, errors.New("--conditions is for spectra, and these melts have their conditions in their first column")
	}
	first := samples[0].Source
	s := series{name: stem(first.File), samples: samples, conditions: conditions}
	if last := samples[len(samples)-1].Source; last != first {
		s.name += " to " + stem(last.File)
	} else if len(first.Samples) > 1 {
		s.variable = first.Variable
	}
	switch {
	case len(samples) == 1:
		return s, fmt.Errorf("%s is one spectrum, not a series; give a file for each condition, or head its first column \"temperature\" if it is a melt", first.File)
	case conditions != nil && len(conditions) != len(samples):
		return s, fmt.Errorf("--conditions has %d values, and there are %d spectra", len(conditions), len(samples))
	case conditions != nil:
		return s, nil
	}
	inHeader := func(m *cd.Measurement) (float64, cd.Axis, bool) {
		if m.Conditions == nil {
			return 0, "", false
		}
		return m.Conditions[0], m.Variable, true
	}
	inName := func(m *cd.Measurement) (float64, cd.Axis, bool) {
		value, axis, ok := instrument.ConditionIn(stem(m.File))
		return value, axis, ok && axis != cd.Condition // 001.txt is numbered, not cold
	}
	for _, read := range []func(*cd.Measurement) (float64, cd.Axis, bool){inName, inHeader} {
		s.conditions, s.variable = nil, ""
		for _, sample := range samples {
			if value, axis, ok := read(sample.Source); ok && axis == cmp.Or(s.variable, axis) {
				s.conditions, s.variable = append(s.conditions, value), axis
			}
		}
		if len(s.conditions) == len(samples) && slices.Min(s.conditions) < slices.Max(s.conditions) {
			return s, nil
		}
	}
	return s, fmt.Errorf("%s: neither the files' names (such as 25C.txt or 2M.txt) nor their headers give each its own condition; list them with --conditions, in the order of the files", s.name)
}
