package modes

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"pleat/vsm"
)

// gramEigen holds the eigenvalues of the smaller of AᵀA and AAᵀ, reduced to Q·T·Qᵀ
// with T tridiagonal. All the vectors would cost ten times as much as the values,
// so they are found one at a time.
type gramEigen struct {
	scale  float64   // by which A was multiplied, so that its squares are in range
	values []float64 // descending

	diagonal, beside []float64 // of T
	reflectors, tau  []float64 // Q, as LAPACK's Dsytrd leaves it
	found            [][]float64
}

func newGramEigen(a *mat.Dense) (*gramEigen, error) {
	largest := largestMagnitude(a.RawMatrix().Data)
	if err := checkSize(largest); err != nil {
		return nil, err
	}
	_, exponent := math.Frexp(largest)
	e := &gramEigen{scale: math.Ldexp(1, min(-exponent, 1000))}
	product := gram(a, e.scale)
	n := product.N
	e.reflectors, e.diagonal, e.beside, e.tau = product.Data, make([]float64, n), make([]float64, n-1), make([]float64, n-1)
	work := make([]float64, 64*n)
	gonum.Implementation{}.Dsytrd(blas.Upper, n, e.reflectors, n, e.diagonal, e.beside, e.tau, work, len(work))
	if e.values = slices.Clone(e.diagonal); !(gonum.Implementation{}).Dsterf(n, e.values, slices.Clone(e.beside)) {
		return nil, errNotConverged
	}
	slices.Reverse(e.values)
	return e, nil
}

// gram returns the upper half of the smaller of AᵀA and AAᵀ, for A = scale·a.
func gram(a *mat.Dense, scale float64) blas64.Symmetric {
	const depth = 256 // of a slab, which then stays in cache
	rows, columns := a.Dims()
	n, long := min(rows, columns), max(rows, columns)
	product, slab := blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: make([]float64, n*n)}, make([]float64, n*depth)
	for from := 0; from < long; from += depth {
		count := min(depth, long-from)
		if rows < columns {
			for i := range n {
				floats.ScaleTo(slab[i*count:][:count], scale, a.RawRowView(i)[from:][:count])
			}
		} else {
			for i := range count {
				for j, value := range a.RawRowView(from + i) {
					slab[j*count+i] = scale * value
				}
			}
		}
		blas64.Syrk(blas.NoTrans, 1, blas64.General{Rows: n, Cols: count, Stride: count, Data: slab}, 1, product)
	}
	return product
}

// next returns the eigenvector of the next value, by inverse iteration on T.
// Keeping it at right angles to the earlier ones separates equal values.
func (e *gramEigen) next() []float64 {
	const rounds = 4
	n, k := len(e.values), len(e.found)
	rng, vector := rand.New(rand.NewPCG(uint64(k), 0)), make([]float64, n)
	for j := range vector {
		vector[j] = rng.NormFloat64()
	}
	for round, shift := 0, e.values[k]; round < rounds; {
		shift += 1e-15 * e.values[0] // off the value itself, where T − shift is singular
		diagonal, solved := slices.Clone(e.diagonal), slices.Clone(vector)
		floats.AddConst(-shift, diagonal)
		if !(gonum.Implementation{}).Dgtsv(n, 1, slices.Clone(e.beside), diagonal, slices.Clone(e.beside), solved, 1) {
			continue
		}
		for _, earlier := range e.found {
			floats.AddScaled(solved, -floats.Dot(solved, earlier), earlier)
		}
		vector, round = vsm.Unit(solved), round+1
	}
	e.found = append(e.found, slices.Clone(vector))
	for i, tau := range e.tau { // reflector i is in column i+1, above an implied 1 in row i
		along := vector[i]
		for j := range i {
			along += e.reflectors[j*n+i+1] * vector[j]
		}
		vector[i] -= tau * along
		for j := range i {
			vector[j] -= tau * along * e.reflectors[j*n+i+1]
		}
	}
	return vector
}
