package nn

import "pleat/internal/kernel"

// backward adds the gradient of the weights to sums, given the gradient of
// the outputs of the training pass that w holds.
func (n *Network) backward(w *Workspace, transposed *packedLayers, dOutputs kernel.Matrix, sums layers) {
	length, width := dOutputs.Rows, n.shape.Width
	addRows := func(sum, m kernel.Matrix) { kernel.AddTransposedMul(sum, w.allOnes(length, 1), m) }

	kernel.AddTransposedMul(sums.output, w.active, dOutputs)
	addRows(sums.outputBias, dOutputs)
	dActive, dTop, dStream := w.matrix(length, width), w.matrix(length, width), w.matrix(length, width)
	kernel.Mul(dActive, dOutputs, &transposed.output)
	// The gradient of the ones is of no use, and lands where it is about to be cleared.
	kernel.GateGradient(dStream, dTop, dActive, w.allOnes(length, width), w.top.values)
	clear(dStream.Data)
	kernel.AddNormaliseGradient(dStream, dTop, w.top.values, w.top.scales)

	for i := n.shape.Blocks - 1; i >= 0; i-- {
		mark := w.used
		n.backwardBlock(w, transposed, i, dStream, sums.blocks[i])
		w.used = mark
	}
	kernel.AddTransposedMul(sums.input, w.windows, dStream)
	addRows(sums.inputBias, dStream)
}

// backwardBlock turns dStream from the gradient after block i into the gradient before it.
func (n *Network) backwardBlock(w *Workspace, transposed *packedLayers, i int, dStream kernel.Matrix, sums blockLayers) {
	a, length, hidden := w.blocks[i], dStream.Rows, n.shape.Hidden

	kernel.AddTransposedMul(sums.project, a.kept, dStream)
	dCombined := w.matrix(length, hidden)
	kernel.Mul(dCombined, dStream, &transposed.project[i])
	kernel.Product(dCombined, dCombined, a.mask)

	dPadded := w.padded(length, 2*hidden, halo)
	dFiltered := inner(dPadded)
	value, gate, dValue, dGate := half(a.filtered, 0), half(a.filtered, 1), half(dFiltered, 0), half(dFiltered, 1)
	if recurrent(i) {
		for d := range 2 {
			kernel.ScanGradient(half(dValue, d), half(dGate, d), half(dCombined, d), half(a.combined, d), half(value, d), half(gate, d), d == 1)
		}
	} else {
		kernel.GateGradient(dValue, dGate, dCombined, value, gate)
	}

	kernel.AddFilterGradient(sums.filter, dFiltered, a.expanded)
	dExpanded := w.matrix(length, 2*hidden)
	kernel.Filter(dExpanded, dPadded, w.mirror(n.layers.blocks[i].filter))

	kernel.AddTransposedMul(sums.expand, a.input.values, dExpanded)
	dInput := w.matrix(length, n.shape.Width)
	kernel.Mul(dInput, dExpanded, &transposed.expand[i])
	kernel.AddNormaliseGradient(dStream, dInput, a.input.values, a.input.scales)
}

// mirror returns the filter that carries gradients back: its taps reversed, and no bias.
func (w *Workspace) mirror(filter kernel.Matrix) kernel.Matrix {
	m := w.matrix(filter.Rows, filter.Cols)
	for k := range kernel.Taps {
		copy(m.Row(k), filter.Row(kernel.Taps-1-k))
	}
	clear(m.Row(kernel.Taps))
	return m
}
