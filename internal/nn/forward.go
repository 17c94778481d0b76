package nn

import (
	"math/rand/v2"
	"slices"

	"pleat/internal/kernel"
)

// halo is how far a filter reaches beyond each end of a sequence.
const halo = kernel.Taps / 2

// Workspace is the memory of one pass. The zero value is ready, and reusing
// one saves all allocation. It serves one goroutine at a time.
type Workspace struct {
	memory []float32
	used   int
	ones   []float32

	windows kernel.Matrix // row i holds the features of the window around position i
	blocks  []blockActivations
	top     normalised
	active  kernel.Matrix // top, rectified
}

type normalised struct {
	values kernel.Matrix
	scales []float32
}

// blockActivations is what the backward pass needs of one block.
type blockActivations struct {
	input    normalised
	expanded kernel.Matrix // with a halo of zeros
	filtered kernel.Matrix // values, then gates
	combined kernel.Matrix
	mask     kernel.Matrix
	kept     kernel.Matrix // combined, after dropout
}

// matrix returns uninitialised memory that lasts until the next pass.
func (w *Workspace) matrix(rows, cols int) kernel.Matrix {
	size := kernel.RoundUp(rows * cols) // keeps every matrix on a cache line's boundary
	if w.used+size > len(w.memory) {
		// Matrices already handed out keep the old array alive.
		w.memory = make([]float32, 2*(w.used+size))
	}
	w.used += size
	return kernel.View(rows, cols, w.memory[w.used-size:])
}

// padded returns a matrix with a margin of zero rows at each end.
func (w *Workspace) padded(rows, cols, margin int) kernel.Matrix {
	m := w.matrix(rows+2*margin, cols)
	clear(m.Data[:margin*cols])
	clear(m.Data[(rows+margin)*cols:])
	return m
}

func inner(padded kernel.Matrix) kernel.Matrix { return padded.RowRange(halo, padded.Rows-halo) }

func (w *Workspace) allOnes(rows, cols int) kernel.Matrix {
	for len(w.ones) < cols {
		w.ones = append(w.ones, 1)
	}
	return kernel.Repeat(rows, w.ones[:cols])
}

func (w *Workspace) normalise(x kernel.Matrix) normalised {
	n := normalised{values: w.matrix(x.Rows, x.Cols), scales: w.matrix(1, x.Rows).Data}
	kernel.Normalise(n.values, x, n.scales)
	return n
}

// dropout silences a share of each block's channels during training.
type dropout struct {
	rate float32
	rng  *rand.Rand
}

// mask slides one random row along the channels, which takes rows+cols random
// numbers instead of rows×cols. Each row and each column is still independent draws.
func (d *dropout) mask(w *Workspace, rows, cols int) kernel.Matrix {
	draws := w.matrix(1, rows+cols).Data
	for i := range draws {
		draws[i] = 0
		if d.rng.Float32() >= d.rate {
			draws[i] = 1 / (1 - d.rate)
		}
	}
	return kernel.Matrix{Rows: rows, Cols: cols, Stride: 1, Data: draws}
}

// Run returns one row of outputs for each of length positions, at least one.
// Features is handed a row of zeros for each position, to fill. The result
// lies in w and lasts until w is used again.
func (n *Network) Run(w *Workspace, length int, features func(kernel.Matrix)) kernel.Matrix {
	return n.forward(w, length, features, nil)
}

// forward keeps every block's activations if it is training, which a dropout signals.
func (n *Network) forward(w *Workspace, length int, features func(kernel.Matrix), drop *dropout) kernel.Matrix {
	s := n.shape
	w.used, w.blocks = 0, slices.Grow(w.blocks[:0], s.Blocks)

	input := w.matrix(length+s.Window-1, s.Inputs)
	clear(input.Data)
	features(input.RowRange(s.Window/2, s.Window/2+length))
	w.windows = kernel.Matrix{Rows: length, Cols: s.Window * s.Inputs, Stride: s.Inputs, Data: input.Data}

	stream := w.matrix(length, s.Width)
	kernel.MulAddSparse(stream, w.windows, &n.packed.input, kernel.Repeat(length, n.layers.inputBias.Data))
	for i := range s.Blocks {
		mark := w.used
		w.blocks = append(w.blocks, n.forwardBlock(w, i, stream, drop))
		if drop == nil {
			w.used = mark
		}
	}

	w.top, w.active = w.normalise(stream), w.matrix(length, s.Width)
	kernel.Gate(w.active, w.allOnes(length, s.Width), w.top.values)
	outputs := w.matrix(length, n.layers.output.Cols)
	kernel.MulAdd(outputs, w.active, &n.packed.output, kernel.Repeat(length, n.layers.outputBias.Data))
	return outputs.ColRange(0, s.Outputs)
}

// forwardBlock adds the output of block i to stream.
func (n *Network) forwardBlock(w *Workspace, i int, stream kernel.Matrix, drop *dropout) blockActivations {
	length, hidden := stream.Rows, n.shape.Hidden
	a := blockActivations{
		input:    w.normalise(stream),
		expanded: w.padded(length, 2*hidden, halo),
		filtered: w.matrix(length, 2*hidden),
		combined: w.matrix(length, hidden),
	}
	kernel.Mul(inner(a.expanded), a.input.values, &n.packed.expand[i])
	kernel.Filter(a.filtered, a.expanded, n.layers.blocks[i].filter)

	value, gate := half(a.filtered, 0), half(a.filtered, 1)
	project := kernel.MulAddSparse // gates shut over half of the channels
	if recurrent(i) {
		project = kernel.MulAdd
		for direction := range 2 {
			kernel.Scan(half(a.combined, direction), half(value, direction), half(gate, direction), direction == 1)
		}
	} else {
		kernel.Gate(a.combined, value, gate)
	}

	a.kept = a.combined
	if drop != nil {
		a.mask, a.kept = drop.mask(w, length, hidden), w.matrix(length, hidden)
		kernel.Product(a.kept, a.combined, a.mask)
	}
	project(stream, a.kept, &n.packed.project[i], stream)
	return a
}

// half returns the left (0) or right (1) half of m's columns.
func half(m kernel.Matrix, side int) kernel.Matrix {
	return m.ColRange(side*m.Cols/2, (side+1)*m.Cols/2)
}
