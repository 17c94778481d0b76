package classic

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/internal/cdtest"
	"pleat/sequence/protein"
)

func simulatedProblem(references int) *problem {
	return newProblem(cdtest.References(1, 99)[0].Spectrum, cdtest.References(references, 1))
}

// matrices returns the spectra and fractions at places from up to to, as columns.
func (p *problem) matrices(from, to int) (spectra, fractions *mat.Dense) {
	spectra, fractions = mat.NewDense(len(p.spectra[0]), to-from, nil), mat.NewDense(len(protein.Six), to-from, nil)
	for i := from; i < to; i++ {
		spectra.SetCol(i-from, p.spectra[i])
		fractions.SetCol(i-from, p.compositions[i][:])
	}
	return spectra, fractions
}

// bySVD returns F V S⁻¹ Uᵀ q and the RMSD of its fit, as the papers write them.
func bySVD(t *testing.T, spectra, fractions *mat.Dense, query []float64, rank int) ([]float64, float64) {
	t.Helper()
	var svd mat.SVD
	if !svd.Factorize(spectra, mat.SVDThin) {
		t.Fatal("no SVD")
	}
	var weights, answer, fit mat.VecDense
	svd.SolveVecTo(&weights, mat.NewVecDense(len(query), query), rank)
	answer.MulVec(fractions, &weights)
	fit.MulVec(spectra, &weights)
	return answer.RawVector().Data, floats.Distance(fit.RawVector().Data, query, 2) / math.Sqrt(float64(len(query)))
}

func TestProjectionMatchesSVD(t *testing.T) {
	p := simulatedProblem(90)
	// The simulation has three bands, and noise has no leading vectors to find,
	// so further bands are added with the fall-off of real spectra.
	for i, s := range p.spectra {
		for k := range s {
			for band := 4.0; band < 14; band++ {
				s[k] += 8 * math.Pow(0.62, band) * math.Sin(float64(i*i)*band) * math.Cos(band*float64(k)/7)
			}
		}
	}
	for i := range p.gram {
		for j := range p.gram {
			p.gram[i][j] = floats.Dot(p.spectra[i], p.spectra[j])
		}
	}
	guess := cdtest.Composition(0.3, 0.2)
	all, first := places(len(p.spectra))
	for _, size := range []int{3, 7, 9, 20, 21, 66, 91} {
		spectra, fractions := p.matrices(0, size)
		fractions.SetCol(0, guess[:])
		values, parts := newSplitter(size).split(p.gram, first[:size], selconHighestRank)
		if len(parts) != min(size, selconHighestRank) {
			t.Fatalf("size %d: %d parts", size, len(parts))
		}
		for k := range parts {
			r := p.project(all[:size], values, parts[:k+1], make([]float64, size))
			got := r.solve(guess)
			want, rmsd := bySVD(t, spectra, fractions, p.spectra[0], k+1)
			if !floats.EqualApprox(got[:], want, 1e-6) || math.Abs(r.rmsd-rmsd) > 1e-4 {
				t.Errorf("size %d, rank %d: got %v and %g, want %v and %g", size, k+1, got, r.rmsd, want, rmsd)
			}
		}
	}
	spectra, fractions := p.matrices(1, len(p.spectra))
	want, _ := bySVD(t, spectra, fractions, p.spectra[0], johnsonRank)
	if got := p.johnsonHelix(); math.Abs(got-want[0]-want[1]) > 1e-6 {
		t.Errorf("Johnson's helix is %g, want %g", got, want[0]+want[1])
	}
}

func TestRidgeMatchesNormalEquations(t *testing.T) {
	p := simulatedProblem(80)
	r := newRidge(p.spectra[0])
	for m := 1; m < len(p.spectra); m++ {
		if r.add(p.spectra[m], p.compositions[m]); m != 6 && m != 30 && m != 80 {
			continue
		}
		spectra, fractions := p.matrices(1, m+1)
		var design mat.Dense
		design.Stack(spectra, mat.NewDense(1, m, slices.Repeat([]float64{sumWeight}, m)))
		var svd mat.SVD
		svd.Factorize(&design, mat.SVDNone)
		q, even := mat.NewVecDense(len(r.query), r.query), mat.NewVecDense(m, slices.Repeat([]float64{1 / float64(m)}, m))
		least, want, wantFit := math.Inf(1), []float64(nil), []float64(nil)
		for _, alpha := range floats.LogSpan(make([]float64, alphas), leastAlpha, greatestAlpha) {
			var normal, gain, hat, spread mat.Dense
			normal.Mul(design.T(), &design)
			normal.Add(&normal, mat.NewDiagDense(m, slices.Repeat([]float64{math.Pow(alpha*svd.Values(nil)[0], 2)}, m)))
			if err := gain.Solve(&normal, design.T()); err != nil {
				t.Fatal(err)
			}
			var y, g, fit, answer mat.VecDense
			y.MulVec(&design, even)
			y.SubVec(q, &y)
			g.MulVec(&gain, &y)
			g.AddVec(&g, even)
			fit.MulVec(&design, &g)
			hat.Mul(&design, &gain)
			spread.Mul(fractions, &gain)
			sigma, sum := floats.Distance(fit.RawVector().Data, r.query, 2)/math.Sqrt(float64(q.Len())-hat.Trace()), 0.0
			for class := range protein.Six {
				sum += sigma * floats.Norm(spread.RawRowView(class), 2)
			}
			if answer.MulVec(fractions, &g); sum < least {
				least, want, wantFit = sum, answer.RawVector().Data, fit.RawVector().Data
			}
		}
		for class := range want {
			want[class] = max(0, want[class])
		}
		floats.Scale(1/floats.Sum(want), want)
		got, ok := r.solve()
		if !ok || !floats.EqualApprox(got.composition[:], want, 1e-6) || !floats.EqualApprox(got.fit, wantFit[:len(got.fit)], 1e-6) {
			t.Errorf("%d references: got %v, want %v", m, got.composition, want)
		}
	}
}
