package cd

import (
	"errors"
	"fmt"
	"math"

	"pleat/internal/conformal"
	"pleat/sequence/protein"
)

// Reference is a protein whose spectrum and structure are both known.
type Reference struct {
	Name        string
	Spectrum    Spectrum
	Composition protein.Composition
	// Cluster is shared by homologues. It is empty when they are not known.
	Cluster string
	// Accession is the entry in the PCDDB, if there is one.
	Accession string
	// Residues is empty when the sequence is not known.
	Residues protein.Residues
}

// Unfolded reports a reference with no sheet to speak of, little helix and
// mostly no regular structure at all.
func (r Reference) Unfolded() bool {
	c := r.Composition
	return c.Of(protein.Other) >= 0.6 && c.Of(protein.Sheet) < 0.05 && c.Of(protein.Helix) < 0.3
}

// KnownClasses returns how many of protein.Classes the references are labelled
// with: all, or only the four of protein.Summary.
func KnownClasses(references []Reference) int {
	for _, r := range references {
		if r.Composition[protein.DistortedHelix]+r.Composition[protein.DistortedStrand] > 0 {
			return len(protein.Classes)
		}
	}
	return len(protein.Summary)
}

// SharedRange returns the part of FarUV that every reference covers.
func SharedRange(references []Reference) (Range, error) {
	if len(references) == 0 {
		return Range{}, errors.New("there are no reference proteins")
	}
	shared := FarUV
	for _, r := range references {
		if _, err := r.Spectrum.Within(FarUV); err != nil {
			return Range{}, fmt.Errorf("reference %q: %w", r.Name, err)
		}
		shared = shared.Intersect(r.Spectrum.Range())
	}
	return shared, nil
}

// Estimator is a fitted model. It is immutable and safe for concurrent use.
type Estimator interface {
	Predict(Spectrum) (Estimate, error)
}

// PointEstimator is an Estimator whose intervals cost far more than its
// fractions, the first time that it is asked. A cross-validation, which fits a
// model for each fold, should call PredictPoint.
type PointEstimator interface {
	Estimator
	// PredictPoint is Predict with every interval left at 0–1.
	PredictPoint(Spectrum) (Estimate, error)
}

// Neighbour is a reference protein whose spectrum is near a sample's.
type Neighbour struct {
	Name  string  `json:"name"`
	RMSD  float64 `json:"rmsd"` // between the spectra, in Δε
	Helix float64 `json:"helix"`
	Sheet float64 `json:"sheet"`
}

// Estimate is a method's answer for one spectrum.
type Estimate struct {
	Fractions protein.Fractions `json:"fractions"`
	// Fit is the spectrum as the method redraws it, over the range that it used.
	Fit Spectrum `json:"fit"`
	// Nearest and Solutions come from methods that average over subsets of references.
	Nearest   []Neighbour `json:"nearest,omitempty"`
	Solutions int         `json:"solutions,omitzero"`
	Warnings  []string    `json:"warnings,omitempty"`
}

// Segments counts helices and strands per 100 residues.
type Segments struct {
	Helices float64 `json:"helices"`
	Strands float64 `json:"strands"`
}

// Segments follows from the distorted ends: four residues of each helix and two
// of each strand (Sreerama, Venyaminov and Woody, 1999). It is nil for an
// estimate of four classes.
func (e Estimate) Segments() *Segments {
	if len(e.Fractions) < len(protein.Classes) {
		return nil
	}
	return &Segments{100 * e.Fractions.Of(protein.DistortedHelix).Value / 4, 100 * e.Fractions.Of(protein.DistortedStrand).Value / 2}
}

// WithScaleError widens the intervals of an estimate of s by what the model
// says at either 95% limit of the concentration. relative is the
// concentration's standard deviation, as a fraction.
func (e Estimate) WithScaleError(model Estimator, s Spectrum, relative float64) Estimate {
	if relative == 0 {
		return e
	}
	shifts := make([]float64, len(e.Fractions))
	for _, sign := range []float64{-1, 1} {
		moved, err := model.Predict(s.Scale(math.Pow(1+relative, sign*conformal.Z95)))
		if err != nil {
			continue // the other limit still counts
		}
		for i, f := range e.Fractions {
			shifts[i] = max(shifts[i], math.Abs(moved.Fractions[i].Value-f.Value))
		}
	}
	widened := make(protein.Fractions, len(e.Fractions))
	for i, f := range e.Fractions {
		widened[i] = protein.NewFraction(f.Class, f.Value, math.Hypot(f.HalfWidth, shifts[i]))
	}
	e.Fractions = widened
	return e
}

// NewFractions returns every class of a composition, each with the half-width
// that has its place in protein.Classes.
func NewFractions(c protein.Composition, halfWidths []float64) protein.Fractions {
	fractions := make(protein.Fractions, len(halfWidths))
	for i, halfWidth := range halfWidths {
		fractions[i] = protein.NewFraction(protein.Classes[i], c.Of(protein.Classes[i]), halfWidth)
	}
	return fractions
}

// Normalise returns c with negative fractions set to zero and the rest scaled
// to sum to one. If none is positive, all is other.
func Normalise(c protein.Composition) protein.Composition {
	sum := 0.0
	for i := range c {
		c[i] = max(0, c[i])
		sum += c[i]
	}
	if !(sum > 0) {
		return protein.Composition{protein.Other: 1}
	}
	for i := range c {
		c[i] /= sum
	}
	return c
}
