// Package compare sets a protein's fractions from CD beside those from its
// sequence: it judges whether they agree, and combines them if they do.
//
// Each difference is measured in the two estimates' own intervals, so one model
// serves every wavelength range and chain length. Both estimates are passed in.
package compare

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"pleat/internal/conformal"
	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// Kind names this model in its file.
const Kind = "combined"

// Example is a folded protein with both estimates, each from a model that has
// not seen it.
type Example struct {
	CD, Sequence protein.Fractions
	Truth        protein.Composition
}

// Options configures fitting. There is nothing to set.
type Options struct{}

// Model knows how far the two estimates differ for folded proteins.
type Model struct{ fitted fitted }

type fitted struct {
	// Difference is the covariance of the standardised differences.
	Difference covariance
	// Centre and Spread describe the sequence estimates of folded proteins.
	Centre pair
	Spread covariance
	// Typical is the mean composition, and Stretch moves the combined estimate
	// away from it: each estimate has already shrunk toward it once.
	Typical [len(protein.Summary)]float64
	Stretch float64
	// Multiplier calibrates the combined half-width of each class.
	Multiplier [len(protein.Summary)]float64
}

// Fit returns a new model.
func (Options) Fit(_ context.Context, examples []Example) (*Model, error) {
	if len(examples) < conformal.MinScores {
		return nil, fmt.Errorf("%d references have a sequence, and at least %d are needed", len(examples), conformal.MinScores)
	}
	m := &Model{}
	f, share := &m.fitted, 1/float64(len(examples))
	for _, e := range examples {
		f.Centre = f.Centre.plus(share, helixSheet(e.Sequence))
		for k, class := range protein.Summary {
			f.Typical[k] += share * e.Truth.Of(class)
		}
	}
	var slope, norm float64
	for _, e := range examples {
		difference, _ := standardised(e.CD, e.Sequence)
		f.Difference.add(share, difference)
		f.Spread.add(share, helixSheet(e.Sequence).plus(-1, f.Centre))
		for k, class := range protein.Summary[:2] {
			mean, _ := weightedMean(e.CD.Of(class), e.Sequence.Of(class))
			slope += (mean - f.Typical[k]) * (e.Truth.Of(class) - f.Typical[k])
			norm += (mean - f.Typical[k]) * (mean - f.Typical[k])
		}
	}
	if f.Stretch = slope / norm; !(f.Difference.determinant() > 0 && f.Spread.determinant() > 0) {
		return nil, fmt.Errorf("the %d references do not vary in helix and sheet", len(examples))
	}
	f.Multiplier = [...]float64{1, 1, 1, 1}
	var scores [len(protein.Summary)][]float64
	for _, e := range examples {
		for k, combined := range m.Combine(e.CD, e.Sequence) {
			scores[k] = append(scores[k], math.Abs(combined.Value-e.Truth.Of(combined.Class))/combined.HalfWidth)
		}
	}
	for k := range scores {
		f.Multiplier[k] = conformal.Bound(scores[k])
	}
	return m, nil
}

// weightedMean weights two independent estimates by their precision.
func weightedMean(a, b protein.Fraction) (mean, halfWidth float64) {
	wa, wb := 1/(a.HalfWidth*a.HalfWidth), 1/(b.HalfWidth*b.HalfWidth)
	return (wa*a.Value + wb*b.Value) / (wa + wb), 1 / math.Sqrt(wa+wb)
}

// Combine returns one estimate from both, whether or not they agree. Show it to
// a user only as Judge does.
func (m *Model) Combine(cd, sequence protein.Fractions) protein.Fractions {
	var values, halfWidths [len(protein.Summary)]float64
	for k, class := range protein.Summary {
		values[k], halfWidths[k] = weightedMean(cd.Of(class), sequence.Of(class))
		values[k] = max(0, m.fitted.Typical[k]+m.fitted.Stretch*(values[k]-m.fitted.Typical[k]))
	}
	floats.Scale(1/floats.Sum(values[:]), values[:])
	combined := make(protein.Fractions, len(values))
	for k, class := range protein.Summary {
		// Even errors that always went together would leave no more than this.
		a, b := cd.Of(class).HalfWidth, sequence.Of(class).HalfWidth
		widest := a * b * (a + b) / (a*a + b*b)
		combined[k] = protein.NewFraction(class, values[k], min(m.fitted.Multiplier[k]*halfWidths[k], widest))
	}
	return combined
}

// Distance is the squared Mahalanobis length of the difference in helix and
// sheet. For a folded protein it follows χ² with two degrees of freedom.
func (m *Model) Distance(cd, sequence protein.Fractions) float64 {
	difference, _ := standardised(cd, sequence)
	return m.fitted.Difference.mahalanobis(difference)
}

// density is that of the sequence estimate, if the protein is as CD says.
func (m *Model) density(cd, sequence protein.Fractions) float64 {
	difference, widths := standardised(cd, sequence)
	return m.fitted.Difference.density(difference) / (widths[0] * widths[1])
}

// MarshalBinary returns the model's file.
func (m *Model) MarshalBinary() ([]byte, error) { return modelfile.Encode(Kind, m.fitted) }

// Decode reads what MarshalBinary wrote.
func Decode(data []byte) (*Model, error) {
	m := &Model{}
	if _, err := modelfile.Decode(data, Kind, &m.fitted); err != nil {
		return nil, err
	}
	if !(m.fitted.Difference.determinant() > 0 && m.fitted.Spread.determinant() > 0) {
		return nil, modelfile.Damagedf("singular covariance")
	}
	return m, nil
}
