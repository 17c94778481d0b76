package conformal

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestBoundRank(t *testing.T) {
	for n, want := range map[int]float64{18: math.Inf(1), 19: 19, 39: 38, 71: 69, 100: 96} {
		scores := make([]float64, n)
		for i := range scores {
			scores[i] = float64(n - i)
		}
		if got := Bound(scores); got != want {
			t.Errorf("bound of 1..%d is %v, want %v", n, got, want)
		}
	}
}

func TestBoundCoversANewScoreOfAnyDistribution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() float64 { return math.Exp(3 * random.NormFloat64()) }
	const trials = 4000
	covered, scores := 0, make([]float64, 39)
	for range trials {
		for i := range scores {
			scores[i] = draw()
		}
		if draw() <= Bound(scores) {
			covered++
		}
	}
	if share := float64(covered) / trials; math.Abs(share-0.95) > 0.012 {
		t.Errorf("covered %.3f, want 0.95", share)
	}
}
