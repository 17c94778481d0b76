package melt

import (
	"math"
	"math/rand/v2"
	"testing"

	"pleat/cd"
)

func sampled(e experiment, random *rand.Rand, shape func(x float64) float64) Curve {
	c := Curve{Variable: e.variable, Celsius: 25}
	for x := e.first; x <= e.last; x += e.step {
		c.X, c.Y = append(c.X, x), append(c.Y, shape(x)+e.noise*random.NormFloat64())
	}
	return c
}

func TestSeveralStepsGiveTheirMidpoints(t *testing.T) {
	heat := experiment{variable: cd.Temperature, first: 20, last: 95, step: 1, noise: 0.015, energies: [2]float64{300, 500}}
	coarse, urea := heat, chemical
	coarse.step, urea.noise, urea.energies = 2.5, 0.015, [2]float64{8, 12}
	for _, c := range []struct {
		name string
		experiment
		midpoints, heights []float64
		least              float64 // share of the curves
	}{
		{"far apart", coarse, []float64{42, 72}, []float64{0.5, 0.5}, 0.95},
		{"near", heat, []float64{50, 65}, []float64{0.5, 0.5}, 0.9},
		{"unequal", heat, []float64{45, 70}, []float64{0.25, 0.75}, 0.9},
		{"opposite", coarse, []float64{45, 70}, []float64{1, -0.5}, 0.95},
		{"three", heat, []float64{35, 57, 79}, []float64{0.33, 0.33, 0.33}, 0.9},
		{"denaturant", urea, []float64{2, 5.5}, []float64{0.5, 0.5}, 0.9},
	} {
		random, found, none, squares := rand.New(rand.NewPCG(7, 0)), 0.0, 0, 0.0
		for range *trials / 2 {
			slope, energies := 0.2*random.Float64()/(c.last-c.first), make([]float64, len(c.midpoints))
			for j := range energies {
				energies[j] = between(c.energies, random.Float64())
			}
			got := fit(t, sampled(c.experiment, random, func(x float64) float64 {
				y := slope * (x - c.first) * (1 - c.unfolded(x, c.midpoints[0], energies[0]))
				for j, midpoint := range c.midpoints {
					y += c.heights[j] * c.unfolded(x, midpoint, energies[j])
				}
				return y
			}))
			if got.Finding == None {
				none++
			}
			if got.Finding == None && !got.Unexplained {
				t.Errorf("%s: no transition is found, and nothing is said", c.name)
			}
			if got.Finding == Multiple && len(got.Steps.Midpoints) == len(c.midpoints) {
				found++
				for j, midpoint := range c.midpoints {
					miss := got.Steps.Midpoints[j] - midpoint
					squares += miss * miss / float64(len(c.midpoints))
				}
			}
		}
		rms := math.Sqrt(squares / found)
		t.Logf("%s: %g of %d found, %d called none; midpoints off by %.2f RMS", c.name, found, *trials/2, none, rms)
		if found < c.least*float64(*trials/2) || rms > (c.last-c.first)/75 {
			t.Errorf("%s: too few are found, or they are too far off", c.name)
		}
	}
}

func TestALongCurveGivesItsSteps(t *testing.T) {
	e := experiment{variable: cd.Temperature, first: 20, last: 95, step: 0.05, noise: 0.05}
	got := fit(t, sampled(e, rand.New(rand.NewPCG(11, 0)), func(x float64) float64 { return e.unfolded(x, 45, 400) + e.unfolded(x, 70, 400) }))
	if s := got.Steps; s == nil || len(s.Midpoints) != 2 || math.Abs(s.Midpoints[0]-45) > 0.3 || math.Abs(s.Midpoints[1]-70) > 0.3 {
		t.Errorf("got %s, %+v", got.Finding, s)
	}
}

func TestASecondStepMayBeCutShort(t *testing.T) {
	e := experiment{variable: cd.Temperature, first: 20, last: 90, step: 1, noise: 0.01}
	for _, cut := range []float64{21, 89} {
		got := fit(t, sampled(e, rand.New(rand.NewPCG(8, 0)), func(x float64) float64 { return e.unfolded(x, 55, 400) + 2*e.unfolded(x, cut, 400) }))
		if s := got.Steps; s == nil || len(s.Midpoints) != 1 || math.Abs(s.Midpoints[0]-55) > 0.5 || s.Early != (cut < 55) || s.Late != (cut > 55) {
			t.Errorf("with a step at %g: %s, %+v", cut, got.Finding, s)
		}
	}
}

func TestOneOddStepIsNotSeveral(t *testing.T) {
	e := experiment{variable: cd.Temperature, first: 20, last: 95, step: 1, noise: 0.005}
	for name, shape := range map[string]func(x, tm float64) float64{
		"curved baseline": func(x, tm float64) float64 { f := e.unfolded(x, tm, 350); return f + (1-f)*(x-20)*(x-20)/6400 },
		"irreversible":    func(x, tm float64) float64 { return 1 - math.Exp(-math.Exp((x-tm)/4)) },
		"stray point":     func(x, tm float64) float64 { return e.unfolded(x, tm, 350) + max(0, 0.4-math.Abs(x-30)) },
		"wavering":        func(x, tm float64) float64 { return e.unfolded(x, tm, 350) + 0.02*math.Sin(x/5) },
		"drifting off":    func(x, tm float64) float64 { return e.unfolded(x, tm, 350) + 0.2*math.Exp((x-95)/6) },
	} {
		random, wrong := rand.New(rand.NewPCG(9, 0)), 0
		for range *trials / 4 {
			tm := between(thermal.midpoints, random.Float64())
			if fit(t, sampled(e, random, func(x float64) float64 { return shape(x, tm) })).Finding == Multiple {
				wrong++
			}
		}
		if t.Logf("%s: %d of %d are called several", name, wrong, *trials/4); wrong > *trials/200 {
			t.Errorf("%s: too many", name)
		}
	}
}

func TestAShapeThatNothingFitsIsMarked(t *testing.T) {
	e := experiment{variable: cd.Temperature, first: 20, last: 95, step: 1, noise: 0.02}
	if got := fit(t, sampled(e, rand.New(rand.NewPCG(10, 0)), func(x float64) float64 { return math.Sin(x / 2.5) })); !got.Unexplained {
		t.Errorf("got %+v", got)
	}
}
