package kernel

import "slices"

// Block sizes that keep an operand in the first-level cache while it is reused.
const (
	rowBlock   = 48
	depthBlock = 128
)

var zeros [16 * Lanes]float32

// Packed is the right operand of Mul, stored as panels of Lanes columns so
// that the inner loop reads it in order. The zero value is ready for Pack.
type Packed struct {
	rows, cols int
	data       []float32
}

// Pack sets p to b.
func (p *Packed) Pack(b Matrix) {
	p.resize(b.Rows, b.Cols)
	for col := 0; col < p.cols; col += Lanes {
		panel := p.panel(col)
		for k := range p.rows {
			copy(panel.Row(k), b.Row(k)[col:])
		}
	}
}

// PackTransposed sets p to bᵀ.
func (p *Packed) PackTransposed(b Matrix) {
	p.resize(b.Cols, b.Rows)
	for j := range p.cols {
		column := p.panel(j - j%Lanes).Data[j%Lanes:]
		for k, v := range b.Row(j) {
			column[k*Lanes] = v
		}
	}
}

func (p *Packed) resize(rows, cols int) {
	p.rows, p.cols = rows, cols
	p.data = slices.Grow(p.data[:0], rows*cols)[:rows*cols]
	mustMatch(View(rows, cols, p.data))
}

func (p *Packed) panel(col int) Matrix { return View(p.rows, Lanes, p.data[col*p.rows:]) }

// Mul sets c to a·b.
func Mul(c, a Matrix, b *Packed) {
	c.mustBe(a.Rows, b.cols)
	for col := 0; col < c.Cols; col += len(zeros) {
		cols := min(len(zeros), c.Cols-col)
		part := Packed{rows: b.rows, cols: cols, data: b.data[col*b.rows:]}
		MulAdd(c.ColRange(col, col+cols), a, &part, Repeat(c.Rows, zeros[:cols]))
	}
}

// MulAdd sets c to a·b + start. Start may be c itself, or a repeated row of biases.
func MulAdd(c, a Matrix, b *Packed, start Matrix) {
	mustMultiply(c, a, b, start)
	panels := Matrix{Rows: b.rows, Cols: Lanes, Stride: Lanes, Data: b.data}
	for from := 0; from < c.Rows; from += rowBlock {
		to := min(from+rowBlock, c.Rows)
		active.panels(c.RowRange(from, to), start.RowRange(from, to), panels, a.Data[from*a.Stride:], a.Stride, 1, b.rows*Lanes)
	}
}

// sparseWidth is the one width at which skipping zeros pays: a row of sums fills the registers.
const sparseWidth = 6 * Lanes

// MulAddSparse gives the very result of MulAdd, and sooner if most of a is zero.
func MulAddSparse(c, a Matrix, b *Packed, start Matrix) {
	if active.sparse == nil || c.Cols != sparseWidth || a.Cols < Lanes {
		MulAdd(c, a, b, start)
		return
	}
	mustMultiply(c, a, b, start)
	active.sparse(c, start, a, b.data)
}

func mustMultiply(c, a Matrix, b *Packed, start Matrix) {
	c.mustBe(a.Rows, b.cols)
	a.mustBe(c.Rows, b.rows)
	start.mustBe(c.Rows, c.Cols)
}

// AddTransposedMul adds aᵀ·b to c. Both operands are read where they lie,
// since the gradient of a layer's weights uses each of them only once.
func AddTransposedMul(c, a, b Matrix) {
	mustMatch(c)
	a.mustBe(b.Rows, c.Rows)
	b.mustBe(a.Rows, c.Cols)
	blocks := (a.Rows + depthBlock - 1) / depthBlock
	for n := range blocks {
		from, to := n*a.Rows/blocks, (n+1)*a.Rows/blocks
		active.panels(c, c, b.RowRange(from, to), a.Data[from*a.Stride:], 1, a.Stride, Lanes)
	}
}

// eachPanel extends a routine such as panelGo to a c of any width. The first
// Lanes columns of b are its first panel, and each next one is panelStep further on.
func eachPanel(panel func(c, start, b Matrix, a []float32, rowStep, depthStep int)) func(c, start, b Matrix, a []float32, rowStep, depthStep, panelStep int) {
	return func(c, start, b Matrix, a []float32, rowStep, depthStep, panelStep int) {
		for col := 0; col < c.Cols; col += Lanes {
			part := Matrix{Rows: b.Rows, Cols: Lanes, Stride: b.Stride, Data: b.Data[col/Lanes*panelStep:]}
			panel(c.ColRange(col, col+Lanes), start.ColRange(col, col+Lanes), part, a, rowStep, depthStep)
		}
	}
}

// panelGo sets c, which is Lanes wide, to a·b + start. Element (i, k) of the
// left operand is a[i*rowStep+k*depthStep].
func panelGo(c, start, b Matrix, a []float32, rowStep, depthStep int) {
	for i := range c.Rows {
		// Eight sums at a time stay in registers.
		for j := 0; j < Lanes; j += 8 {
			var s0, s1, s2, s3, s4, s5, s6, s7 float32
			for k := range b.Rows {
				x, w := a[i*rowStep+k*depthStep], (*[8]float32)(b.Data[k*b.Stride+j:])
				s0, s1, s2, s3 = s0+x*w[0], s1+x*w[1], s2+x*w[2], s3+x*w[3]
				s4, s5, s6, s7 = s4+x*w[4], s5+x*w[5], s6+x*w[6], s7+x*w[7]
			}
			out, first := c.Row(i)[j:], start.Row(i)[j:]
			for n, sum := range [...]float32{s0, s1, s2, s3, s4, s5, s6, s7} {
				out[n] = first[n] + sum
			}
		}
	}
}
