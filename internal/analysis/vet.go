package analysis

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pleat/cd"
	"pleat/cd/mixture"
)

var (
	errNoBands  = errors.New("this shows none of a protein's bands; check that it is the sample and not its buffer, and look at it with `pleat cd convert --plot`")
	errInverted = errors.New("this is a protein's spectrum upside down; the sample and its baseline were probably swapped (for a D-peptide, change the sign)")
)

// negativeBand is where every kind of structure has one.
var negativeBand = cd.Range{Low: 195, High: 235}

// vet refuses a spectrum that no method should read, whichever is then used, and
// returns the default model's reading of any other.
func (s Spectrum) vet(model *mixture.Model) (mixture.Reading, error) {
	spectrum := s.Spectrum
	reading, err := model.ReadShape(spectrum)
	if err != nil {
		return reading, err
	}
	const noFit = 0.8
	misfit := spectrum.NRMSD(reading.Fit)
	switch {
	case isInverted(model, spectrum, misfit):
		return reading, errInverted
	case slices.Min(spectrum.Cut(negativeBand).Values) >= 0, misfit > noFit:
		return reading, errNoBands
	case s.ShapeOnly:
		return reading, nil
	}
	if err := checkAmplitude(s, reading.Scale); err != nil && misfit > mixture.PoorFit {
		return reading, errNoBands
	} else if err != nil {
		return reading, err
	}
	if reading, err = model.Read(spectrum); err == nil && spectrum.NRMSD(reading.Fit) > 1 { // a flat line fits better
		err = errNoBands
	}
	return reading, err
}

// isInverted reports a spectrum that is positive where proteins are negative,
// and that the model redraws far better with its sign changed.
func isInverted(model *mixture.Model, s cd.Spectrum, misfit float64) bool {
	if floats.Sum(s.Cut(cd.Required).Values) <= 0 {
		return false
	}
	mirror := s.Scale(-1)
	reading, err := model.ReadShape(mirror)
	return err == nil && mirror.NRMSD(reading.Fit) < min(0.2, misfit/2)
}
