package compare

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pleat/internal/cdtest"
	"pleat/sequence/protein"
)

const cdError, sequenceError = 0.05, 0.08

func estimate(helix, sheet, deviation float64) protein.Fractions {
	var f protein.Fractions
	for _, class := range protein.Summary {
		f = append(f, protein.NewFraction(class, cdtest.Composition(helix, sheet).Of(class), 1.96*deviation))
	}
	return f
}

func examples(count int, seed uint64) []Example {
	random := rand.New(rand.NewPCG(seed, 0))
	all := make([]Example, count)
	for i := range all {
		helix := 0.1 + 0.5*random.Float64()
		sheet := 0.45 - helix/2 + 0.03*random.NormFloat64()
		noisy := func(deviation float64) protein.Fractions {
			return estimate(helix+deviation*random.NormFloat64(), sheet+deviation*random.NormFloat64(), deviation)
		}
		all[i] = Example{noisy(cdError), noisy(sequenceError), cdtest.Composition(helix, sheet)}
	}
	return all
}

func fit(t *testing.T) *Model {
	m, err := Options{}.Fit(t.Context(), examples(1500, 1))
	if err != nil {
		t.Fatal(err)
	}
	data, _ := m.MarshalBinary()
	if m, err = Decode(data); err != nil {
		t.Fatal(err)
	}
	return m
}

// Independent Gaussian errors have a known best combination, and a known tail.
func TestCombinationAndDistanceMeetTheory(t *testing.T) {
	m, tests := fit(t), examples(4000, 2)
	var squares, covered, far float64
	for _, e := range tests {
		helix := m.Combine(e.CD, e.Sequence).Of(protein.Helix)
		if squares += math.Pow(helix.Value-e.Truth.Of(protein.Helix), 2); helix.Holds(e.Truth.Of(protein.Helix)) {
			covered++
		}
		if m.Distance(e.CD, e.Sequence) > agreeLimit {
			far++
		}
	}
	n, best := float64(len(tests)), 1/math.Hypot(1/cdError, 1/sequenceError)
	if rmsd := math.Sqrt(squares / n); rmsd > 1.03*best || math.Abs(covered/n-0.95) > 0.015 || math.Abs(far/n-0.025) > 0.01 {
		t.Errorf("RMSD %.4f against %.4f, coverage %.3f, flagged %.3f", rmsd, best, covered/n, far/n)
	}
}

func TestVerdicts(t *testing.T) {
	m := fit(t)
	for name, c := range map[string]struct {
		helix, sheet, unfolded float64 // what CD reads
		needed                 float64 // the factor that the spectrum's shape calls for
		unusual                bool
		sequence               pair
		want                   Verdict
		says                   string
	}{
		"a match":                  {0.45, 0.2, 0, 1, false, pair{0.5, 0.2}, Agree, "agrees"},
		"a weak spectrum":          {0.3, 0.2, 0, 1.9, false, pair{0.6, 0.15}, Inconclusive, "0.5"},
		"a partly unfolded one":    {0.3, 0.2, 0, 1.9, false, pair{0.6, 0.15}, Inconclusive, "A partly unfolded sample is weak in the same way"},
		"a strong spectrum":        {0.9, 0.05, 0, 0.5, false, pair{0.45, 0.1}, Inconclusive, "were 2 times"},
		"another fold":             {0.05, 0.45, 0, 1, false, pair{0.6, 0.15}, Disagree, "less helix and more sheet"},
		"an odd spectrum":          {0.45, 0.2, 0, 1, true, pair{0.5, 0.2}, Inconclusive, "unlike any reference"},
		"unfolded helix":           {0.1, 0.3, 0.6, 1, false, pair{0.6, 0.15}, Disagree, "unfolded"},
		"unfolded sheet":           {0.1, 0.38, 0.99, 1, false, pair{0.1, 0.4}, Disagree, "unfolded"},
		"sheet that may be either": {0.1, 0.38, 0.6, 1, false, pair{0.1, 0.4}, Inconclusive, "partly unfolded"},
		"sheet that looks loose":   {0.1, 0.38, 0.27, 1, false, pair{0.06, 0.36}, Agree, "β-rich"},
		"disordered by nature":     {0.1, 0.3, 0.9, 1, false, pair{0.08, 0.03}, Agree, "disordered"},
	} {
		at := func(factor float64) (Reading, error) {
			return Reading{estimate(factor*c.helix, c.sheet, cdError), estimate(0.05, 0.02, cdError), c.unfolded, c.unusual}, nil
		}
		measured, _ := at(1)
		j, err := m.Judge(Evidence{
			Sequence: estimate(c.sequence[0], c.sequence[1], sequenceError), Measured: &measured, Shape: measured,
			ShapeScale: c.needed, ShapeScaleWidth: 0.6, AtScale: at, Widen: func(f protein.Fractions) protein.Fractions { return f },
		})
		if err != nil || j.Verdict != c.want || !strings.Contains(j.Sentence, c.says) || (j.Combined != nil) != (c.want == Agree) {
			t.Errorf("%s: got %+v, %v", name, j, err)
		}
		if c.needed < 1 && strings.Contains(j.Sentence, "unfolded") {
			t.Errorf("%s: unfolding does not strengthen a spectrum: %s", name, j.Sentence)
		}
	}
}
