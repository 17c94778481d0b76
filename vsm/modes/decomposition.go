package modes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Decomposition holds the singular values of a matrix of any size, and finds its
// modes as they are asked for. It is not safe for concurrent use.
type Decomposition struct {
	// Values descend. One that is mere rounding is zero, and so is all of its mode.
	Values []float64

	a     *mat.Dense
	found []Mode
	eigen *gramEigen // nil if found is complete
}

// NewDecomposition keeps a, which must not change while modes are asked for.
//
// A large matrix goes by the eigenvectors of AᵀA or AAᵀ, which is many times faster
// than Decompose, and gives up only the singular values below a millionth of the first.
func NewDecomposition(a *mat.Dense) (*Decomposition, error) {
	const direct, rounding = 1e6, 1e-12
	if rows, columns := a.Dims(); Work(rows, columns) > direct {
		return decomposeGram(a)
	}
	found, err := Decompose(a)
	for k := len(found) - 1; k > 0 && found[k].Value < rounding*found[0].Value; k-- {
		found[k].Value, found[k].Share = 0, 0
		clear(found[k].Pattern)
		clear(found[k].Amplitudes)
	}
	return &Decomposition{Values: Values(found), a: a, found: found}, err
}

func decomposeGram(a *mat.Dense) (*Decomposition, error) {
	const rounding = 1e-6
	eigen, err := newGramEigen(a)
	if err != nil {
		return nil, err
	}
	d := &Decomposition{Values: make([]float64, len(eigen.values)), a: a, eigen: eigen}
	for k := 0; k < len(d.Values) && eigen.values[k] >= rounding*rounding*eigen.values[0]; k++ {
		d.Values[k] = math.Sqrt(eigen.values[k]) / eigen.scale
	}
	return d, nil
}

// Work estimates the time to prepare and decompose a matrix, in plain arithmetic operations.
func Work(rows, columns int) float64 {
	const perValue, vectorised = 100, 5
	short, long := float64(min(rows, columns)), float64(max(rows, columns))
	return short*long*(short/vectorised+perValue) + 4*short*short*short
}

// Rank counts the Values that are not zero.
func (d *Decomposition) Rank() int {
	if k := slices.Index(d.Values, 0); k >= 0 {
		return k
	}
	return len(d.Values)
}

// Shares returns each mode's part of the matrix's sum of squares.
func (d *Decomposition) Shares() []float64 {
	shares, norm := make([]float64, len(d.Values)), floats.Norm(d.Values, 2)
	for k, value := range d.Values {
		shares[k] = (value / norm) * (value / norm)
	}
	return shares
}

// Leading returns the first modes, or all if there are fewer.
func (d *Decomposition) Leading(count int) []Mode {
	count = min(count, len(d.Values))
	for len(d.found) < count {
		d.found = append(d.found, d.next())
	}
	return d.found[:count:count]
}

func (d *Decomposition) next() Mode {
	k := len(d.found)
	rows, columns := d.a.Dims()
	m := Mode{d.Values[k], d.Shares()[k], make([]float64, rows), make([]float64, columns)}
	if m.Value == 0 {
		return m
	}
	if vector := d.eigen.next(); rows < columns {
		m.Pattern = vector
		for i, weight := range vector {
			floats.AddScaled(m.Amplitudes, weight, d.a.RawRowView(i))
		}
	} else {
		floats.ScaleTo(m.Amplitudes, m.Value, vector)
		for i := range rows {
			m.Pattern[i] = floats.Dot(d.a.RawRowView(i), vector) / m.Value
		}
	}
	m.orient()
	return m
}

// Significant is the function of that name, and finds no more modes than it needs.
func (d *Decomposition) Significant() int {
	rows, columns := d.a.Dims()
	return significant(d.Values, max(rows, columns), func(k int) Mode { return d.Leading(k + 1)[k] })
}
