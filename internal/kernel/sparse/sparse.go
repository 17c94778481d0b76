// Package sparse has the inner loops of dynamic programming on an HMM: a sparse
// matrix times a vector, of probabilities or of costs.
//
// Most of a model's arcs lie on one diagonal, and the rest fan out from a state
// to neighbouring ones. So a matrix is a diagonal and pieces of columns: blocks
// of eight rows for AVX2, and strips of any length for plain Go.
//
// The length of every vector is rounded up by Padded. The padding must be finite
// among probabilities, and not NaN among costs.
package sparse

import (
	"cmp"
	"math"
	"slices"
)

const lanes = 8

// Padded returns the length of a vector that holds n numbers.
func Padded(n int) int { return (n + lanes - 1) / lanes * lanes }

// Entry is a place in a matrix.
type Entry struct{ Row, Column int }

// Pattern is where a matrix has entries. Training changes only their values.
type Pattern struct {
	rows, columns int // padded
	offset        int
	places        []int   // of each entry among the values
	size          int     // of the values
	blocks        []int32 // nil in plain Go
	strips        []strip
	lone          []Entry
}

// NewPattern lays entries out. They may repeat. Those whose column is their row
// plus offset, which is -1 or 1, cost the least.
func NewPattern(rows, columns, offset int, entries []Entry) *Pattern {
	return newPattern(rows, columns, offset, entries, hasAVX2)
}

func newPattern(rows, columns, offset int, entries []Entry, inBlocks bool) *Pattern {
	p := &Pattern{rows: Padded(rows), columns: Padded(columns), offset: offset, places: make([]int, len(entries))}
	if inBlocks {
		p.layBlocks(entries)
	} else {
		p.layStrips(entries)
	}
	return p
}

// order returns the indices of entries, sorted by key and then by the second key.
func order(entries []Entry, key func(Entry) (first, second int)) []int {
	indices := make([]int, len(entries))
	for k := range indices {
		indices[k] = k
	}
	slices.SortFunc(indices, func(j, k int) int {
		a, b := key(entries[j])
		c, d := key(entries[k])
		return cmp.Or(cmp.Compare(a, c), cmp.Compare(b, d))
	})
	return indices
}

// Matrix holds probabilities.
type Matrix struct {
	*Pattern
	values []float64
}

// Matrix gives the kth entry the value of(k). Those at one place add up.
func (p *Pattern) Matrix(of func(k int) float64) Matrix {
	values := make([]float64, p.size)
	for k, place := range p.places {
		values[place] += of(k)
	}
	return Matrix{p, values}
}

// Multiply sets each of y to start plus that of the matrix times x.
func (m Matrix) Multiply(y, x []float64, start float64) {
	if y, x = y[:m.rows], x[:m.columns]; m.blocks != nil {
		multiplyBlocks(y, x, m.blocks, m.values, start)
	} else {
		m.multiplyStrips(y, x, start)
	}
}

// Zeros returns a matrix to sum into.
func (p *Pattern) Zeros() Matrix { return Matrix{p, make([]float64, p.size)} }

// At returns the value at the place of the kth entry.
func (m Matrix) At(k int) float64 { return m.values[m.places[k]] }

// AddOuter adds to each entry its row's of y times its column's of x.
func (m Matrix) AddOuter(y, x []float64) {
	if y, x = y[:m.rows], x[:m.columns]; m.blocks != nil {
		addOuterBlocks(y, x, m.blocks, m.values)
	} else {
		m.addOuterStrips(y, x)
	}
}

// Costs holds negative logarithms. What is absent costs +Inf.
type Costs struct {
	*Pattern
	values []float64
}

// Costs gives the kth entry the value of(k). Of those at one place, the least counts.
func (p *Pattern) Costs(of func(k int) float64) Costs {
	values := slices.Repeat([]float64{math.Inf(1)}, p.size)
	for k, place := range p.places {
		values[place] = min(values[place], of(k))
	}
	return Costs{p, values}
}

// Cheapest sets each of y to the least, along its row, of the entry plus that of x.
func (c Costs) Cheapest(y, x []float64) {
	if y, x = y[:c.rows], x[:c.columns]; c.blocks != nil {
		cheapestBlocks(y, x, c.blocks, c.values, math.Inf(1))
	} else {
		c.cheapestStrips(y, x)
	}
}
