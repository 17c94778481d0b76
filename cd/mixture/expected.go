package mixture

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/cd"
	"pleat/internal/conformal"
	"pleat/sequence/protein"
)

// Expectation is the spectrum of a protein with given fractions.
type Expectation struct {
	Mean cd.Spectrum `json:"mean"`
	// Low and High bound 95% of such proteins' spectra, at each wavelength.
	Low  cd.Spectrum `json:"low"`
	High cd.Spectrum `json:"high"`
}

// Within returns the part of e in a range, times a positive factor.
func (e Expectation) Within(r cd.Range, factor float64) Expectation {
	return Expectation{e.Mean.Cut(r).Scale(factor), e.Low.Cut(r).Scale(factor), e.High.Cut(r).Scale(factor)}
}

// fractionError is how much a fraction differs between two structures of one
// protein. It also makes up for the fractions' summing to one, which leaves
// their own covariance singular.
const fractionError = 0.03

// Expect reads the mixture backward: it conditions each Gaussian on the
// fractions, and weighs it by their likelihood.
func (m *Model) Expect(c protein.Composition) (Expectation, error) {
	if m.settings.Classes == len(protein.Summary) {
		c = protein.NewComposition([]float64{c.Of(protein.Helix), c.Of(protein.Sheet), c[protein.Turn], c[protein.Other]})
	}
	points := m.settings.Range.Len()
	means, variances := make([][]float64, len(m.components)), make([][]float64, len(m.components))
	logWeights := make([]float64, len(m.components))
	for k, component := range m.components {
		var err error
		if means[k], variances[k], logWeights[k], err = component.given(c, m.settings.NoiseVariance); err != nil {
			return Expectation{}, err
		}
	}
	mean, square, total := make([]float64, points), make([]float64, points), floats.LogSumExp(logWeights)
	for k, logWeight := range logWeights {
		weight := math.Exp(logWeight - total)
		for i, value := range means[k] {
			mean[i] += weight * value
			square[i] += weight * (value*value + variances[k][i])
		}
	}
	low, high := make([]float64, points), make([]float64, points)
	for i, value := range mean {
		halfWidth := conformal.Z95 * math.Sqrt(square[i]-value*value)
		low[i], high[i] = value-halfWidth, value+halfWidth
	}
	spectrum := func(values []float64) cd.Spectrum { return cd.Spectrum{High: m.settings.Range.High, Values: values} }
	return Expectation{spectrum(mean), spectrum(low), spectrum(high)}, nil
}

// given returns the mean and variance of a measured spectrum at each wavelength,
// and the log likelihood of the fractions up to a constant.
func (c component) given(fractions protein.Composition, noiseVariance float64) (mean, variance []float64, logLikelihood float64, err error) {
	points := len(c.mean) - classes
	own := mat.NewSymDense(classes, nil)
	own.CopySym(c.covariance.SliceSym(points, points+classes))
	for k := range classes {
		own.SetSym(k, k, own.At(k, k)+fractionError*fractionError)
	}
	var factor mat.Cholesky
	if !factor.Factorize(own) {
		return nil, nil, 0, errSingular
	}
	var precision mat.SymDense
	if err := factor.InverseTo(&precision); err != nil {
		return nil, nil, 0, err
	}
	offset := mat.NewVecDense(classes, floats.SubTo(make([]float64, classes), fractions[:], c.mean[points:]))
	measured, cross := c.measuredCovariance(0, noiseVariance), mat.NewVecDense(classes, nil)
	for i := range points {
		for k := range classes {
			cross.SetVec(k, c.covariance.At(i, points+k))
		}
		mean = append(mean, c.mean[i]+mat.Inner(cross, &precision, offset))
		variance = append(variance, measured.Data[i*(measured.Stride+1)]-mat.Inner(cross, &precision, cross))
	}
	return mean, variance, -(mat.Inner(offset, &precision, offset) + factor.LogDet()) / 2, nil
}
