package cd

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// bands is shaped like a helical protein's spectrum, in mdeg.
func bands(nm float64) float64 {
	band := func(centre, width float64) float64 { return math.Exp(-(nm - centre) * (nm - centre) / (width * width)) }
	return 20*band(192, 8) - 9*band(208, 6.5) - 10*band(222, 10)
}

// scan samples f from high down to low.
func scan(low, high, step float64, f func(float64) float64) Trace {
	var t Trace
	for k := 0.0; high-k*step >= low; k++ {
		t.X, t.Signal = append(t.X, high-k*step), append(t.Signal, f(high-k*step))
	}
	return t
}

// forSeeds runs a property on each of 200 seeded generators.
func forSeeds(t *testing.T, property func(random *rand.Rand)) {
	for seed := range uint64(200) {
		if property(rand.New(rand.NewPCG(seed, 0))); t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// anyScan has a step from 0.1 to 2 nm, starts off the grid, and runs either way.
func anyScan(random *rand.Rand, f func(float64) float64) Trace {
	t := scan(180+10*random.Float64(), 250+10*random.Float64(), 0.1*math.Pow(20, random.Float64()), f)
	if random.IntN(2) == 0 {
		return t.Reversed()
	}
	return t
}

func measured(scans ...Trace) Measurement {
	return Measurement{File: "f", Axis: Wavelength, Unit: Millidegrees, VoltageLimit: 700, Samples: []Sample{{Scans: scans}}}
}

func prepare(p Processing, m Measurement) (Prepared, error) { return p.Prepare(m, m.Samples[0]) }

func TestAnyGridAndBaselineGiveTheSameSpectrum(t *testing.T) {
	forSeeds(t, func(random *rand.Rand) {
		offset := 5 * random.NormFloat64()
		buffer := func(nm float64) float64 { return offset + nm/100 }
		sample, baseline := anyScan(random, func(nm float64) float64 { return bands(nm) + buffer(nm) }), measured(anyScan(random, buffer))
		before := slices.Clone(sample.Signal)
		prepared, err := prepare(Processing{Baseline: &baseline}, measured(sample))
		if err != nil || !prepared.Spectrum.Range().Covers(Range{194, 246}) || prepared.Warnings != nil || !slices.Equal(before, sample.Signal) {
			t.Errorf("%v, %v, %v", prepared.Spectrum.Range(), prepared.Warnings, err)
			return
		}
		for nm := prepared.Spectrum.Range().Low + 3; nm <= 246; nm++ {
			if got := prepared.Spectrum.At(nm); math.Abs(got-bands(float64(nm))) > 0.07 {
				t.Errorf("%d nm is %.3f, want %.3f", nm, got, bands(float64(nm)))
			}
		}
	})
}

func TestResamplingFinerDataKeepsTheirGain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	coarse, err := scan(0, 2000, 0.1, func(float64) float64 { return random.NormFloat64() }).Resample(1)
	if got := stat.StdDev(coarse.Signal, nil); err != nil || math.Abs(got-1/math.Sqrt(10)) > 0.03 {
		t.Errorf("noise of 1 becomes %.3f over ten points, %v", got, err)
	}
}

func TestAverageIsTheMeanWhereScansOverlap(t *testing.T) {
	forSeeds(t, func(random *rand.Rand) {
		offsets := make([]float64, 2+random.IntN(4))
		var scans []Trace
		for i := range offsets {
			offsets[i] = random.NormFloat64()
			scans = append(scans, scan(float64(180+i), float64(260-random.IntN(5)), 0.5, func(nm float64) float64 { return bands(nm) + offsets[i] }))
		}
		mean, standardError, err := Average(scans)
		centre, deviation := stat.MeanStdDev(offsets, nil)
		if err != nil || mean.X[0] != float64(179+len(scans)) {
			t.Errorf("%v, from %v", err, mean.X)
		}
		for i, nm := range mean.X {
			if math.Abs(mean.Signal[i]-bands(nm)-centre) > 1e-9 || math.Abs(standardError[i]-deviation/math.Sqrt(float64(len(scans)))) > 1e-9 {
				t.Errorf("at %g: %g ± %g", nm, mean.Signal[i], standardError[i])
			}
		}
	})
}

func TestVoltageCutsWhereItPassesTheLimit(t *testing.T) {
	forSeeds(t, func(random *rand.Rand) {
		edge := 192.5 + 10*random.Float64()
		s := anyScan(random, bands)
		for _, nm := range s.X {
			s.Voltage = append(s.Voltage, 300+400*math.Exp((edge-nm)/5))
		}
		s.Voltage[floats.NearestIdx(s.X, 225)] = 999 // a glitch
		prepared, err := prepare(Processing{}, measured(s))
		if low := float64(prepared.Spectrum.Range().Low); err != nil || prepared.Cut == nil || low < edge-gridTolerance || low > edge+3 {
			t.Errorf("the limit is passed at %.1f, and the spectrum ends at %g: %v", edge, low, err)
		}
		if prepared, _ = prepare(Processing{VoltageLimit: new(0.0)}, measured(s)); prepared.Cut != nil {
			t.Errorf("with no limit: %v", prepared.Cut)
		}
	})
}

func TestScatterCutsNoiseAndNothingElse(t *testing.T) {
	forSeeds(t, func(random *rand.Rand) {
		edge := float64(185 + random.IntN(12))
		for _, noise := range []float64{0.5, 60} {
			var scans []Trace
			for range 3 {
				scans = append(scans, scan(175, 260, 1, func(nm float64) float64 {
					if nm < edge {
						return noise * random.NormFloat64()
					}
					return bands(nm) + 0.5*random.NormFloat64()
				}))
			}
			_, cut, err := Processing{}.Net(measured(), Sample{Scans: scans})
			if err != nil || (cut != nil) != (noise > 1) || cut != nil && math.Abs(cut.Below-edge) > 2 {
				t.Errorf("noise of %g below %g gives %v, %v", noise, edge, cut, err)
			}
		}
	})
}

func TestSmoothHasTheWeightsOfSavitzkyAndGolay(t *testing.T) {
	impulse := scan(0, 20, 1, func(x float64) float64 { return max(0, 21-21*math.Abs(x-10)) })
	if got, err := impulse.Smooth(7); err != nil || !floats.EqualApprox(got.Signal[6:15], []float64{0, -2, 3, 6, 7, 6, 3, -2, 0}, 1e-9) {
		t.Errorf("got %v, %v", got.Signal, err)
	}
	uneven := Trace{X: []float64{1, 2, 4, 5, 9, 10}, Signal: []float64{1, 4, 16, 25, 81, 100}}
	if got, err := uneven.Smooth(5); err != nil || !floats.EqualApprox(got.Signal, uneven.Signal, 1e-9) {
		t.Errorf("a parabola becomes %v, %v", got.Signal, err)
	}
}

func TestAnOffsetIsWarnedOfAndZeroRemovesIt(t *testing.T) {
	m := measured(scan(190, 260, 1, func(nm float64) float64 { return bands(nm) + 3 }))
	if prepared, _ := prepare(Processing{}, m); len(prepared.Warnings) != 1 {
		t.Errorf("warnings: %q", prepared.Warnings)
	}
	if prepared, err := prepare(Processing{Zero: Range{255, 260}}, m); err != nil || prepared.Warnings != nil || math.Abs(prepared.Spectrum.At(222)-bands(222)) > 1e-3 {
		t.Errorf("%v, %v", prepared, err)
	}
}

func TestWhatIsNoFarUVSpectrumIsRefused(t *testing.T) {
	melt, opaque, gap := measured(scan(20, 90, 1, bands)), scan(190, 260, 1, bands), scan(190, 260, 1, bands)
	melt.Axis, opaque.Voltage = Temperature, slices.Repeat([]float64{900}, len(opaque.X))
	gap.X, gap.Signal = slices.Delete(gap.X, 30, 40), slices.Delete(gap.Signal, 30, 40)
	for want, m := range map[string]Measurement{
		"this is a melt":                    melt,
		"near-UV":                           measured(scan(250, 320, 1, bands)),
		"covers 210-260 nm":                 measured(scan(210, 260, 1, bands)),
		"give wavelengths in nm":            measured(scan(1900, 2600, 10, bands)),
		"the detector voltage passes 700 V": measured(opaque),
		"no points between 220 and 231":     measured(gap),
		"the scans share no wavelengths":    measured(scan(190, 220, 1, bands), scan(230, 260, 1, bands)),
	} {
		if _, err := prepare(Processing{}, m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRamps(t *testing.T) {
	for _, c := range []struct {
		conditions []float64
		want       []Ramp
	}{
		{[]float64{20, 19.9, 40, 60, 59.8, 80}, []Ramp{{0, 6, ""}}},
		{[]float64{20, 80, 40, 70, 30, 60, 50, 90}, []Ramp{{0, 8, ""}}},
		{[]float64{20, 40, 60, 80, 80, 60, 40, 20}, []Ramp{{0, 4, "heating"}, {4, 8, "cooling"}}},
		{[]float64{20, 40, 60, 80, 20, 40, 60, 80}, []Ramp{{0, 4, "heating"}, {4, 8, "heating 2"}}},
	} {
		if got := Ramps(c.conditions, Temperature); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%v gives %v, want %v", c.conditions, got, c.want)
		}
	}
}

func TestSelectGoesByNameThenConditionThenPlace(t *testing.T) {
	m := Measurement{Samples: []Sample{{Name: "1.9"}, {Name: "25"}, {Name: "Hot"}}, Conditions: []float64{1.9, 25, 80}}
	for column, want := range map[string]string{"hot": "Hot", "2": "1.9", "80": "Hot", "3": "Hot", "4": ""} {
		if got, err := m.Select(column); (err != nil) != (want == "") || err == nil && (len(got.Conditions) != 1 || got.Samples[0].Name != want) {
			t.Errorf("%q gives %v, %v", column, got.Samples, err)
		}
	}
}

func TestFindMatchesANameThatIsNotUTF8(t *testing.T) {
	m := Measurement{Samples: []Sample{{Name: "wt 10 \xb5M 25\xb0C"}, {Name: "wt 10 mM 25\xb0C"}, {Name: "\xe1 chain"}, {Name: "\xe2 chain"}, {Name: "γ tail"}}}
	const none = -1
	for column, want := range map[string]int{
		"WT 10 µM 25°C": 0, "wt 10 \uFFFDM 25\uFFFDC": 0, "wt 10 mM 25°C": 1, "wt 10 uM 25°C": none, "β chain": none, "\uFFFD chain": none, "4": 3, "δ tail": none,
	} {
		if got, err := m.Find(column); (err != nil) != (want == none) || err == nil && got != want {
			t.Errorf("%q gives %d, %v; want %d", column, got, err, want)
		}
	}
}
