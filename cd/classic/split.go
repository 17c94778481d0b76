package classic

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
)

// lanczosSteps finds the eight leading eigenvectors of spectra to about twelve
// digits, because their singular values fall off geometrically.
const lanczosSteps = 20

// splitter splits a vector along the leading eigenvectors of a Gram matrix,
// which is all that these methods ask of an SVD. Lanczos's iteration from that
// vector finds just this, some fifty times faster, and allocates nothing.
type splitter struct {
	basis, parts                    [][]float64
	diagonal, beside                [lanczosSteps]float64 // of the tridiagonal matrix
	spectrum, scratch, eigen, value [lanczosSteps]float64
}

func newSplitter(size int) *splitter {
	return &splitter{basis: newMatrix(lanczosSteps+1, size), parts: newMatrix(lanczosSteps, size)}
}

// split returns up to rank eigenvalues λ of the leading len(start) rows and
// columns of gram, largest first, and v·(vᵀstart) for the eigenvector v of each.
// The results last until the next call.
func (s *splitter) split(gram [][]float64, start []float64, rank int) (values []float64, parts [][]float64) {
	n, length := len(start), math.Sqrt(floats.Dot(start, start))
	if length == 0 {
		return nil, nil
	}
	floats.ScaleTo(s.basis[0][:n], 1/length, start)
	steps := s.tridiagonalise(gram, n)
	s.spectrum, s.scratch = s.diagonal, s.beside
	if !(gonum.Implementation{}).Dsterf(steps, s.spectrum[:], s.scratch[:]) {
		return nil, nil
	}
	rank = min(rank, steps)
	for k := range rank {
		s.value[k] = s.spectrum[steps-1-k]
		y := s.eigenvector(s.value[k], steps)
		part := s.parts[k][:n]
		clear(part)
		scale := length * y[0] / floats.Dot(y, y)
		for j, component := range y {
			floats.AddScaled(part, scale*component, s.basis[j][:n])
		}
		s.parts[k] = part
	}
	return s.value[:rank], s.parts[:rank]
}

// tridiagonalise extends the first vector of the basis, and returns its size.
func (s *splitter) tridiagonalise(gram [][]float64, n int) (steps int) {
	largest := 0.0
	for j := 0; ; j++ {
		v, next := s.basis[j][:n], s.basis[j+1][:n]
		for i := range next {
			next[i] = floats.Dot(gram[i][:n], v)
		}
		s.diagonal[j] = floats.Dot(next, v)
		if j+1 == min(n, lanczosSteps) {
			return j + 1
		}
		floats.AddScaled(next, -s.diagonal[j], v)
		// Without the earlier vectors too, the large eigenvalues would be found again.
		for i := j - 1; i >= 0; i-- {
			floats.AddScaled(next, -floats.Dot(next, s.basis[i][:n]), s.basis[i][:n])
		}
		s.beside[j], largest = math.Sqrt(floats.Dot(next, next)), max(largest, s.diagonal[j])
		if s.beside[j] <= 1e-9*largest { // what is left is rounding error
			return j + 1
		}
		floats.Scale(1/s.beside[j], next)
	}
}

// eigenvector returns that of the tridiagonal matrix, at any length. A leading
// one dies away towards the last row, so the recurrence is stable from there.
func (s *splitter) eigenvector(value float64, steps int) []float64 {
	y := s.eigen[:steps]
	y[steps-1] = 1e-150 // leaves room to grow
	below := 0.0
	for j := steps - 1; j > 0; j-- {
		y[j-1] = ((value-s.diagonal[j])*y[j] - below) / s.beside[j-1]
		below = s.beside[j-1] * y[j]
	}
	return y
}
