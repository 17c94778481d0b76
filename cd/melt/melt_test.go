package melt

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"pleat/cd"
)

// experiment is a way to simulate curves. The step between the states is about 1.
type experiment struct {
	variable            cd.Axis
	first, last, step   float64
	noise               float64
	midpoints, energies [2]float64
}

// unfolded is written from the free energy, apart from the model under test.
func (e experiment) unfolded(x, midpoint, energy float64) float64 {
	kelvin, freeEnergy := 298.15, energy*(midpoint-x)
	if e.variable == cd.Temperature {
		kelvin = x + 273.15
		freeEnergy = energy * (1 - kelvin/(midpoint+273.15))
	}
	k := math.Exp(-freeEnergy / (0.008314463 * kelvin))
	return k / (1 + k)
}

func (e experiment) simulate(random *rand.Rand) (c Curve, midpoint, energy float64) {
	midpoint, energy = between(e.midpoints, random.Float64()), between(e.energies, random.Float64())
	foldedSlope, unfoldedSlope := 0.4*random.Float64(), 0.6*random.Float64()-0.3
	c = Curve{Variable: e.variable, Celsius: 25}
	for x := e.first; x <= e.last; x += e.step {
		u, f := (x-e.first)/(e.last-e.first), e.unfolded(x, midpoint, energy)
		c.X, c.Y = append(c.X, x), append(c.Y, (1-f)*(foldedSlope*u-1.3)+f*unfoldedSlope*(u-0.5)+e.noise*random.NormFloat64())
	}
	return c, midpoint, energy
}

func (i Interval) holds(x float64) bool { return i.Low <= x && x <= i.High }

func fit(t testing.TB, c Curve) Result {
	t.Helper()
	result, err := c.Fit()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var (
	thermal  = experiment{cd.Temperature, 20, 95, 2.5, 0.03, [2]float64{45, 70}, [2]float64{200, 500}}
	chemical = experiment{cd.Denaturant, 0, 8, 0.25, 0.03, [2]float64{3, 5}, [2]float64{4, 10}}
	// late stops two to six points after its midpoint.
	late = experiment{cd.Temperature, 20, 85, 2.5, 0.015, [2]float64{70, 80}, [2]float64{300, 500}}
)

func TestExactCurvesGiveTheirParameters(t *testing.T) {
	for _, e := range []experiment{thermal, chemical} {
		e.noise = 0
		c, midpoint, energy := e.simulate(rand.New(rand.NewPCG(1, 0)))
		got := fit(t, c).Transition
		if got == nil || math.Abs(got.Midpoint.Value-midpoint) > 1e-3 || math.Abs(got.Energy.Value/energy-1) > 1e-3 || math.Abs(got.Unfolded(midpoint)-0.5) > 1e-3 {
			t.Errorf("got %+v, want %g and %g", got, midpoint, energy)
		}
	}
}

var trials = flag.Int("melts", 80, "how many melts to simulate for each experiment")

func TestIntervalsCover(t *testing.T) {
	for name, e := range map[string]experiment{"thermal": thermal, "chemical": chemical, "late": late} {
		random := rand.New(rand.NewPCG(2, 0))
		var found, midpoints, energies, stabilities, width float64
		for range *trials {
			c, midpoint, energy := e.simulate(random)
			got := fit(t, c).Transition
			if got == nil {
				continue
			}
			found, width = found+1, width+got.Midpoint.High-got.Midpoint.Low
			for count, held := range map[*float64]bool{
				&midpoints: got.Midpoint.holds(midpoint), &energies: got.Energy.holds(energy),
				&stabilities: e.variable == cd.Temperature || got.Stability.holds(midpoint*energy),
			} {
				if held {
					*count++
				}
			}
		}
		t.Logf("%s: %g of %d found; midpoint %.3f, energy %.3f, ΔG %.3f; mean width %.2f", name, found, *trials, midpoints/found, energies/found, stabilities/found, width/found)
		least := 0.95 - 3*math.Sqrt(0.95*0.05/found)
		if found < 0.9*float64(*trials) || min(midpoints, energies, stabilities)/found < least || width/found > e.step {
			t.Errorf("%s: too few are found, under %.2f are covered, or the intervals are wider than a step", name, least)
		}
	}
}

func TestNoMidpointWithoutATransition(t *testing.T) {
	for name, shape := range map[string]func(x float64) float64{
		"flat":     func(float64) float64 { return -10 },
		"sloping":  func(x float64) float64 { return x / 50 },
		"curved":   func(x float64) float64 { return math.Exp(x / 30) },
		"kinked":   func(x float64) float64 { return math.Abs(x-55) / 10 },
		"last off": func(x float64) float64 { return 3 * max(0, x-93) },
	} {
		random, wrong := rand.New(rand.NewPCG(3, 0)), 0
		for range *trials {
			c := Curve{Variable: cd.Temperature}
			for x := 20.0; x <= 95; x += 2.5 {
				c.X, c.Y = append(c.X, x), append(c.Y, shape(x)+0.05*random.NormFloat64())
			}
			if got := fit(t, c); got.Transition != nil || got.Steps != nil {
				wrong++
			}
		}
		if t.Logf("%s: %d of %d get a midpoint", name, wrong, *trials); wrong > *trials/50 {
			t.Errorf("%s: too many", name)
		}
	}
}

func TestHalfATransitionGivesOnlyABound(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	for _, midpoint := range []float64{20, 85} {
		e := late
		e.midpoints = [2]float64{midpoint, midpoint}
		c, _, _ := e.simulate(random)
		if got := fit(t, c); got.Finding != Incomplete || got.Outside == nil || !got.Outside.holds(midpoint) || got.Outside.holds(50) {
			t.Errorf("a midpoint of %g gives %s, %v", midpoint, got.Finding, got.Outside)
		}
	}
}

func TestAnIntermediateThatNeverPrevailsIsFlagged(t *testing.T) {
	random, c := rand.New(rand.NewPCG(5, 0)), Curve{Variable: cd.Temperature}
	for x := 20.0; x <= 95; x++ {
		c.X, c.Y = append(c.X, x), append(c.Y, thermal.unfolded(x, 50, 400)+thermal.unfolded(x, 58, 400)+0.01*random.NormFloat64())
	}
	if got := fit(t, c); got.Transition == nil || !got.Transition.Systematic {
		t.Errorf("got %+v", got)
	}
}

func TestMainChangeIgnoresANoisyEnd(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	c, midpoint, _ := thermal.simulate(random)
	s := Series{Signal: mat.NewDense(60, len(c.X), nil)}
	for i := range 60 {
		nm, noise := float64(190+i), 0.2
		if s.Wavelengths = append(s.Wavelengths, nm); nm < 195 {
			noise = 50
		}
		for j, x := range c.X {
			s.Signal.Set(i, j, math.Exp(-(nm-222)*(nm-222)/144)*(8*thermal.unfolded(x, midpoint, 300)-10)+noise*random.NormFloat64())
		}
	}
	nm, y, err := s.MainChange(func(a mat.Matrix) ([]float64, error) {
		var svd mat.SVD
		var u mat.Dense
		svd.Factorize(a, mat.SVDThinU)
		svd.UTo(&u)
		return mat.Col(nil, 0, &u), nil
	})
	if c.Y = y; err != nil || math.Abs(nm-222) > 4 || math.Abs(y[0]+10) > 1 {
		t.Fatalf("at %g nm it starts from %g, %v", nm, y[0], err)
	}
	if got := fit(t, c).Transition; got == nil || math.Abs(got.Midpoint.Value-midpoint) > 0.3 {
		t.Errorf("got %+v, want %g", got, midpoint)
	}
	if cut := s.NoisyEnd(); cut == nil || s.From(cut.Below).Wavelengths[0] != 195 {
		t.Errorf("the cut is %v", cut)
	}
}

func BenchmarkFit(b *testing.B) {
	c, _, _ := thermal.simulate(rand.New(rand.NewPCG(1, 0)))
	for b.Loop() {
		fit(b, c)
	}
}
