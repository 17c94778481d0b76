// Package kernel holds the inner loops of the neural networks and of the search
// for homologues. With its subpackages it has all of the project's assembly.
//
// Every routine has a plain Go version. AVX2/FMA or NEON versions replace them
// when the processor allows; they round differently, so float32 results repeat
// exactly on one kind of processor and to about 1e-6 between kinds.
//
// Operands of the wrong shape are bugs, and panic before any memory is touched.
package kernel

import "fmt"

// Lanes divides the number of columns of every matrix that a routine writes.
const Lanes = 16

// RoundUp returns the least multiple of Lanes that is at least n.
func RoundUp(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// Matrix is a row-major view of Data. A matrix that is only read may have a
// Stride below Cols: 0 repeats one row, and a small stride slides a window.
type Matrix struct {
	Rows, Cols, Stride int
	Data               []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix { return View(rows, cols, make([]float32, rows*cols)) }

// View returns the start of data as a matrix with no gaps between rows.
func View(rows, cols int, data []float32) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: data[:rows*cols]}
}

// Repeat returns a matrix whose every row is row.
func Repeat(rows int, row []float32) Matrix { return Matrix{Rows: rows, Cols: len(row), Data: row} }

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// RowRange returns a view of rows from to to-1.
func (m Matrix) RowRange(from, to int) Matrix {
	return Matrix{Rows: to - from, Cols: m.Cols, Stride: m.Stride, Data: m.Data[from*m.Stride:]}
}

// ColRange returns a view of columns from to to-1.
func (m Matrix) ColRange(from, to int) Matrix {
	return Matrix{Rows: m.Rows, Cols: to - from, Stride: m.Stride, Data: m.Data[from:]}
}

// mustBe stands in for the bounds checks that assembly does not make.
func (m Matrix) mustBe(rows, cols int) {
	if m.Rows != rows || m.Cols != cols || rows < 1 || cols < 1 || m.Stride < 0 || len(m.Data) < (rows-1)*m.Stride+cols {
		panic(fmt.Sprintf("kernel: %d×%d matrix with stride %d over %d values, want %d×%d",
			m.Rows, m.Cols, m.Stride, len(m.Data), rows, cols))
	}
}

// mustMatch checks that dst is a whole number of lanes wide and that the others have its shape.
func mustMatch(dst Matrix, others ...Matrix) {
	dst.mustBe(dst.Rows, RoundUp(dst.Cols))
	for _, m := range others {
		m.mustBe(dst.Rows, dst.Cols)
	}
}
