package classic

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pleat/cd"
	"pleat/internal/cdtest"
	"pleat/sequence/protein"
)

var methods = []Method{SELCON3, CDSSTR, CONTINLL}

func fit(t testing.TB, o Options, references []cd.Reference) *Model {
	t.Helper()
	m, err := o.Fit(t.Context(), references)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestIntervalsHoldNewProteins(t *testing.T) {
	for _, method := range methods {
		m := fit(t, Options{Method: method, Threads: 2}, cdtest.References(40, 1))
		held, tried := 0, cdtest.References(40, 2)
		for _, r := range tried {
			s := r.Spectrum.Cut(cd.Range{Low: 197, High: 240})
			e, err := m.Predict(s)
			if err != nil {
				t.Fatalf("%s: %v", method, err)
			}
			helix := e.Fractions.Of(protein.Helix)
			if helix.Holds(r.Composition.Of(protein.Helix)) {
				held++
			}
			if helix.HalfWidth > 0.2 || s.NRMSD(e.Fit) > 0.2 || e.Fit.Range() != s.Range() {
				t.Errorf("%s: half-width %.2f, NRMSD %.2f over %v", method, helix.HalfWidth, s.NRMSD(e.Fit), e.Fit.Range())
			}
		}
		if held < 34 {
			t.Errorf("%s: %d of %d intervals hold the helix", method, held, len(tried))
		}
	}
}

func TestOnlyTheSeedChangesCDSSTR(t *testing.T) {
	predict := func(seed uint64, threads int) cd.Estimate {
		e, err := fit(t, Options{CDSSTR, seed, threads}, cdtest.References(20, 1)).Predict(cdtest.Spectrum(0.4, 0.2))
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	if one := predict(1, 1); !reflect.DeepEqual(one, predict(1, 4)) || reflect.DeepEqual(one, predict(2, 1)) {
		t.Error("the answer must depend on the seed and not on the threads")
	}
}

func TestFourClasses(t *testing.T) {
	references := cdtest.References(30, 1)
	for i, r := range references {
		c := r.Composition
		references[i].Composition = protein.NewComposition([]float64{c.Of(protein.Helix), c.Of(protein.Sheet), c[protein.Turn], c[protein.Other]})
	}
	for _, method := range methods {
		e, err := fit(t, Options{Method: method}, references).PredictPoint(cdtest.Spectrum(0.4, 0.2))
		if err != nil || len(e.Fractions) != 4 || e.Segments() != nil || math.Abs(e.Fractions[0].Value-0.4) > 0.06 {
			t.Errorf("%s: %v, %v", method, e.Fractions, err)
		}
	}
}

func TestSaysWhatWentWrong(t *testing.T) {
	references := cdtest.References(12, 1)
	for _, c := range []struct {
		method   Method
		spectrum cd.Spectrum
		want     string
	}{
		{SELCON3, references[3].Spectrum, `"folded3" is this very spectrum`},
		{SELCON3, cdtest.Spectrum(0.4, 0.2), "every interval is 0-1"},
		{CDSSTR, cdtest.Spectrum(0.7, 0).Scale(2.5), "too few solutions"},
		{CONTINLL, cdtest.Spectrum(0.4, 0.2).Cut(cd.Range{Low: 210, High: 240}), "needs at least 205-220 nm"},
	} {
		e, err := fit(t, Options{Method: c.method}, references).Predict(c.spectrum)
		if err != nil {
			e.Warnings = []string{err.Error()}
		}
		if !strings.Contains(strings.Join(e.Warnings, "\n"), c.want) {
			t.Errorf("%s says %q, want %q", c.method, e.Warnings, c.want)
		}
	}
	if _, err := (Options{Method: SELCON3}).Fit(t.Context(), references[:9]); err == nil {
		t.Error("nine references were accepted")
	}
}

func TestHelixRule(t *testing.T) {
	var solutions []solution
	for _, helix := range []float64{0.04, 0.08, 0.20, 0.24, 0.50, 0.56, 0.70} {
		solutions = append(solutions, solution{composition: protein.Composition{helix}})
	}
	for johnson, want := range map[float64][]float64{0.12: {0.08}, 0.15: {0.24}, 0.38: {0.56}, 0.55: {}, 0.66: {0.70}} {
		if got := sortedHelices(helixRule(solutions, johnson)); !slices.Equal(got, want) {
			t.Errorf("for %g it keeps %v, want %v", johnson, got, want)
		}
	}
}

func TestDegenerateReferencesGiveNoNaN(t *testing.T) {
	twoKinds := slices.Repeat(cdtest.References(2, 1), 6)
	for _, method := range []Method{SELCON3, CONTINLL} {
		e, err := fit(t, Options{Method: method}, twoKinds).PredictPoint(cdtest.Spectrum(0.4, 0.2))
		if err != nil || !(e.Fit.RMS() > 0) || !(e.Fractions[0].Value > 0) {
			t.Errorf("%s: %v, %v", method, e, err)
		}
	}
}
