package mixture

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"pleat/cd"
	"pleat/sequence/protein"
)

// The shape of the mixture. Held-out error hardly depends on any of these.
const (
	centres            = 8
	neighbourhood      = 0.3  // share of the references within one bandwidth of a centre
	pooledShare        = 0.2  // of a local covariance that is taken from all references
	lookalikeShare     = 0.08 // share of the references nearest to unfolded protein
	leastUnfolded      = 0.8  // share of a chain that is unfolded in the unfolded component
	amplitudeDeviation = 0.15 // added where few references show how amplitudes vary
)

const classes = len(protein.Composition{})

// component is a Gaussian over a spectrum followed by its six fractions.
type component struct {
	mean       []float64
	covariance *mat.SymDense
	unfolded   bool
	// amplitudeError is a relative standard deviation of the spectrum's scale.
	amplitudeError float64
}

// fitComponents returns local Gaussians of the folded references and, if there
// are unfolded ones, a Gaussian for them and one for their folded lookalikes.
func fitComponents(references []cd.Reference, span cd.Range) []component {
	var folded, unfolded [][]float64
	for _, r := range references {
		row := slices.Concat(r.Spectrum.Cut(span).Values, r.Composition[:])
		if r.Unfolded() {
			unfolded = append(unfolded, row)
		} else {
			folded = append(folded, row)
		}
	}
	points := span.Len()
	all := gaussian(folded, nil)
	var components []component
	for _, centre := range kMeans(folded, points) {
		c := gaussian(folded, closeness(folded, centre, neighbourhood))
		c.covariance.ScaleSym(1-pooledShare, c.covariance)
		floats.AddScaled(c.covariance.RawSymmetric().Data, pooledShare, all.covariance.RawSymmetric().Data)
		components = append(components, c)
	}
	if len(unfolded) == 0 {
		return components
	}
	pure := gaussian(unfolded, nil)
	// Proteases and their inhibitors are rich in sheet yet look nearly unfolded.
	// A Gaussian of their own keeps the unfolded one from claiming them.
	lookalikes := gaussian(folded, closeness(folded, pure.mean[:points], lookalikeShare))
	lookalikes.amplitudeError = amplitudeDeviation
	// What structure a denatured chain keeps is mostly helix.
	helix := make([]float64, len(folded))
	for i, row := range folded {
		helix[i] = 1e-3 + protein.Composition(row[points:]).Of(protein.Helix)
	}
	return append(components, lookalikes, partlyUnfolded(pure, gaussian(folded, helix)))
}

// partlyUnfolded returns the moments of u·pure + (1−u)·folded, with u uniform
// from leastUnfolded to 1. CD is additive, so these are real spectra.
func partlyUnfolded(pure, folded component) component {
	const (
		mean     = (1 + leastUnfolded) / 2
		variance = (1 - leastUnfolded) * (1 - leastUnfolded) / 12
	)
	n := len(pure.mean)
	difference := floats.SubTo(make([]float64, n), pure.mean, folded.mean)
	c := component{
		mean:           floats.AddScaledTo(make([]float64, n), folded.mean, mean, difference),
		covariance:     mat.NewSymDense(n, nil),
		unfolded:       true,
		amplitudeError: amplitudeDeviation,
	}
	c.covariance.ScaleSym(mean*mean+variance, pure.covariance)
	floats.AddScaled(c.covariance.RawSymmetric().Data, (1-mean)*(1-mean)+variance, folded.covariance.RawSymmetric().Data)
	c.covariance.SymRankOne(c.covariance, variance, mat.NewVecDense(n, difference))
	return c
}

// gaussian returns the weighted mean and covariance of rows. Nil weights are equal.
func gaussian(rows [][]float64, weights []float64) component {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(rows))
	}
	n, total := len(rows[0]), floats.Sum(weights)
	c := component{mean: make([]float64, n), covariance: mat.NewSymDense(n, nil)}
	for i, row := range rows {
		floats.AddScaled(c.mean, weights[i]/total, row)
	}
	centred := mat.NewDense(n, len(rows), nil)
	for i, row := range rows {
		scale := math.Sqrt(weights[i] / total)
		for j, value := range row {
			centred.Set(j, i, scale*(value-c.mean[j]))
		}
	}
	c.covariance.SymOuterK(1, centred)
	return c
}

// closeness weights rows by a Gaussian of their spectra's distance from centre,
// as wide as it must be to reach the given share of them.
func closeness(rows [][]float64, centre []float64, share float64) []float64 {
	weights := make([]float64, len(rows))
	for i, row := range rows {
		weights[i] = squaredDistance(row, centre)
	}
	bandwidth := 1e-9 + stat.Quantile(share, stat.Empirical, slices.Sorted(slices.Values(weights)), nil)
	for i, distance := range weights {
		weights[i] = math.Exp(-distance / bandwidth)
	}
	return weights
}

// squaredDistance is over the length of centre.
func squaredDistance(row, centre []float64) float64 {
	sum := 0.0
	for i, c := range centre {
		sum += (row[i] - c) * (row[i] - c)
	}
	return sum
}

// kMeans clusters the first points values of each row. It starts from equal
// slices of the rows in order of helix, so it needs no seed.
func kMeans(rows [][]float64, points int) [][]float64 {
	const rounds = 10
	helix, order := make([]float64, len(rows)), make([]int, len(rows))
	for i, row := range rows {
		helix[i] = protein.Composition(row[points:]).Of(protein.Helix)
	}
	floats.ArgsortStable(helix, order)
	k := min(centres, len(rows))
	assigned := make([]int, len(rows))
	for rank, i := range order {
		assigned[i] = rank * k / len(rows)
	}
	means, distances := make([][]float64, k), make([]float64, k)
	for range rounds {
		for c := range means {
			sum, count := make([]float64, points), 0.0
			for i, row := range rows {
				if assigned[i] == c {
					floats.Add(sum, row[:points])
					count++
				}
			}
			if count > 0 {
				floats.Scale(1/count, sum)
				means[c] = sum
			}
		}
		moved := false
		for i, row := range rows {
			for c, mean := range means {
				distances[c] = squaredDistance(row, mean)
			}
			nearest := floats.MinIdx(distances)
			moved, assigned[i] = moved || nearest != assigned[i], nearest
		}
		if !moved {
			break
		}
	}
	return means
}
