package cd

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat"
)

// gridTolerance, in nm, lets a scan that stops at 239.9 count as reaching 240.
const gridTolerance = 0.2

// maxStep, in nm, is the widest gap that can be bridged: bands are 10 nm wide.
const maxStep = 5

// mostPoints bounds the memory that resampling takes.
const mostPoints = 1e6

// Ascending returns t with X rising.
func (t Trace) Ascending() Trace {
	if len(t.X) < 2 || t.X[0] < t.X[1] {
		return t
	}
	return t.Reversed()
}

// Reversed returns t with its points in the other order.
func (t Trace) Reversed() Trace {
	reversed := func(values []float64) []float64 {
		values = slices.Clone(values)
		slices.Reverse(values)
		return values
	}
	return Trace{t.Name, reversed(t.X), reversed(t.Signal), reversed(t.Voltage)}
}

// Between returns the points of t from low to high, ascending.
func (t Trace) Between(low, high float64) Trace {
	t = t.Ascending()
	from, _ := slices.BinarySearch(t.X, low)
	to, found := slices.BinarySearch(t.X, high)
	if found {
		to++
	}
	to = max(from, to)
	t.X, t.Signal = t.X[from:to], t.Signal[from:to]
	if t.Voltage != nil {
		t.Voltage = t.Voltage[from:to]
	}
	return t
}

// Span returns the least and the greatest X.
func (t Trace) Span() (low, high float64) {
	first, last := t.X[0], t.X[len(t.X)-1]
	return min(first, last), max(first, last)
}

// at returns t interpolated linearly at the ascending points x.
func (t Trace) at(x []float64) Trace {
	if t = t.Ascending(); slices.Equal(t.X, x) {
		return t
	}
	interpolate := func(values []float64) []float64 {
		if values == nil {
			return nil
		}
		var line interp.PiecewiseLinear
		_ = line.Fit(t.X, values) // documented to always return nil
		out := make([]float64, len(x))
		for i := range x {
			out[i] = line.Predict(x[i])
		}
		return out
	}
	return Trace{t.Name, x, interpolate(t.Signal), interpolate(t.Voltage)}
}

// Align puts traces on the points of the first that all of them cover.
func Align(traces []Trace) ([]Trace, error) {
	low, high := math.Inf(-1), math.Inf(1)
	for _, t := range traces {
		if len(t.X) < 2 {
			return nil, errors.New("a scan has fewer than two points")
		}
		from, to := t.Span()
		low, high = max(low, from), min(high, to)
	}
	x := traces[0].Between(low-gridTolerance, high+gridTolerance).X
	if len(x) < 2 {
		return nil, errors.New("the scans share no wavelengths")
	}
	aligned := make([]Trace, len(traces))
	for i, t := range traces {
		aligned[i] = t.at(x)
	}
	return aligned, nil
}

// Average returns the mean of repeated scans where all of them overlap, with
// their highest voltage, and its standard error (nil for a single scan).
func Average(scans []Trace) (mean Trace, standardError []float64, err error) {
	if scans, err = Align(scans); err != nil {
		return Trace{}, nil, err
	}
	if len(scans) == 1 {
		return scans[0], nil, nil
	}
	n := len(scans[0].X)
	mean = Trace{X: scans[0].X, Signal: make([]float64, n), Voltage: highestVoltage(scans)}
	standardError = make([]float64, n)
	repeats := make([]float64, len(scans))
	for i := range n {
		for k, scan := range scans {
			repeats[k] = scan.Signal[i]
		}
		var deviation float64
		mean.Signal[i], deviation = stat.MeanStdDev(repeats, nil)
		standardError[i] = stat.StdErr(deviation, float64(len(scans)))
	}
	return mean, standardError, nil
}

func highestVoltage(aligned []Trace) []float64 {
	var highest []float64
	for _, t := range aligned {
		if highest == nil {
			highest = slices.Clone(t.Voltage)
		}
		for i, v := range t.Voltage {
			highest[i] = max(highest[i], v)
		}
	}
	return highest
}

// Minus returns t less a baseline, where they overlap.
func (t Trace) Minus(baseline Trace) (Trace, error) {
	pair, err := Align([]Trace{t, baseline})
	if err != nil {
		return Trace{}, fmt.Errorf("subtracting the baseline: %w", err)
	}
	net := Trace{t.Name, pair[0].X, slices.Clone(pair[0].Signal), highestVoltage(pair)}
	for i, b := range pair[1].Signal {
		net.Signal[i] -= b
	}
	return net, nil
}

// Resample returns t at each multiple of step that it covers. Finer data are
// averaged over one step, which keeps their gain in signal to noise; coarser
// data follow a cubic spline.
func (t Trace) Resample(step float64) (Trace, error) {
	t = t.Ascending()
	if len(t.X) < 3 {
		return Trace{}, errors.New("fewer than three points are left to resample")
	}
	low, high := t.Span()
	if (high-low)/step > mostPoints || !(max(-low, high)/step < 1e12) {
		return Trace{}, fmt.Errorf("steps of %g from %g to %g are too many; take a larger step", step, low, high)
	}
	slack := gridTolerance * min(1, step)
	var x []float64
	for k := math.Ceil((low - slack) / step); k*step <= high+slack; k++ {
		x = append(x, math.Round(k*step*1e6)/1e6)
	}
	out := t.at(x)
	if slices.Equal(t.X, x) {
		return out, nil
	}
	if fine := (high-low)/float64(len(t.X)-1) < 0.75*step; fine {
		for i, centre := range x {
			if reach := min(step/2, centre-low, high-centre); reach > 0 {
				out.Signal[i] = t.meanOver(centre-reach, centre+reach)
			}
		}
		return out, nil
	}
	var spline interp.NaturalCubic
	if err := spline.Fit(t.X, t.Signal); err != nil {
		return Trace{}, fmt.Errorf("resampling: %w", err)
	}
	for i := range x {
		out.Signal[i] = spline.Predict(x[i])
	}
	return out, nil
}

// meanOver integrates the line through the points of an ascending trace.
func (t Trace) meanOver(from, to float64) float64 {
	area := 0.0
	first, _ := slices.BinarySearch(t.X, from)
	for i := max(1, first); i < len(t.X) && t.X[i-1] < to; i++ {
		left, right := max(from, t.X[i-1]), min(to, t.X[i])
		along := ((left+right)/2 - t.X[i-1]) / (t.X[i] - t.X[i-1])
		area += (right - left) * (t.Signal[i-1] + along*(t.Signal[i]-t.Signal[i-1]))
	}
	return area / (to - from)
}

// Spectrum returns t on the 1 nm grid, in the unit that t has.
func (t Trace) Spectrum() (Spectrum, error) {
	t = t.Ascending()
	for i := 1; i < len(t.X); i++ {
		if t.X[i]-t.X[i-1] > maxStep+gridTolerance && t.X[i-1] < float64(FarUV.High) {
			return Spectrum{}, fmt.Errorf("there are no points between %g and %g nm; steps of at most %d nm are needed", t.X[i-1], t.X[i], maxStep)
		}
	}
	grid, err := t.Resample(1)
	if err != nil || len(grid.X) == 0 {
		return Spectrum{}, err
	}
	values := slices.Clone(grid.Signal)
	slices.Reverse(values)
	return Spectrum{int(grid.X[len(grid.X)-1]), values}, nil
}
