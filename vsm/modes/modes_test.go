package modes

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// waves returns a matrix of that rank, plus noise.
func waves(rank int, noise float64, random *rand.Rand) *mat.Dense {
	a := mat.NewDense(60, 25, nil)
	a.Apply(func(i, j int, _ float64) float64 {
		value := noise * random.NormFloat64()
		for k := range rank {
			value += math.Cos(float64(k*i)/9) * math.Cos(float64(k*j)/8) / float64(1+k*k)
		}
		return value
	}, a)
	return a
}

func TestModesSumToTheMatrix(t *testing.T) {
	a := waves(3, 0.1, rand.New(rand.NewPCG(1, 0)))
	modes, err := Decompose(a)
	if err != nil {
		t.Fatal(err)
	}
	sum, shares := mat.NewDense(60, 25, nil), 0.0
	for _, m := range modes {
		sum.RankOne(sum, 1, mat.NewVecDense(60, m.Pattern), mat.NewVecDense(25, m.Amplitudes))
		if shares += m.Share; floats.Max(m.Amplitudes) < -floats.Min(m.Amplitudes) || math.Abs(floats.Norm(m.Pattern, 2)-1) > 1e-12 {
			t.Errorf("the mode %g has the wrong sign or length", m.Value)
		}
	}
	if !mat.EqualApprox(a, sum, 1e-12) || math.Abs(shares-1) > 1e-12 {
		t.Errorf("the modes do not give the matrix back; their shares sum to %g", shares)
	}
}

func TestSignificantFindsTheRank(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for trial := range 40 {
		rank, noise := trial%4, []float64{0.03, 1e-14}[trial/4%2]
		a := waves(rank, noise, random)
		if rank > 0 && noise > 1e-3 { // one wavelength at which the detector sees nothing
			for j := range 25 {
				a.Set(0, j, a.At(0, j)+0.2*random.NormFloat64())
			}
		}
		if modes, err := Decompose(a); err != nil || Significant(modes) != rank {
			t.Errorf("rank %d with noise %g gives %d, %v", rank, noise, Significant(modes), err)
		}
	}
}

func TestUselessMatricesAreErrors(t *testing.T) {
	for _, value := range []float64{0, math.Inf(1), math.NaN()} {
		if _, err := Decompose(mat.NewDense(2, 2, []float64{value, 0, 0, 0})); err == nil {
			t.Errorf("%v was accepted", value)
		}
	}
}
