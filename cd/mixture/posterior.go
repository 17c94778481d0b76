package mixture

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pleat/cd"
	"pleat/sequence/protein"
)

// moments accumulates weighted readings of the fractions.
type moments struct {
	weight  float64
	sum     protein.Composition
	squares [len(protein.Classes)]float64
}

func (m *moments) add(weight float64, c protein.Composition, variance *[len(protein.Classes)]float64) {
	m.weight += weight
	for i, value := range c {
		m.sum[i] += weight * value
	}
	for i, class := range protein.Classes {
		value := c.Of(class)
		m.squares[i] += weight * (value*value + variance[i])
	}
}

func (m moments) plus(scale float64, other moments) moments {
	m.weight += scale * other.weight
	floats.AddScaled(m.sum[:], scale, other.sum[:])
	floats.AddScaled(m.squares[:], scale, other.squares[:])
	return m
}

func (m moments) mean() protein.Composition { return cd.Normalise(m.sum) }

// deviation returns the standard deviation of protein.Classes[i]. Its floor
// keeps a class that a few references happen to lack from seeming certain.
func (m moments) deviation(i int) float64 {
	const floor = 0.02
	mean := m.mean().Of(protein.Classes[i])
	return math.Sqrt(max(0, m.squares[i]/m.weight-mean*mean) + floor*floor)
}

// posterior is what the mixture makes of one spectrum.
type posterior struct {
	all, folded, unfolded moments
	unfoldedShare         float64   // the probability of being unfolded
	logScale              float64   // mean of the log of the factor that the spectrum needs
	shares                []float64 // of each component
}

// scaleDimensions is the power of the scale that makes likelihoods at different
// scales comparable: about the number of independent features in a spectrum.
const scaleDimensions = 12

// The odds of being unfolded are the prior times a power of the likelihood
// ratio. Gaussians fitted to five proteins overstate that ratio; these values
// gave held-out references the least log loss.
const unfoldedPriorOdds, unfoldedTempering = 0.08, 0.7

// weigh mixes the components' readings over the given scales of the spectrum.
//
// Likelihood decides between folded and unfolded, and between scales. Among
// the folded components plain distance does, which overfits less.
func weigh(matches []match, scales []float64) posterior {
	folded := 0
	for k := range matches {
		if !matches[k].unfolded {
			folded++
		}
	}
	weights := make([]float64, 0, len(scales)*len(matches))
	for _, s := range scales {
		jacobian := scaleDimensions * math.Log(s)
		for k := range matches {
			m := &matches[k]
			weights = append(weights, jacobian-m.mahalanobis.at(s)/2-m.logDeterminant)
		}
	}
	best := floats.Max(weights)
	p, logScales := posterior{shares: make([]float64, len(matches))}, make([]float64, len(matches))
	for i, s := range scales {
		row := weights[i*len(matches) : (i+1)*len(matches)]
		if floats.Max(row) < best-12 {
			continue
		}
		likelihood, nearness, logScale := 0.0, 0.0, math.Log(s)
		for k := range matches {
			m := &matches[k]
			if m.unfolded {
				row[k] = math.Exp(row[k] - best)
				continue
			}
			likelihood += math.Exp(row[k]-best) / float64(folded)
			distance := m.distance.at(s) + 0.05
			row[k] = 1 / (distance * distance * distance)
			nearness += row[k]
		}
		for k := range matches {
			const floor = 1e-100 // keeps both readings, however unlikely one is
			m, weight, reading := &matches[k], row[k]*max(likelihood, floor)/nearness, &p.folded
			if m.unfolded {
				weight, reading = max(row[k], floor), &p.unfolded
			}
			if weight < 1e-4*reading.weight {
				continue
			}
			var c protein.Composition
			floats.AddScaledTo(c[:], m.base[:], s, m.slope[:])
			reading.add(weight, cd.Normalise(c), &m.variance)
			p.shares[k] += weight
			logScales[k] += weight * logScale
		}
	}
	boost := 0.0 // on the unfolded weights
	if p.unfolded.weight > 0 {
		boost = unfoldedPriorOdds * math.Pow(p.unfolded.weight/p.folded.weight, unfoldedTempering-1)
	}
	p.all = p.folded.plus(boost, p.unfolded)
	for k, m := range matches {
		scale := 1 / p.all.weight
		if m.unfolded {
			scale *= boost
			p.unfoldedShare += scale * p.shares[k]
		}
		p.shares[k] *= scale
		p.logScale += scale * logScales[k]
	}
	return p
}

// asMeasured is the one scale of a spectrum whose concentration is known.
var asMeasured = []float64{1}

// anyScale returns factors that bring x to every amplitude that a protein has.
func anyScale(x []float64) []float64 {
	const weakest, strongest, steps = 0.2, 16, 45 // RMS Δε
	rms := cd.Spectrum{Values: x}.RMS()
	return floats.LogSpan(make([]float64, steps), weakest/rms, strongest/rms)
}

// novelty is the squared Mahalanobis distance to the nearest component.
func novelty(matches []match, scale float64) float64 {
	least := math.Inf(1)
	for _, m := range matches {
		least = min(least, m.mahalanobis.at(scale))
	}
	return least
}
