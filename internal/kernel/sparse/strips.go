package sparse

import "math"

// strip is the rows from start up to end of one column.
type strip struct{ column, start, end int }

// layStrips puts the diagonal's values first, by row, then each strip's, and
// then those of the entries that have too few neighbours to be worth a loop.
func (p *Pattern) layStrips(entries []Entry) {
	const shortest = 4
	var lone []int
	p.size = p.rows
	for left := order(entries, func(e Entry) (int, int) { return e.Column, e.Row }); len(left) > 0; {
		first, n := entries[left[0]], 1
		s := strip{first.Column, first.Row, first.Row + 1}
		for ; n < len(left) && entries[left[n]].Column == s.column && entries[left[n]].Row <= s.end; n++ {
			s.end = entries[left[n]].Row + 1
		}
		if s.end-s.start < shortest {
			lone = append(lone, left[:n]...)
		} else {
			for _, k := range left[:n] {
				p.places[k] = p.size + entries[k].Row - s.start
			}
			p.strips, p.size = append(p.strips, s), p.size+s.end-s.start
		}
		left = left[n:]
	}
	for _, k := range lone {
		if e := entries[k]; e.Column == e.Row+p.offset {
			p.places[k] = e.Row
		} else {
			p.places[k], p.lone, p.size = p.size, append(p.lone, e), p.size+1
		}
	}
}

// alongDiagonal returns the parts of y, x and values that meet on the diagonal.
func (p *Pattern) alongDiagonal(y, x, values []float64) (_, _, _ []float64) {
	from, to := max(0, -p.offset), min(p.rows, p.columns-p.offset)
	return y[from:to], x[from+p.offset : to+p.offset], values[from:to]
}

// fillBeside sets what the diagonal may not reach of y.
func (p *Pattern) fillBeside(y []float64, value float64) {
	y[0] = value
	for k := min(p.rows, p.columns) - 1; k < len(y); k++ {
		y[k] = value
	}
}

func (m Matrix) multiplyStrips(y, x []float64, start float64) {
	m.fillBeside(y, start)
	dy, dx, values := m.alongDiagonal(y, x, m.values)
	dy, dx = dy[:len(values)], dx[:len(values)]
	for k, v := range values {
		dy[k] = start + v*dx[k]
	}
	values = m.values[m.rows:]
	for _, s := range m.strips {
		part, from := y[s.start:s.end], x[s.column]
		if from != 0 { // labels rule most states out
			for k, v := range values[:len(part)] {
				part[k] += v * from
			}
		}
		values = values[len(part):]
	}
	for k, e := range m.lone[:len(values)] {
		y[e.Row] += values[k] * x[e.Column]
	}
}

func (m Matrix) addOuterStrips(y, x []float64) {
	dy, dx, values := m.alongDiagonal(y, x, m.values)
	dy, dx = dy[:len(values)], dx[:len(values)]
	for k := range values {
		values[k] += dy[k] * dx[k]
	}
	values = m.values[m.rows:]
	for _, s := range m.strips {
		part, from := y[s.start:s.end], x[s.column]
		if sums := values[:len(part)]; from != 0 {
			for k, v := range part {
				sums[k] += v * from
			}
		}
		values = values[len(part):]
	}
	for k, e := range m.lone[:len(values)] {
		values[k] += y[e.Row] * x[e.Column]
	}
}

func (c Costs) cheapestStrips(y, x []float64) {
	c.fillBeside(y, math.Inf(1))
	dy, dx, values := c.alongDiagonal(y, x, c.values)
	dy, dx = dy[:len(values)], dx[:len(values)]
	for k, v := range values {
		dy[k] = v + dx[k]
	}
	values = c.values[c.rows:]
	for _, s := range c.strips {
		part, from := y[s.start:s.end], x[s.column]
		for k, v := range values[:len(part)] {
			part[k] = min(part[k], v+from)
		}
		values = values[len(part):]
	}
	for k, e := range c.lone[:len(values)] {
		y[e.Row] = min(y[e.Row], values[k]+x[e.Column])
	}
}
