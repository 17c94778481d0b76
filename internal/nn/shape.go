// Package nn trains and runs networks that map a sequence of feature vectors
// to a sequence of output vectors. Features, outputs and loss are the caller's.
//
// A network is a linear layer over a window of positions, residual blocks,
// and a rectified output layer. Each block is
//
//	normalise → expand → filter → combine → project
//
// where the filter is a depthwise convolution, and combine multiplies one half
// of the channels by the rectified other half, or in a recurrent block averages
// one half along the sequence at rates that the other half sets.
//
// Sequences are processed one at a time: their activations then fit in cache,
// and nothing needs padding or masking.
package nn

import (
	"fmt"
	"math"
	"math/rand/v2"

	"pleat/internal/kernel"
)

// Shape fixes the size of a network.
type Shape struct {
	Inputs  int `json:"inputs"`  // features of each position
	Window  int `json:"window"`  // positions that the first layer reads; odd
	Width   int `json:"width"`   // channels between blocks; a multiple of 16
	Hidden  int `json:"hidden"`  // channels that a block combines; a multiple of 32
	Blocks  int `json:"blocks"`  // 0 leaves a window network with one hidden layer
	Outputs int `json:"outputs"` // values for each position
}

// Validate reports a shape that no network can have.
func (s Shape) Validate() error {
	limits := []struct {
		name                   string
		value, low, high, step int
	}{
		{"inputs", s.Inputs, 1, 1024, 1},
		{"window", s.Window, 1, 101, 2},
		{"width", s.Width, kernel.Lanes, 1024, kernel.Lanes},
		{"hidden width", s.Hidden, 2 * kernel.Lanes, 2048, 2 * kernel.Lanes},
		{"blocks", s.Blocks, 0, 64, 1},
		{"outputs", s.Outputs, 1, 1024, 1},
	}
	for _, l := range limits {
		if l.value < l.low || l.value > l.high || (l.value-l.low)%l.step != 0 {
			return fmt.Errorf("%s is %d, want one of %d, %d, … %d", l.name, l.value, l.low, l.low+l.step, l.high)
		}
	}
	return nil
}

// Size returns the number of weights, which is also about the number of
// multiply-adds for each position.
func (s Shape) Size() int {
	size := 0
	s.layout(func(rows, cols int) kernel.Matrix {
		size += rows * cols
		return kernel.Matrix{}
	})
	return size
}

// recurrent picks every third block. More of them did no better.
func recurrent(block int) bool { return block%3 == 2 }

// layers names the parts of a vector that has one value for each weight:
// the weights themselves, their gradients or an optimiser's averages.
type layers struct {
	input, inputBias   kernel.Matrix
	blocks             []blockLayers
	output, outputBias kernel.Matrix
}

type blockLayers struct {
	expand, filter, project kernel.Matrix
}

// layout takes each layer from next, in the order in which they are stored.
func (s Shape) layout(next func(rows, cols int) kernel.Matrix) layers {
	l := layers{input: next(s.Window*s.Inputs, s.Width), inputBias: next(1, s.Width)}
	for range s.Blocks {
		l.blocks = append(l.blocks, blockLayers{
			expand:  next(s.Width, 2*s.Hidden),
			filter:  next(kernel.Taps+1, 2*s.Hidden),
			project: next(s.Hidden, s.Width),
		})
	}
	outputs := kernel.RoundUp(s.Outputs)
	l.output, l.outputBias = next(s.Width, outputs), next(1, outputs)
	return l
}

func (s Shape) split(vector []float32) layers {
	return s.layout(func(rows, cols int) kernel.Matrix {
		m := kernel.View(rows, cols, vector)
		vector = vector[rows*cols:]
		return m
	})
}

// RandomWeights returns weights to start training from. Projections are zero,
// so that every block begins as the identity.
func (s Shape) RandomWeights(seed uint64) []float32 {
	rng := rand.New(rand.NewPCG(seed, 0))
	fill := func(m kernel.Matrix, gain float64) {
		for i := range m.Rows * m.Cols {
			m.Data[i] = float32(rng.NormFloat64() * gain / math.Sqrt(float64(m.Rows)))
		}
	}
	weights := make([]float32, s.Size())
	l := s.split(weights)
	fill(l.input, 2)
	fill(l.output, 0.3)
	for i, block := range l.blocks {
		fill(block.expand, 1)
		fill(block.filter.RowRange(0, kernel.Taps), 0.7)
		if recurrent(i) {
			// These gates remember from 2 to about 100 positions.
			gateBias := block.filter.Row(kernel.Taps)[s.Hidden:]
			for j := range gateBias {
				gateBias[j] = -5 * rng.Float32()
			}
		}
	}
	return weights
}
