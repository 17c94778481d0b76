package sparse

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Classes sorts the places of a vector into kinds that share a number, as
// states share an emission. Its methods take room, a vector that they spoil.
type Classes struct {
	// In blocks it is a matrix with a row for each place.
	ones  Matrix
	zeros Costs
	runs  []strip // otherwise; the column is the class, or -1
}

// NewClasses takes the class of each place, or -1 for none.
func NewClasses(classOf []int, classes int) *Classes { return newClasses(classOf, classes, hasAVX2) }

func newClasses(classOf []int, classes int, inBlocks bool) *Classes {
	c := &Classes{}
	var members []Entry
	for place, class := range classOf {
		if class >= 0 {
			members = append(members, Entry{place, class})
		}
		if place == 0 || class != classOf[place-1] {
			c.runs = append(c.runs, strip{class, place, place})
		}
		c.runs[len(c.runs)-1].end++
	}
	if inBlocks {
		p := newPattern(len(classOf), classes, -1, members, true)
		return &Classes{ones: p.Matrix(func(int) float64 { return 1 }), zeros: p.Costs(func(int) float64 { return 0 })}
	}
	return c
}

// Scale multiplies each of y by its class's factor, or by 0, and returns their sum.
func (c *Classes) Scale(y, factors, room []float64) (sum float64) {
	if c.runs == nil {
		c.ones.Multiply(room, factors, 0)
		return productAVX2(y[:c.ones.rows], y, room)
	}
	for _, r := range c.runs {
		part := y[r.start:r.end]
		if r.column < 0 {
			clear(part)
			continue
		}
		factor, own := factors[r.column], 0.0
		for k, v := range part {
			part[k] = v * factor
			own += v * factor
		}
		sum += own
	}
	return sum
}

// Dot sets each class's total to the sum of a times b over its places.
func (c *Classes) Dot(totals, a, b, room []float64) {
	if clear(totals); c.runs == nil {
		n := c.ones.rows
		productAVX2(room[:n], a[:n], b[:n])
		addTransposedBlocks(room[:n], totals[:c.ones.columns], c.ones.blocks, c.ones.values)
		return
	}
	for _, r := range c.runs {
		if r.column >= 0 {
			part, own := b[r.start:r.end], 0.0
			for k, v := range a[r.start:r.end] {
				own += v * part[k]
			}
			totals[r.column] += own
		}
	}
}

// Charge adds to each of y its class's cost, or +Inf.
func (c *Classes) Charge(y, costs, room []float64) {
	if c.runs == nil {
		c.zeros.Cheapest(room, costs)
		floats.Add(y, room)
		return
	}
	for _, r := range c.runs {
		part, cost := y[r.start:r.end], math.Inf(1)
		if r.column >= 0 {
			cost = costs[r.column]
		}
		for k := range part {
			part[k] += cost
		}
	}
}
