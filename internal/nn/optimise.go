package nn

import (
	"math"

	"pleat/internal/kernel"
)

const (
	adamMomentum = 0.9
	adamMemory   = 0.99
	muonMomentum = 0.95
)

// parameter is one layer's weights with all that the optimiser keeps for them.
type parameter struct {
	weights, gradient, momentum, variance kernel.Matrix

	decays bool
	muon   *orthogonaliser // nil for AdamW
}

// parameters lists what is optimised and how: Muon for the dense layers of
// the blocks, AdamW for the rest, and weight decay for all but biases.
func parameters(weights, gradient, momentum, variance layers) []parameter {
	var list []parameter
	add := func(decays bool, muon *orthogonaliser, part func(layers) kernel.Matrix) {
		list = append(list, parameter{part(weights), part(gradient), part(momentum), part(variance), decays, muon})
	}
	add(true, nil, func(l layers) kernel.Matrix { return l.input })
	add(false, nil, func(l layers) kernel.Matrix { return l.inputBias })
	for i := range weights.blocks {
		add(true, new(orthogonaliser), func(l layers) kernel.Matrix { return l.blocks[i].expand })
		add(true, nil, func(l layers) kernel.Matrix { return l.blocks[i].filter.RowRange(0, kernel.Taps) })
		add(false, nil, func(l layers) kernel.Matrix { return l.blocks[i].filter.RowRange(kernel.Taps, kernel.Taps+1) })
		add(true, new(orthogonaliser), func(l layers) kernel.Matrix { return l.blocks[i].project })
	}
	add(true, nil, func(l layers) kernel.Matrix { return l.output })
	add(false, nil, func(l layers) kernel.Matrix { return l.outputBias })
	return list
}

// update takes a step, counted from 1.
func (p parameter) update(step int, rate, decay float64) {
	if p.decays {
		kernel.AddScaled(p.weights, p.weights, p.weights, float32(-rate*decay))
	}
	if p.muon != nil {
		p.updateMuon(rate)
	} else {
		p.updateAdam(step, rate)
	}
}

// updateAdam is Kingma and Ba's (2015) rule.
func (p parameter) updateAdam(step int, rate float64) {
	size := float32(rate * math.Sqrt(1-math.Pow(adamMemory, float64(step))) / (1 - math.Pow(adamMomentum, float64(step))))
	for i := range p.weights.Rows {
		weights, momentum, variance := p.weights.Row(i), p.momentum.Row(i), p.variance.Row(i)
		for j, g := range p.gradient.Row(i) {
			momentum[j] += (1 - adamMomentum) * (g - momentum[j])
			variance[j] += (1 - adamMemory) * (g*g - variance[j])
			weights[j] -= size * momentum[j] / (float32(math.Sqrt(float64(variance[j]))) + 1e-9)
		}
	}
}

// updateMuon steps along the Nesterov momentum with its singular values evened
// out (Jordan et al., 2024), so that weak directions are learnt as fast as
// strong ones. The step is scaled to AdamW's typical size, and they share one
// rate (Liu et al., 2025). It overwrites the gradient.
func (p parameter) updateMuon(rate float64) {
	kernel.AddScaled(p.momentum, p.gradient, p.momentum, muonMomentum)
	kernel.AddScaled(p.gradient, p.gradient, p.momentum, muonMomentum)
	p.muon.orthogonalise(p.gradient)
	size := rate * 0.2 * math.Sqrt(float64(max(p.weights.Rows, p.weights.Cols)))
	kernel.AddScaled(p.weights, p.weights, p.gradient, float32(-size))
}

// orthogonaliser is the memory that orthogonalise reuses.
type orthogonaliser struct {
	work   Workspace
	packed kernel.Packed
}

// orthogonalise brings the singular values of x near 1 by five Newton-Schulz
// steps, x ← a·x + (b·G + c·G²)·x, where G is the smaller Gram matrix of x.
func (o *orthogonaliser) orthogonalise(x kernel.Matrix) {
	const a, b, c = 3.4445, -4.7750, 2.0315
	scale(x, 1/(norm(x.Data)+1e-20))
	o.work.used = 0
	side, wide := min(x.Rows, x.Cols), x.Rows < x.Cols
	gram, factor, next := o.work.matrix(side, side), o.work.matrix(side, side), o.work.matrix(x.Rows, x.Cols)
	for range 5 {
		if wide {
			o.packed.PackTransposed(x)
			kernel.Mul(gram, x, &o.packed)
		} else {
			clear(gram.Data)
			kernel.AddTransposedMul(gram, x, x)
		}
		// Both G and the factor are symmetric, so each is its own transpose.
		clear(factor.Data)
		kernel.AddTransposedMul(factor, gram, gram)
		kernel.AddScaled(factor, factor, gram, b/c)
		clear(next.Data)
		if wide {
			kernel.AddTransposedMul(next, factor, x)
		} else {
			o.packed.Pack(factor)
			kernel.Mul(next, x, &o.packed)
		}
		scale(x, a)
		kernel.AddScaled(x, x, next, c)
	}
}

func scale(m kernel.Matrix, factor float64) {
	var factors [kernel.Lanes]float32
	for i := range factors {
		factors[i] = float32(factor)
	}
	all := lanes(m.Data)
	kernel.Product(all, all, kernel.Repeat(all.Rows, factors[:]))
}

// lanes lets the kernel work on a vector whose length is a multiple of kernel.Lanes.
func lanes(vector []float32) kernel.Matrix {
	return kernel.View(len(vector)/kernel.Lanes, kernel.Lanes, vector)
}

func norm(vector []float32) float64 {
	var sum float64
	for _, v := range vector {
		sum += float64(v) * float64(v)
	}
	return math.Sqrt(sum)
}
