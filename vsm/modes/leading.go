package modes

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// DecomposeLeading is Decompose for a matrix of any size. Only the first modes
// are sure to have a Pattern, and a mode that is mere rounding is all zero.
func DecomposeLeading(a *mat.Dense, patterns int) (modes []Mode, err error) {
	const direct = 2e7 // operations
	rounding := 1e-12
	if rows, columns := a.Dims(); rows < 2*columns || float64(rows)*float64(columns)*float64(columns) < direct {
		modes, err = Decompose(a)
	} else {
		modes, err = decomposeTall(a, patterns)
		rounding = 1e-6
	}
	for k := len(modes) - 1; k > 0 && modes[k].Value < rounding*modes[0].Value; k-- {
		modes[k].Value, modes[k].Share = 0, 0
		clear(modes[k].Pattern)
		clear(modes[k].Amplitudes)
	}
	return modes, err
}

// decomposeTall goes by AᵀA = V S² Vᵀ, which is many times faster, and gives up
// only the singular values below a millionth of the first.
func decomposeTall(a *mat.Dense, patterns int) ([]Mode, error) {
	rows, columns := a.Dims()
	gram := mat.NewSymDense(columns, nil)
	blas64.Syrk(blas.Trans, 1, a.RawMatrix(), 0, gram.RawSymmetric())
	modes, err := Decompose(gram)
	for k, m := range modes {
		modes[k] = Mode{Value: math.Sqrt(m.Value), Share: m.Value / gram.Trace(), Amplitudes: m.Amplitudes}
		if m.Value > 0 {
			floats.Scale(1/modes[k].Value, m.Amplitudes)
		}
		if k < patterns {
			modes[k].Pattern = make([]float64, rows)
			for i := 0; i < rows && m.Value > 0; i++ {
				modes[k].Pattern[i] = floats.Dot(a.RawRowView(i), m.Amplitudes) / m.Value
			}
		}
	}
	return modes, err
}

// Reconstruct returns row i of the sum of some modes.
func Reconstruct(modes []Mode, i int) []float64 {
	row := make([]float64, len(modes[0].Amplitudes))
	for _, m := range modes {
		floats.AddScaled(row, m.Pattern[i], m.Amplitudes)
	}
	return row
}
