package svd

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Problem names one of the paper's sets of four basis functions.
type Problem string

// The paper's test problems.
const (
	// Harmonic is the first four harmonic oscillator functions.
	Harmonic Problem = "harmonic"
	// Independent is a Gaussian, a sine and the Bessel functions J₀ and Y₀. The
	// paper gives no ranges or scales for them, so these are ours.
	Independent Problem = "independent"
)

// SimulatedPoints is the length of each simulated spectrum.
const SimulatedPoints = 81

// TableOne returns the paper's fractions: four classes × twenty proteins.
// Its last four proteins sum to 0.99, as printed.
func TableOne() *mat.Dense {
	f := mat.NewDense(4, 20, nil)
	// Each group of four proteins gives one class its own share in turn.
	for group, g := range []struct {
		own, rest float64
		backwards bool
	}{{1, 0, false}, {0.1, 0.3, true}, {0.4, 0.2, true}, {0.55, 0.15, true}, {0, 0.33, true}} {
		for k := range 4 {
			f.SetCol(4*group+k, []float64{g.rest, g.rest, g.rest, g.rest})
			class := k
			if g.backwards {
				class = 3 - k
			}
			f.Set(class, 4*group+k, g.own)
		}
	}
	return f
}

// Basis returns the problem's functions as points × 4.
func (p Problem) Basis() (*mat.Dense, error) {
	b := mat.NewDense(SimulatedPoints, 4, nil)
	for i, t := range floats.Span(make([]float64, SimulatedPoints), 0, 1) {
		switch p {
		case Harmonic:
			// The paper omits the span and the amplitude; these give its Table 2.
			const reach, amplitude = 3.77, 13.3212
			x := reach * (2*t - 1)
			previous, current := 0.0, amplitude*math.Exp(-x*x/2)/math.Pow(math.Pi, 0.25)
			for n := range 4 {
				b.Set(i, n, current)
				previous, current = current, (math.Sqrt2*x*current-math.Sqrt(float64(n))*previous)/math.Sqrt(float64(n+1))
			}
		case Independent:
			b.SetRow(i, []float64{10 * math.Exp(-18*(t-0.5)*(t-0.5)), 7 * math.Sin(2*math.Pi*t), 12 * math.J0(10*t), 12 * math.Y0(0.5+10*t)})
		default:
			return nil, fmt.Errorf("unknown problem %q; use %s or %s", p, Harmonic, Independent)
		}
	}
	return b, nil
}

// Simulation is a test problem and its solution.
type Simulation struct {
	*Analysis
	Problem   Problem
	Noise     float64
	TrueBasis *mat.Dense // points × 4
	Fractions *mat.Dense // Table 1
	Spectra   *mat.Dense // D, points × 20
}

// Simulate builds D = BF from Table 1, adds Gaussian noise of the given
// standard deviation, and solves it at the given rank (0 for four).
func Simulate(p Problem, noise float64, rank int, seed uint64) (Simulation, error) {
	if !(noise >= 0 && noise <= 1000) {
		return Simulation{}, fmt.Errorf("the noise is %g; want a standard deviation from 0 to 1000", noise)
	}
	basis, err := p.Basis()
	if err != nil {
		return Simulation{}, err
	}
	s := Simulation{Problem: p, Noise: noise, TrueBasis: basis, Fractions: TableOne()}
	s.Spectra = product(basis, s.Fractions)
	random := rand.New(rand.NewPCG(seed, 0))
	s.Spectra.Apply(func(_, _ int, value float64) float64 { return value + noise*random.NormFloat64() }, s.Spectra)
	s.Analysis, err = NewDatabase(s.Spectra, s.Fractions).Analyse(rank)
	return s, err
}

// Spectrum returns the spectrum of a virtual protein, counted from 1.
func (s Simulation) Spectrum(protein int) []float64 { return mat.Col(nil, protein-1, s.Spectra) }
