package svd_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/cd"
	"pleat/cd/svd"
	"pleat/internal/cdtest"
	"pleat/sequence/protein"
)

func simulate(t *testing.T, p svd.Problem, noise float64) svd.Simulation {
	t.Helper()
	s, err := svd.Simulate(p, noise, 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func near(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) || !(floats.Distance(got, want, math.Inf(1)) <= tolerance) {
		t.Errorf("%s: got %.5g, want %.5g", what, got, want)
	}
}

func columnsOf(table []svd.SingularValue) (values, residuals, variances []float64) {
	for _, row := range table[:4] {
		values, residuals, variances = append(values, row.Value), append(residuals, row.Residual), append(variances, row.Variance)
	}
	return values, residuals, variances
}

func TestTable1(t *testing.T) {
	f := svd.TableOne()
	for protein, want := range map[int][]float64{
		1: {1, 0, 0, 0}, 4: {0, 0, 0, 1}, 5: {0.3, 0.3, 0.3, 0.1}, 8: {0.1, 0.3, 0.3, 0.3}, 10: {0.2, 0.2, 0.4, 0.2},
		15: {0.15, 0.55, 0.15, 0.15}, 17: {0.33, 0.33, 0.33, 0}, 20: {0, 0.33, 0.33, 0.33},
	} {
		near(t, "protein", mat.Col(nil, protein-1, f), want, 0)
	}
	near(t, "class sums", simulate(t, svd.Harmonic, 0).ClassSums, []float64{4.99, 4.99, 4.99, 4.99}, 1e-12)
}

// The paper prints 3.295 for the first residual, which its own singular values contradict.
func TestTable2(t *testing.T) {
	values, residuals, variances := columnsOf(simulate(t, svd.Harmonic, 0).DValues)
	near(t, "singular values", values, []float64{96.828, 50.396, 50.395, 50.390}, 0.0011)
	near(t, "residuals", residuals, []float64{3.239, 2.225, 1.866, 1.358}, 0.0005)
	near(t, "variances", variances, []float64{0.552, 0.149, 0.149, 0.149}, 0.0005)
}

// The paper lists 1.161 first, unsorted, and prints 0.360 where its formula gives 0.260.
func TestTable3(t *testing.T) {
	values, residuals, variances := columnsOf(simulate(t, svd.Harmonic, 0).FValues)
	near(t, "singular values", values, []float64{2.23161, 1.16142, 1.16142, 1.16142}, 0.00001)
	near(t, "residuals", residuals, []float64{0.336, 0.260, 0.260, 0.260}, 0.0005)
	near(t, "variances", variances, []float64{0.552, 0.149, 0.149, 0.149}, 0.0005)
	printedOrder := []float64{values[1], values[0], values[2], values[3]}
	near(t, "second residual, in the paper's order", []float64{floats.Norm(printedOrder[1:], 2) / math.Sqrt(20*3)}, []float64{0.358}, 0.0005)
}

// The paper prints the last four factors ten times too large, and 0.230 once as 0.203.
func TestTable4(t *testing.T) {
	s := simulate(t, svd.Harmonic, 0)
	fit := s.FitBasis(s.Spectrum(5))
	near(t, "fractions", fit.Fractions, []float64{0.3, 0.3, 0.3, 0.1}, 1e-12)
	near(t, "offset and S", []float64{fit.Offset, fit.Deviation}, []float64{0, 0}, 1e-12)
	near(t, "offset's factor", fit.DeviationFactors[:1], []float64{0.201}, 0.0005)
	near(t, "factors", fit.DeviationFactors[1:], []float64{0.0366, 0.0230, 0.0305, 0.0230}, 0.00005)
}

func TestExactDataComeBackByAllThreeForms(t *testing.T) {
	for _, problem := range []svd.Problem{svd.Harmonic, svd.Independent} {
		s := simulate(t, problem, 0)
		if !mat.EqualApprox(s.Basis, s.TrueBasis, 1e-10) || s.RotationError() > 1e-10 || s.ReciprocityError() > 1e-10 {
			t.Errorf("%s: the basis, its rotation form or reciprocity is off", problem)
		}
		for p := 1; p <= 20; p++ {
			near(t, "projected", s.Project(s.Spectrum(p)), mat.Col(nil, p-1, s.Fractions), 1e-10)
			near(t, "fitted", s.FitBasis(s.Spectrum(p)).Fractions, mat.Col(nil, p-1, s.Fractions), 1e-10)
		}
	}
}

func TestNoiseShowsInTheResidualAndTheDeviation(t *testing.T) {
	s := simulate(t, svd.Harmonic, 0.3)
	near(t, "residual beyond the rank", []float64{s.DValues[4].Residual}, []float64{0.3}, 0.03)
	near(t, "S", []float64{s.FitBasis(s.Spectrum(5)).Deviation}, []float64{0.3}, 0.07)
	// By definition: the mean over proteins of D less its rank-4 reconstruction.
	var full mat.SVD
	full.Factorize(s.Spectra, mat.SVDThin)
	var u, v mat.Dense
	full.UTo(&u)
	full.VTo(&v)
	want := make([]float64, svd.SimulatedPoints)
	for k, value := range full.Values(nil) {
		if k >= 4 {
			floats.AddScaled(want, value*floats.Sum(mat.Col(nil, k, &v))/20, mat.Col(nil, k, &u))
		}
	}
	near(t, "mean noise", s.MeanNoise, want, 1e-10)
}

func TestRescalingUndoesAConcentrationError(t *testing.T) {
	s := simulate(t, svd.Independent, 0)
	spectrum := s.Spectrum(5)
	floats.Scale(0.8, spectrum)
	factor, fractions := svd.Rescale(s.Project(spectrum))
	near(t, "factor and fractions", append([]float64{factor}, fractions...), []float64{1.25, 0.3, 0.3, 0.3, 0.1}, 1e-10)
}

// A model keeps only second moments, and must still equal the paper's recipe on the spectra.
func TestStoredModelEqualsTheRecipeOnAnyRange(t *testing.T) {
	references := cdtest.References(90, 1)
	fitted, err := svd.Options{FourClasses: true, Rank: 3}.Fit(t.Context(), references)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := fitted.MarshalBinary()
	model, err := svd.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	span := cd.Range{Low: 193, High: 236}
	d, f := mat.NewDense(span.Len(), len(references), nil), mat.NewDense(4, len(references), nil)
	for j, r := range references {
		d.SetCol(j, r.Spectrum.Cut(span).Values)
		for i, class := range protein.Summary {
			f.Set(i, j, r.Composition.Of(class))
		}
	}
	direct, err := svd.NewDatabase(d, f).Analyse(3)
	if err != nil {
		t.Fatal(err)
	}
	query := cdtest.Spectrum(0.4, 0.2).Cut(span)
	e, err := model.Explain(query)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "projected", e.Projected, direct.Project(query.Values), 1e-8)
	near(t, "mean noise", e.MeanNoise, direct.MeanNoise, 1e-8)
	estimate, err := model.Predict(query)
	if err != nil || len(estimate.Fractions) != 4 || !estimate.Fractions.Of(protein.Helix).Holds(0.4) || estimate.Fractions[0].HalfWidth > 0.15 {
		t.Errorf("got %+v, %v", estimate.Fractions, err)
	}
}

func TestTooFewReferences(t *testing.T) {
	if _, err := (svd.Options{}).Fit(t.Context(), cdtest.References(4, 1)); err == nil {
		t.Error("four proteins gave a rank of six")
	}
	model, err := svd.Options{}.Fit(t.Context(), cdtest.References(8, 1))
	if err != nil {
		t.Fatal(err)
	}
	estimate, _ := model.Predict(cdtest.Spectrum(0.4, 0.2))
	if slices.ContainsFunc(estimate.Fractions, func(f protein.Fraction) bool { return f.Low != 0 || f.High != 1 }) {
		t.Errorf("eight proteins cannot support the intervals %+v", estimate.Fractions)
	}
}
