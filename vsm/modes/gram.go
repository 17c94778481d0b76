package modes

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"pleat/internal/kernel/dense"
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
	stride           int
	found            [][]float64
}

func newGramEigen(a *mat.Dense) (*gramEigen, error) {
	largest := largestMagnitude(a.RawMatrix().Data)
	if err := checkSize(largest); err != nil {
		return nil, err
	}
	_, exponent := math.Frexp(largest)
	e := &gramEigen{scale: math.Ldexp(1, min(-exponent, 1000))}
	n := min(a.Dims())
	e.reflectors, e.stride = gram(a, e.scale)
	e.diagonal, e.beside, e.tau = make([]float64, n), make([]float64, n-1), make([]float64, n-1)
	work := make([]float64, 64*n)
	gonum.Implementation{}.Dsytrd(blas.Upper, n, e.reflectors, e.stride, e.diagonal, e.beside, e.tau, work, len(work))
	if e.values = slices.Clone(e.diagonal); !(gonum.Implementation{}).Dsterf(n, e.values, slices.Clone(e.beside)) {
		return nil, errNotConverged
	}
	slices.Reverse(e.values)
	return e, nil
}

// gram returns the upper half of the smaller of AᵀA and AAᵀ, for A = scale·a, and the length of its rows.
func gram(a *mat.Dense, scale float64) (product []float64, stride int) {
	// A slab this deep stays in cache. A power of two would put all of a column in one set of it.
	const deepest = 264
	padded := func(size int) int { return (size + dense.Lanes - 1) / dense.Lanes * dense.Lanes }
	rows, columns := a.Dims()
	stride, long := padded(min(rows, columns)), max(rows, columns)
	product, slab := make([]float64, stride*stride), make([]float64, stride*deepest)
	for from, count := 0, deepest; from < long; from += count {
		if long-from < count {
			count = long - from
			clear(slab)
		}
		depth := padded(count)
		if rows < columns {
			for i := range rows {
				floats.ScaleTo(slab[i*depth:][:count], scale, a.RawRowView(i)[from:][:count])
			}
		} else {
			for i := range count {
				for j, value := range a.RawRowView(from + i) {
					slab[j*depth+i] = scale * value
				}
			}
		}
		dense.AddGram(product, slab[:stride*depth], stride)
	}
	return product, stride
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
			along += e.reflectors[j*e.stride+i+1] * vector[j]
		}
		vector[i] -= tau * along
		for j := range i {
			vector[j] -= tau * along * e.reflectors[j*e.stride+i+1]
		}
	}
	return vector
}
