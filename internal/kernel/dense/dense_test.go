package dense

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// eachWay runs a test in plain Go, and with AVX2 if the processor has it.
func eachWay(t *testing.T, test func(t *testing.T, rng *rand.Rand)) {
	defer func(had bool) { hasAVX2 = had }(hasAVX2)
	for name, use := range map[string]bool{"go": false, "best": hasAVX2} {
		hasAVX2 = use
		t.Run(name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 1))) })
	}
}

func TestLowerAndBelow(t *testing.T) {
	eachWay(t, func(t *testing.T, rng *rand.Rand) {
		for size := 0; size < 200; size += Lanes {
			values, least := make([]float32, size), slices.Repeat([]float32{3}, size+1)
			var want []int
			for i := range values {
				if values[i] = float32(rng.IntN(7)); values[i] < 3 {
					want = append(want, i)
				}
			}
			if got := Below(make([]int, size), values, 3); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
			Lower(least, values)
			for i, value := range append(values, 3) {
				if least[i] != min(value, 3) {
					t.Fatalf("got %v from %v", least, values)
				}
			}
		}
	})
}

func TestAddGramEqualsGonums(t *testing.T) {
	eachWay(t, func(t *testing.T, rng *rand.Rand) {
		for _, shape := range [][2]int{{8, 8}, {24, 8}, {16, 72}} {
			n, a := shape[0], mat.NewDense(shape[0], shape[1], nil)
			a.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() }, a)
			var want mat.Dense
			want.Mul(a, a.T())
			got := slices.Repeat([]float64{1}, n*n)
			AddGram(got, a.RawMatrix().Data, n)
			for k, value := range got {
				if i, j := k/n, k%n; i <= j && math.Abs(value-1-want.At(i, j)) > 1e-12 {
					t.Fatalf("%v: entry %d, %d is %v, want 1 more than %v", shape, i, j, value, want.At(i, j))
				}
			}
		}
	})
}
