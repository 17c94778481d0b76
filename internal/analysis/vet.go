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

// vet refuses a spectrum that no method should read, whichever is then used.
func (e *Estimates) vet() error {
	model, err := shippedMixture()
	if err != nil {
		return err
	}
	s := e.Prepared.Spectrum
	reading, err := model.ReadShape(s)
	if err != nil {
		return err
	}
	misfit := s.NRMSD(reading.Fit)
	if isInverted(model, s, misfit) {
		return errInverted
	}
	// Every kind of structure has a negative band here.
	const noFit, poorFit = 0.8, 0.35
	if slices.Min(s.Cut(cd.Range{Low: 195, High: 235}).Values) >= 0 || misfit > noFit {
		return errNoBands
	}
	e.Warnings = slices.Clone(e.Prepared.Warnings)
	if e.ShapeOnly {
		e.Warnings = append(e.Warnings, "with no --concentration, the estimate rests on the spectrum's shape alone and its intervals are wider")
	} else {
		if err := checkAmplitude(e.Spectrum, reading.Scale); err != nil && misfit > poorFit {
			return errNoBands
		} else if err != nil {
			return err
		}
		if reading, err = model.Read(s); err != nil {
			return err
		}
		if s.NRMSD(reading.Fit) > 1 { // a flat line fits better
			return errNoBands
		}
	}
	e.Unfolded = reading.Unfolded
	return nil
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
