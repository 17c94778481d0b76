package eval

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Estimate is a figure with its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Bootstrap gives percentile intervals by drawing proteins with replacement.
// Residues would give intervals far too narrow: those of one chain err together.
type Bootstrap struct {
	// Replicates is the number of draws. Zero means 2,000.
	Replicates int
	// Groups, unless nil, has a number for each item, and whole groups are drawn.
	Groups []int
	Seed   uint64
}

// Estimate returns a statistic of n items with its interval. Draws in which it
// is NaN are left out. One item or group has no interval: its bounds are NaN.
func (b Bootstrap) Estimate(n int, s Statistic) Estimate {
	estimate := Estimate{s.Of(n), math.NaN(), math.NaN()}
	groups, rng := membersOf(n, b.Groups), rand.New(rand.NewPCG(b.Seed, 0))
	if len(groups) < 2 {
		return estimate
	}
	var drawn []int
	var values []float64
	for range cmp.Or(b.Replicates, 2000) {
		drawn = drawn[:0]
		for range groups {
			drawn = append(drawn, groups[rng.IntN(len(groups))]...)
		}
		if value := s(drawn); !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	if len(values) > 0 {
		slices.Sort(values)
		estimate.Low, estimate.High = stat.Quantile(0.025, stat.Empirical, values, nil), stat.Quantile(0.975, stat.Empirical, values, nil)
	}
	return estimate
}
