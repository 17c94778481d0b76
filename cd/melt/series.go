package melt

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"pleat/cd"
)

// Series is spectra in order of their condition.
type Series struct {
	Wavelengths []float64  // rising
	Signal      *mat.Dense // a row for each wavelength, and a column for each condition
}

// At returns the row of the measured wavelength that is nearest.
func (s Series) At(nm float64) (wavelength float64, y []float64, err error) {
	first, last := s.Wavelengths[0], s.Wavelengths[len(s.Wavelengths)-1]
	if nm < first || nm > last {
		return 0, nil, fmt.Errorf("the usable part of the spectra is %g-%g nm, which leaves out --wavelength %g", first, last, nm)
	}
	row := floats.NearestIdx(s.Wavelengths, nm)
	return s.Wavelengths[row], mat.Row(nil, row, s.Signal), nil
}

// MainChange reduces the series to one curve, with the noise of all its
// wavelengths averaged: the amplitudes of the pattern by which its spectra differ
// most. They are given as the signal at the wavelength that shows that pattern
// best. leading returns a matrix's first left singular vector.
//
// One curve keeps the intervals honest. A fit to every wavelength would count a
// scan's drift once for each of them.
func (s Series) MainChange(leading func(mat.Matrix) ([]float64, error)) (wavelength float64, y []float64, err error) {
	noise := s.excessNoise()
	deviations := mat.DenseCopyOf(s.Signal)
	for i := range s.Wavelengths {
		row := deviations.RawRowView(i)
		floats.AddConst(-stat.Mean(row, nil), row)
		floats.Scale(1/noise[i], row)
	}
	if mat.Norm(deviations, 1) == 0 {
		return s.At(s.Wavelengths[0])
	}
	pattern, err := leading(deviations)
	if err != nil {
		return 0, nil, err
	}
	best := floats.MaxIdx(pattern)
	if lowest := floats.MinIdx(pattern); -pattern[lowest] > pattern[best] {
		best = lowest
	}
	var amplitudes mat.VecDense
	amplitudes.MulVec(deviations.T(), mat.NewVecDense(len(pattern), pattern))
	y = amplitudes.RawVector().Data
	floats.Scale(pattern[best]*noise[best], y)
	floats.AddConst(stat.Mean(s.Signal.RawRowView(best), nil), y)
	return s.Wavelengths[best], y, nil
}

// NoisyEnd finds where the spectra stop following one another, as repeats would
// show it. It returns nil if they never do.
func (s Series) NoisyEnd() *cd.Cut {
	cut := cd.ScatterCut(cd.Trace{X: s.Wavelengths, Signal: mat.Col(nil, 0, s.Signal)}, cd.Trace{X: s.Wavelengths, Signal: s.noise()})
	if cut != nil {
		cut.Reason = "the spectra scatter too widely"
	}
	return cut
}

// From returns s without the wavelengths below one that it has.
func (s Series) From(nm float64) Series {
	first, _ := slices.BinarySearch(s.Wavelengths, nm)
	rows, columns := s.Signal.Dims()
	return Series{s.Wavelengths[first:], mat.DenseCopyOf(s.Signal.Slice(first, rows, 0, columns))}
}

// noise returns each row's standard deviation, from its median second
// difference, to which a transition adds little.
func (s Series) noise() []float64 {
	const medianBend = 1.652 // of unit noise
	levels := make([]float64, len(s.Wavelengths))
	for i := range levels {
		row, bends := s.Signal.RawRowView(i), []float64{0}
		for j := 2; j < len(row); j++ {
			bends = append(bends, math.Abs(row[j]-2*row[j-1]+row[j-2]))
		}
		levels[i] = median(bends) / medianBend
	}
	return levels
}

// excessNoise returns each row's noise in multiples of the median row's, and
// never below one: it serves only to hold down a noisy end.
func (s Series) excessNoise() []float64 {
	levels := s.noise()
	typical := median(levels)
	for i, level := range levels {
		if levels[i] = 1; typical > 0 {
			levels[i] = max(1, level/typical)
		}
	}
	return levels
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
