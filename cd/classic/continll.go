package classic

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"pleat/cd"
	"pleat/sequence/protein"
)

const (
	continFewestSpectra = 6
	// sumWeight is one more point of every spectrum. It makes an error of 0.03 in
	// the sum of the weights cost as much as one of 0.25 Δε.
	sumWeight = rmsdLimit / 0.03
	// The regulariser α takes this many values, in even ratios between these
	// multiples of the references' largest singular value.
	alphas, leastAlpha, greatestAlpha = 10, 3e-4, 3e-2
)

// continLL is the ridge regression of Provencher and Glöckner (1981) on ever
// more of the nearest references (van Stokkum et al., 1990). The original keeps
// fractions from going negative inside the fit; we clip them after it.
func (p *problem) continLL() (solutions []solution, warnings []string, err error) {
	r := newRidge(p.spectra[0])
	for i := 1; i < len(p.spectra); i++ {
		if r.add(p.spectra[i], p.compositions[i]); i < continFewestSpectra {
			continue
		}
		if s, ok := r.solve(); ok {
			solutions = append(solutions, s)
		}
	}
	if len(solutions) == 0 {
		return nil, nil, errors.New("the regression has no solution; check the references")
	}
	if kept := helixRule(solutions, p.johnsonHelix()); len(kept) > 0 {
		return kept, nil, nil
	}
	return solutions, []string{"no solution passed the helix rule, so all were averaged"}, nil
}

// ridge minimises |q − Rg|² + α²|g − 1/m|² over the weights g of m references.
// It keeps sums over the references, so that one more costs little.
type ridge struct {
	query      []float64
	references float64
	scatter    *mat.SymDense       // R Rᵀ
	moments    *mat.Dense          // R [Fᵀ 1]
	total      protein.Composition // F 1
}

// The columns of ridge.moments are the classes and then this one.
const (
	lastColumn    = len(protein.Composition{})
	momentColumns = lastColumn + 1
)

func newRidge(query []float64) *ridge {
	n := len(query) + 1
	return &ridge{query: append(slices.Clip(query), sumWeight), scatter: mat.NewSymDense(n, nil), moments: mat.NewDense(n, momentColumns, nil)}
}

func (r *ridge) add(spectrum []float64, c protein.Composition) {
	x := mat.NewVecDense(len(r.query), append(slices.Clip(spectrum), sumWeight))
	r.scatter.SymRankOne(r.scatter, 1, x)
	r.moments.RankOne(r.moments, 1, x, mat.NewVecDense(momentColumns, append(c[:], 1)))
	floats.Add(r.total[:], c[:])
	r.references++
}

// solve takes the α at which the fractions' standard errors sum to the least.
// With y = q − R/m and Z = (R Rᵀ + α²)⁻¹, the fractions are F/m + (R Fᵀ)ᵀ Z y
// and the residual is α² Z y. In the basis where R Rᵀ is tridiagonal, each α
// costs almost nothing.
func (r *ridge) solve() (best solution, ok bool) {
	var lapack gonum.Implementation
	n := len(r.query)
	sides := slices.Clone(r.moments.RawMatrix().Data)
	for i, q := range r.query {
		y := &sides[i*momentColumns+lastColumn]
		*y = q - *y/r.references
	}
	t := tridiagonalise(r.scatter)
	t.rotate(blas.Trans, sides, momentColumns)
	eigenvalues := slices.Clone(t.diagonal)
	if !lapack.Dsterf(n, eigenvalues, slices.Clone(t.beside)) {
		return best, false
	}

	least, residual := math.Inf(1), make([]float64, n)
	diagonal, beside, solved := make([]float64, n), make([]float64, n-1), make([]float64, len(sides))
	for _, alpha := range floats.LogSpan(make([]float64, alphas), leastAlpha, greatestAlpha) {
		penalty, freedom := alpha*alpha*eigenvalues[n-1], 0.0
		for i, value := range eigenvalues {
			diagonal[i] = t.diagonal[i] + penalty
			freedom += penalty / (value + penalty)
		}
		copy(beside, t.beside)
		copy(solved, sides)
		if !lapack.Dptsv(n, momentColumns, diagonal, beside, solved, momentColumns) {
			continue
		}
		var squares, products [momentColumns]float64
		for i, z := range solved {
			column := i % momentColumns
			squares[column] += z * z
			products[column] += sides[i] * solved[i-column+lastColumn]
		}
		standardErrors := 0.0
		for _, square := range squares[:lastColumn] {
			standardErrors += penalty * math.Sqrt(square*squares[lastColumn]/freedom)
		}
		if standardErrors < least {
			least, ok = standardErrors, true
			floats.AddScaledTo(best.composition[:], products[:lastColumn], 1/r.references, r.total[:])
			for i := range residual {
				residual[i] = penalty * solved[i*momentColumns+lastColumn]
			}
		}
	}
	t.rotate(blas.NoTrans, residual, 1)
	return solution{cd.Normalise(best.composition), floats.SubTo(residual, r.query, residual)[:n-1]}, ok
}

// tridiagonal is Qᵀ A Q for a symmetric A, with Q as LAPACK's reflectors.
type tridiagonal struct{ diagonal, beside, reflectors, tau []float64 }

func tridiagonalise(a *mat.SymDense) tridiagonal {
	n := a.SymmetricDim()
	t := tridiagonal{make([]float64, n), make([]float64, n-1), mat.DenseCopyOf(a).RawMatrix().Data, make([]float64, n-1)}
	gonum.Implementation{}.Dsytd2(blas.Lower, n, t.reflectors, n, t.diagonal, t.beside, t.tau)
	return t
}

// rotate multiplies a matrix, stored by rows, by Q or Qᵀ.
func (t tridiagonal) rotate(transpose blas.Transpose, matrix []float64, columns int) {
	n := len(t.diagonal)
	gonum.Implementation{}.Dorm2r(blas.Left, transpose, n-1, columns, n-1, t.reflectors[n:], n, t.tau, matrix[columns:], columns, make([]float64, columns))
}
