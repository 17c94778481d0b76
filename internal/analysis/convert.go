package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pleat/cd"
)

// Conversion is what to do to traces beyond a Recipe. The zero value leaves
// every scan as it was measured.
type Conversion struct {
	AverageRepeats bool
	Usable         bool    // drop the end that is noise
	Smooth         int     // points in the window, or 0
	Step           float64 // to resample at, or 0
	To             cd.Unit // empty to keep the unit
}

// Converted is one column of a conversion. Its points are in the order measured.
type Converted struct {
	Name     string    `json:"name"`
	NameUnit string    `json:"-"` // as of a Sample
	File     string    `json:"file"`
	Format   string    `json:"format"`
	Axis     cd.Axis   `json:"axis"`
	Unit     cd.Unit   `json:"unit,omitempty"`
	X        []float64 `json:"x"`
	Signal   []float64 `json:"cd"`
	Voltage  []float64 `json:"voltage,omitempty"`
	// VoltageLimit is 0 if it is not known.
	VoltageLimit float64 `json:"voltage_limit,omitzero"`
	// Cut says where the sample turns to noise, whether or not that was dropped.
	Cut *cd.Cut `json:"cut,omitempty"`
}

// Convert processes samples that share an axis. Those that fail are in
// failures; if all do, the last failure is err.
func (r Recipe) Convert(samples []Sample, c Conversion) (columns []Converted, failures []error, err error) {
	for _, s := range samples {
		own, err := r.convert(s, c, len(samples) == 1)
		if err == nil && len(columns) > 0 && own[0].Axis != columns[0].Axis {
			err = fmt.Errorf("its x axis is %s, and that of %s is %s; convert them apart", own[0].Axis, columns[0].File, columns[0].Axis)
		}
		if err != nil {
			failures = append(failures, s.locate(err))
			continue
		}
		columns = append(columns, own...)
	}
	failures, err = lastIfNone(len(columns), failures)
	return columns, failures, err
}

func (r Recipe) convert(s Sample, c Conversion, alone bool) ([]Converted, error) {
	m := *s.Source
	p, err := r.processing(m)
	if err != nil {
		return nil, err
	}
	if m.Axis != cd.Wavelength && r.Range != (cd.Range{}) {
		return nil, fmt.Errorf("its x axis is %s, so --range does not apply", m.Axis)
	}
	unit, factor, err := r.rescaling(m, c.To)
	if err != nil {
		return nil, err
	}
	// The repeats together say where the noise starts, even if each is then written.
	mean, cut, err := p.Net(m, s.Sample)
	if err != nil {
		return nil, err
	}
	scans := s.Scans
	if r.Average || c.AverageRepeats {
		scans = scans[:1]
	}
	columns := make([]Converted, len(scans))
	for i, scan := range scans {
		trace, name, nameUnit := mean, s.Label, s.NameUnit
		if len(scans) > 1 {
			if trace, _, err = p.Net(m, cd.Sample{Scans: []cd.Trace{scan}}); err != nil {
				return nil, err
			}
			if name, nameUnit = fmt.Sprint("scan ", i+1), ""; !alone {
				name = s.Label + " " + name
			}
		}
		if trace, err = c.apply(trace, cut, r.Range); err != nil {
			return nil, err
		}
		if scan.X[0] > scan.X[1] {
			trace = trace.Reversed()
		}
		signal := floats.ScaleTo(make([]float64, len(trace.X)), factor, trace.Signal)
		if !(floats.Norm(signal, 1) < math.MaxFloat64) {
			return nil, errors.New("the converted signal is not finite; check the concentration and the path length")
		}
		columns[i] = Converted{name, nameUnit, m.File, m.Format, m.Axis, unit, trace.X, signal, trace.Voltage, p.VoltageLimitOf(m), cut}
	}
	return columns, nil
}

// rescaling returns the unit of the result, and the factor that gives it.
func (r Recipe) rescaling(m cd.Measurement, to cd.Unit) (cd.Unit, float64, error) {
	if to == "" || to == m.Unit {
		return m.Unit, 1, nil
	}
	if m.Unit == "" {
		return "", 0, errors.New("it states no unit to convert from; give --units mdeg, mre or delta-epsilon")
	}
	source, err1 := r.Cuvette.ToDeltaEpsilon(m.Unit)
	target, err2 := r.Cuvette.ToDeltaEpsilon(to)
	if err2 != nil {
		err1 = errors.New("millidegrees depend on the cuvette; give --concentration and --path-length, and --sequence if the concentration is molar")
	}
	return to, source / target, err1
}

// apply takes and returns an ascending trace. Noise is dropped first, so that it
// is not smoothed into the rest, and the range is cut last, so that its ends are
// smoothed and resampled like the middle.
func (c Conversion) apply(t cd.Trace, cut *cd.Cut, wanted cd.Range) (cd.Trace, error) {
	var err error
	if c.Usable && cut != nil {
		t = t.Between(cut.Below, math.Inf(1))
	}
	if c.Smooth > 0 {
		t, err = t.Smooth(c.Smooth)
	}
	if c.Step > 0 && err == nil {
		t, err = t.Resample(c.Step)
	}
	if err != nil {
		return t, err
	}
	if wanted != (cd.Range{}) {
		t = t.Between(float64(wanted.Low), float64(wanted.High))
	}
	if len(t.X) == 0 {
		return t, errors.New("no point is left; check --range and --step against the scan")
	}
	return t, nil
}

// SharedX returns every x that any column has, in the order of the first column.
func SharedX(columns []Converted) []float64 {
	first := columns[0].X
	x := slices.Clone(first)
	for _, c := range columns {
		if !slices.Equal(c.X, first) {
			x = append(x, c.X...)
		}
	}
	slices.Sort(x)
	if x = slices.Compact(x); first[0] > first[len(first)-1] {
		slices.Reverse(x)
	}
	return x
}
