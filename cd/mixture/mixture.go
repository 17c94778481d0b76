// Package mixture is the default estimator of structure fractions from CD: a
// mixture of local Gaussians over (spectrum, fractions), conditioned on whatever
// wavelengths were measured. It keeps means and covariances, and no spectrum.
//
// Unfolded protein has a Gaussian of its own, chosen by likelihood, so it is
// not read as sheet. Intervals are the mixture's standard deviation times a
// factor calibrated, for each range, on held-out references.
package mixture

import (
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"pleat/cd"
	"pleat/sequence/protein"
)

// Model is a fitted mixture. It is safe for concurrent use.
type Model struct {
	settings     settings
	components   []component
	calibrations []func() (calibration, error) // for each of cd.CalibrationRanges
	views        sync.Map                      // of viewKey to []view
}

type settings struct {
	Range         cd.Range
	Classes       int // how many of protein.Classes are reported
	NoiseVariance float64
}

type viewKey struct{ high, noiseLevel int }

// Reading is an estimate with what else the mixture knows about the spectrum.
type Reading struct {
	cd.Estimate
	// Unfolded is the probability that the protein is mostly unfolded.
	Unfolded float64
	// IfFolded and IfUnfolded give the fractions on either supposition.
	// IfUnfolded is nil for a model fitted without unfolded references.
	IfFolded, IfUnfolded protein.Fractions
	// Unusual marks a spectrum unlike any reference.
	Unusual bool
	// Scale is the factor that turns the spectrum into Δε. It is 1 from Read,
	// and estimated from the shape by ReadShape.
	Scale float64
	// ScaleWidth is the 95% half-width of the log of an estimated Scale.
	ScaleWidth float64
}

// PoorFit is the NRMSD beyond which a spectrum counts as unlike any reference.
const PoorFit = 0.35

// Predict returns the fractions of a spectrum in Δε.
func (m *Model) Predict(s cd.Spectrum) (cd.Estimate, error) {
	reading, err := m.Read(s)
	return reading.Estimate, err
}

// Read is Predict with the mixture's other findings.
func (m *Model) Read(s cd.Spectrum) (Reading, error) { return m.read(s, false) }

// ReadShape reads a spectrum in any unit, at an unknown concentration. Its Fit
// is in the unit of s.
func (m *Model) ReadShape(s cd.Spectrum) (Reading, error) { return m.read(s, true) }

func (m *Model) read(s cd.Spectrum, shapeOnly bool) (Reading, error) {
	s, err := s.Within(m.settings.Range)
	if err != nil {
		return Reading{}, err
	}
	c, err := m.calibrations[cd.CalibrationFor(m.settings.Range, s.Range())]()
	if err != nil {
		return Reading{}, err
	}
	scales, multipliers, noiseScale := asMeasured, c.Known, 1.0
	if shapeOnly {
		const typicalRMS = 3 // Δε
		scales, multipliers, noiseScale = anyScale(s.Values), c.Shape, typicalRMS/s.RMS()
	}
	views, err := m.viewsFor(s.High, noiseScale*noiseScale*noiseVariance(s.Values))
	if err != nil {
		return Reading{}, err
	}
	whitened, matches := make([][]float64, len(views)), make([]match, len(views))
	for k := range views {
		whitened[k] = views[k].whiten(s.Values)
		matches[k] = views[k].match(s.Values, whitened[k])
	}
	p := weigh(matches, scales)
	if !(p.all.weight > 0) {
		return Reading{}, fmt.Errorf("the spectrum's amplitude, %.3g, is beyond computing with", s.RMS())
	}
	scale := math.Exp(p.logScale)
	reading := Reading{
		Estimate: cd.Estimate{Fractions: m.fractions(p.all, multipliers), Fit: cd.Spectrum{High: s.High, Values: redraw(views, whitened, p.shares, scale)}},
		Unfolded: p.unfoldedShare,
		IfFolded: m.fractions(p.folded, multipliers),
		Unusual:  novelty(matches, scale) > c.Novelty,
		Scale:    1,
	}
	if p.unfolded.weight > 0 {
		reading.IfUnfolded = m.fractions(p.unfolded, multipliers)
	}
	if shapeOnly {
		reading.Scale, reading.ScaleWidth = math.Exp(p.logScale-c.ScaleBias), c.ScaleWidth
	}
	// A faint spectrum is near every component whatever its shape, so its fit is checked too.
	if reading.Unusual = reading.Unusual || s.NRMSD(reading.Fit) > PoorFit; reading.Unusual {
		reading.Warnings = append(reading.Warnings, "the spectrum is unlike any reference protein, so the intervals may not hold; check the baseline, the concentration, and for aggregates or nucleic acid")
	}
	return reading, nil
}

func (m *Model) fractions(readings moments, multipliers [len(protein.Classes)]float64) protein.Fractions {
	for i := range multipliers {
		multipliers[i] *= readings.deviation(i)
	}
	return cd.NewFractions(readings.mean(), multipliers[:m.settings.Classes])
}

// redraw returns the fit to a spectrum of the given whitened forms, in its own unit.
func redraw(views []view, whitened [][]float64, shares []float64, scale float64) []float64 {
	fit := make([]float64, len(whitened[0]))
	for k := range views {
		if shares[k] > 1e-6 {
			views[k].addRedrawn(fit, whitened[k], scale, shares[k])
		}
	}
	floats.Scale(1/scale, fit)
	return fit
}

// viewsFor allows for a spectrum's own noise, in steps of a factor of two in
// variance so that factorisations can be shared.
func (m *Model) viewsFor(high int, ownNoise float64) ([]view, error) {
	const noisiest = 12
	key := viewKey{high, int(math.Round(min(noisiest, math.Log2(1+ownNoise/m.settings.NoiseVariance))))}
	if views, ok := m.views.Load(key); ok {
		return views.([]view), nil
	}
	views, err := newViews(m.components, m.settings.Range.High-high, math.Ldexp(m.settings.NoiseVariance, key.noiseLevel))
	if err != nil {
		return nil, err
	}
	m.views.Store(key, views)
	return views, nil
}

// noiseVariance estimates white noise from fourth differences, to which bands
// 10 nm wide add almost nothing.
func noiseVariance(x []float64) float64 {
	sum := 0.0
	for i := 4; i < len(x); i++ {
		d := x[i] - 4*x[i-1] + 6*x[i-2] - 4*x[i-3] + x[i-4]
		sum += d * d
	}
	return sum / (70 * float64(len(x)-4))
}
