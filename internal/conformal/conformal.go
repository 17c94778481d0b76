// Package conformal turns held-out errors into 95% bounds that assume nothing
// about their distribution (split conformal prediction).
package conformal

import (
	"math"
	"slices"
)

// Z95 is the half-width of a normal 95% interval, in standard deviations.
const Z95 = 1.959964

// MinScores is the fewest held-out scores that support a 95% bound.
const MinScores = 19

// Bound returns the ⌈0.95(n+1)⌉-th smallest of n scores, which a new score
// exceeds at most one time in twenty. With fewer than MinScores it is +Inf.
func Bound(scores []float64) float64 {
	rank := (19*(len(scores)+1) + 19) / 20
	if rank > len(scores) {
		return math.Inf(1)
	}
	return slices.Sorted(slices.Values(scores))[rank-1]
}
