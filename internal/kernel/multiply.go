package kernel

import "slices"

// Block sizes that keep an operand in the first-level cache while it is reused.
const (
	rowBlock   = 48
	depthBlock = 128
)

var zeros = make([]float32, Lanes)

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
func Mul(c, a Matrix, b *Packed) { multiply(c, a, b, nil) }

// MulAdd sets c to a·b + start. Start may be c itself, or a repeated row of biases.
func MulAdd(c, a Matrix, b *Packed, start Matrix) {
	mustMatch(c, start)
	multiply(c, a, b, &start)
}

func multiply(c, a Matrix, b *Packed, start *Matrix) {
	c.mustBe(a.Rows, b.cols)
	a.mustBe(c.Rows, b.rows)
	for from := 0; from < c.Rows; from += rowBlock {
		to := min(from+rowBlock, c.Rows)
		for col := 0; col < c.Cols; col += Lanes {
			first := Repeat(to-from, zeros)
			if start != nil {
				first = start.RowRange(from, to).ColRange(col, col+Lanes)
			}
			active.panel(c.RowRange(from, to).ColRange(col, col+Lanes), first, b.panel(col), a.Data[from*a.Stride:], a.Stride, 1)
		}
	}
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
		for col := 0; col < c.Cols; col += Lanes {
			sum := c.ColRange(col, col+Lanes)
			active.panel(sum, sum, b.RowRange(from, to).ColRange(col, col+Lanes), a.Data[from*a.Stride:], 1, a.Stride)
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
