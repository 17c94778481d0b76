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
	logScale              float64   // mean of the log of the factor that the spectrum needs
	shares                []float64 // of each component
}

// scaleDimensions is the power of the scale that makes likelihoods at different
// scales comparable: about the number of independent features in a spectrum.
const scaleDimensions = 12

// weigh mixes the components' readings over the given scales of the spectrum.
//
// Likelihood decides between folded and unfolded, and between scales. Among
// the folded components plain distance does, which overfits less.
func weigh(matches []match, scales []float64) posterior {
	folded := 0
	for _, m := range matches {
		if !m.unfolded {
			folded++
		}
	}
	weights := make([]float64, 0, len(scales)*len(matches))
	for _, s := range scales {
		jacobian := scaleDimensions * math.Log(s)
		for _, m := range matches {
			weights = append(weights, jacobian-m.mahalanobis.at(s)/2-m.logDeterminant)
		}
	}
	best := floats.Max(weights)
	p := posterior{shares: make([]float64, len(matches))}
	for i, s := range scales {
		row := weights[i*len(matches) : (i+1)*len(matches)]
		if floats.Max(row) < best-20 {
			continue
		}
		likelihood, nearness := 0.0, 0.0
		for k, m := range matches {
			if m.unfolded {
				row[k] = unfoldedPriorOdds * math.Exp(row[k]-best)
				continue
			}
			likelihood += math.Exp(row[k]-best) / float64(folded)
			distance := m.distance.at(s) + 0.05
			row[k] = 1 / (distance * distance * distance)
			nearness += row[k]
		}
		for k := range matches {
			m, weight := &matches[k], row[k]
			var c protein.Composition
			floats.AddScaledTo(c[:], m.base[:], s, m.slope[:])
			c = cd.Normalise(c)
			const floor = 1e-100 // keeps both readings, however unlikely one is
			if m.unfolded {
				weight = max(weight, floor)
				p.unfolded.add(weight, c, &m.variance)
			} else {
				weight *= max(likelihood, floor) / nearness
				p.folded.add(weight, c, &m.variance)
			}
			p.all.add(weight, c, &m.variance)
			p.shares[k] += weight
			p.logScale += weight * math.Log(s)
		}
	}
	p.logScale /= p.all.weight
	floats.Scale(1/p.all.weight, p.shares)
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
