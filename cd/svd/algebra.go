package svd

import "gonum.org/v1/gonum/mat"

// negligible is the relative size below which a singular value is rounding error.
const negligible = 1e-10

// pinv returns the Moore–Penrose inverse of a finite matrix.
func pinv(m mat.Matrix) *mat.Dense {
	var svd mat.SVD
	if !svd.Factorize(m, mat.SVDThin) {
		panic("svd: no convergence on a finite matrix")
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	values := svd.Values(nil)
	inverse := make([]float64, len(values))
	for i := range svd.Rank(negligible) {
		inverse[i] = 1 / values[i]
	}
	return product(&v, mat.NewDiagDense(len(inverse), inverse), u.T())
}

func product(factors ...mat.Matrix) *mat.Dense {
	var p mat.Dense
	p.Product(factors...)
	return &p
}

func apply(m mat.Matrix, x []float64) []float64 {
	var y mat.VecDense
	y.MulVec(m, mat.NewVecDense(len(x), x))
	return y.RawVector().Data
}
