package mixture

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/cd"
	"pleat/internal/cdtest"
	"pleat/sequence/protein"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fitted(tb testing.TB) *Model {
	return must(Options{}.Fit(tb.Context(), slices.Concat(cdtest.References(100, 1), cdtest.Unfolded(5))))
}

// The leading rows of one factor must give what a solve on the shorter range gives.
func TestMatchEqualsTextbookConditioning(t *testing.T) {
	const first, n = 5, 40
	c := fitComponents(cdtest.References(60, 2), cd.FarUV)[3]
	x := cdtest.Spectrum(0.3, 0.2).Values[first : first+n]
	v := must(newViews([]component{c}, first, 0.04))[0]
	m := v.match(x, v.whiten(x))

	var full mat.SymDense
	full.SetRawSymmetric(c.measuredCovariance(first, 0.04))
	deviation := mat.NewVecDense(n, floats.SubTo(make([]float64, n), x, c.mean[first:first+n]))
	var weights mat.VecDense
	if err := weights.SolveVec(full.SliceSym(0, n), deviation); err != nil {
		t.Fatal(err)
	}
	logDeterminant, _ := mat.LogDet(full.SliceSym(0, n))
	got, want := []float64{m.mahalanobis.at(1), 2 * m.logDeterminant}, []float64{mat.Dot(deviation, &weights), logDeterminant}
	for class := range classes {
		value := c.mean[cd.FarUV.Len()+class]
		for i := range n {
			value += c.covariance.At(first+i, cd.FarUV.Len()+class) * weights.AtVec(i)
		}
		got, want = append(got, m.base[class]+m.slope[class]), append(want, value)
	}
	if !floats.EqualApprox(got, want, 1e-7) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPartlyUnfoldedEqualsEnumeratedBlends(t *testing.T) {
	pure, folded := [][]float64{{1, 5}, {2, 3}, {4, 4}}, [][]float64{{-3, 0}, {0, 9}, {7, 1}, {2, 2}}
	var blends [][]float64
	const steps = 400
	for k := range steps {
		u := leastUnfolded + (1-leastUnfolded)*(float64(k)+0.5)/steps
		for _, a := range pure {
			for _, b := range folded {
				blends = append(blends, []float64{u*a[0] + (1-u)*b[0], u*a[1] + (1-u)*b[1]})
			}
		}
	}
	got, want := partlyUnfolded(gaussian(pure, nil), gaussian(folded, nil)), gaussian(blends, nil)
	if !floats.EqualApprox(got.mean, want.mean, 1e-9) || !mat.EqualApprox(got.covariance, want.covariance, 1e-5) {
		t.Errorf("got %v, want %v", mat.Formatted(got.covariance), mat.Formatted(want.covariance))
	}
}

func TestIntervalsCoverNewProteinsOnEveryRange(t *testing.T) {
	model, tests := fitted(t), cdtest.References(300, 3)
	for _, span := range []cd.Range{cd.FarUV, {Low: 193, High: 240}, {Low: 205, High: 240}, {Low: 200, High: 223}} {
		covered, squares := 0.0, 0.0
		for _, r := range tests {
			estimate := must(model.Predict(r.Spectrum.Cut(span)))
			helix, truth := estimate.Fractions.Of(protein.Helix), r.Composition.Of(protein.Helix)
			if squares += (helix.Value - truth) * (helix.Value - truth); helix.Holds(truth) {
				covered++
			}
			if sum := helix.Value + estimate.Fractions[1].Value + estimate.Fractions[2].Value + estimate.Fractions[3].Value; math.Abs(sum-1) > 1e-9 || estimate.Fit.Range() != span {
				t.Fatalf("the fractions sum to %v over %v", sum, estimate.Fit.Range())
			}
		}
		if coverage, rmsd := covered/300, math.Sqrt(squares/300); coverage < 0.9 || coverage == 1 || rmsd > 0.05 {
			t.Errorf("%v: coverage %.3f, RMSD %.3f", span, coverage, rmsd)
		}
	}
}

func TestUnfoldedIsNotSheet(t *testing.T) {
	model := fitted(t)
	if r := must(model.Read(cdtest.Spectrum(0.03, 0))); r.Unfolded < 0.9 || r.Fractions.Of(protein.Sheet).Value > 0.06 {
		t.Errorf("unfolded protein gave %.2f and %+v", r.Unfolded, r.Fractions[1])
	}
	if r := must(model.Read(cdtest.Spectrum(0.05, 0.45))); r.Unfolded > 0.05 || r.Fractions.Of(protein.Sheet).Value < 0.35 {
		t.Errorf("a β protein gave %.2f and %+v", r.Unfolded, r.Fractions[1])
	}
}

func TestShapeAloneIsTheSameAtAnyScale(t *testing.T) {
	model, s := fitted(t), cdtest.Spectrum(0.35, 0.22)
	a, b := must(model.ReadShape(s)), must(model.ReadShape(s.Scale(3298)))
	if math.Abs(a.Fractions[0].Value-b.Fractions[0].Value) > 1e-9 || math.Abs(a.Scale/b.Scale-3298) > 1e-4 || math.Abs(math.Log(a.Scale)) > a.ScaleWidth {
		t.Errorf("got %+v at scale %v, and %+v at %v", a.Fractions[0], a.Scale, b.Fractions[0], b.Scale)
	}
	if known := must(model.Read(s)); a.Fractions[0].HalfWidth <= known.Fractions[0].HalfWidth {
		t.Errorf("shape alone gives ±%.3f and a known concentration ±%.3f", a.Fractions[0].HalfWidth, known.Fractions[0].HalfWidth)
	}
}

func TestStrangeSpectraAreFlaggedAndNoisyOnesAreNot(t *testing.T) {
	model, s := fitted(t), cdtest.Spectrum(0.4, 0.2)
	noisy, random := s.Scale(1), rand.New(rand.NewPCG(4, 0))
	for i := range noisy.Values {
		noisy.Values[i] += 0.6 * random.NormFloat64()
	}
	clean, rough := must(model.Read(s)), must(model.Read(noisy))
	if clean.Unusual || math.Abs(noiseVariance(noisy.Values)-0.36) > 0.2 || rough.Fractions[0].HalfWidth < clean.Fractions[0].HalfWidth || !rough.Fractions[0].Holds(0.4) {
		t.Errorf("clean: %+v; noisy: %+v", clean.Fractions[0], rough.Fractions[0])
	}
	shifted := cd.Spectrum{High: s.High + 8, Values: s.Values}
	for name, strange := range map[string]cd.Spectrum{"inverted": s.Scale(-1), "shifted": shifted} {
		if r := must(model.Read(strange)); !r.Unusual || len(r.Warnings) == 0 {
			t.Errorf("the %s spectrum was not flagged", name)
		}
	}
}

func TestFileRoundTrip(t *testing.T) {
	model, s := fitted(t), cdtest.Spectrum(0.3, 0.2)
	if got, want := must(must(Decode(must(model.MarshalBinary()))).Read(s)), must(model.Read(s)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRefusals(t *testing.T) {
	if _, err := (Options{}).Fit(t.Context(), cdtest.References(12, 1)); err == nil {
		t.Error("12 references gave 95% intervals")
	}
	model, s := fitted(t), cdtest.Spectrum(0.3, 0.2)
	for name, bad := range map[string]cd.Spectrum{"short": s.Cut(cd.Range{Low: 206, High: 240}), "zero": s.Scale(0), "NaN": s.Scale(math.NaN()), "empty": {}} {
		if _, err := model.Predict(bad); err == nil {
			t.Errorf("a %s spectrum gave an estimate", name)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	references := cdtest.References(70, 1)
	for b.Loop() {
		must(Options{}.Fit(b.Context(), references))
	}
}

func BenchmarkPredict(b *testing.B) {
	model, s := fitted(b), cdtest.Spectrum(0.3, 0.2)
	for b.Loop() {
		must(model.Predict(s))
	}
}
