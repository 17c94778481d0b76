package sequence

import (
	"math/rand/v2"
	"testing"

	"pleat/sequence/protein"
)

func TestSmoothedFindsTheBestOfAllPaths(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		length := 1 + rng.IntN(6)
		p := Prediction{Alphabet: protein.Three, Probabilities: make([]float32, 3*length)}
		for i := range p.Probabilities {
			p.Probabilities[i] = rng.Float32() / 2
		}
		worth := func(path string) (sum float32) {
			for i := range len(path) {
				sum += p.Row(i)[protein.Three.Index(path[i])]
				if i > 0 && path[i] != path[i-1] {
					sum -= changeCost
				}
			}
			return sum
		}
		var best func(prefix string) float32
		best = func(prefix string) float32 {
			if len(prefix) == length {
				return worth(prefix)
			}
			return max(best(prefix+"H"), best(prefix+"E"), best(prefix+"C"))
		}
		if got := Smoothed(p.Probabilities).States; worth(string(got)) < best("")-1e-5 {
			t.Fatalf("%s is worth %g, and the best path %g", got, worth(string(got)), best(""))
		}
	}
}
