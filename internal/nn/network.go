package nn

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pleat/internal/kernel"
)

// Network is a shape with its weights. It is immutable and safe for concurrent use.
type Network struct {
	shape   Shape
	weights []float32
	layers  layers
	packed  packedLayers
}

// packedLayers holds the dense layers as the kernel multiplies by them.
type packedLayers struct {
	input, output   kernel.Packed
	expand, project []kernel.Packed
}

// New returns a network that owns weights.
func New(shape Shape, weights []float32) (*Network, error) {
	if err := shape.Validate(); err != nil {
		return nil, err
	}
	if len(weights) != shape.Size() {
		return nil, fmt.Errorf("%d weights for a network of %d", len(weights), shape.Size())
	}
	if !finite(weights) {
		return nil, errors.New("a weight is not a finite number")
	}
	n := &Network{shape: shape, weights: weights, layers: shape.split(weights)}
	n.pack()
	return n, nil
}

func finite(values []float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) })
}

func (n *Network) pack() {
	n.packed.input.Pack(n.layers.input)
	n.packed.set(n.layers, (*kernel.Packed).Pack)
}

// set packs every layer but the first, which has no gradient to pass on.
func (p *packedLayers) set(l layers, pack func(*kernel.Packed, kernel.Matrix)) {
	if p.expand == nil {
		p.expand, p.project = make([]kernel.Packed, len(l.blocks)), make([]kernel.Packed, len(l.blocks))
	}
	for i, block := range l.blocks {
		pack(&p.expand[i], block.expand)
		pack(&p.project[i], block.project)
	}
	pack(&p.output, l.output)
}

// Shape returns the network's shape.
func (n *Network) Shape() Shape { return n.shape }

// Weights returns a copy of the weights, as New takes them.
func (n *Network) Weights() []float32 { return slices.Clone(n.weights) }

// WithInputs returns a network that reads more features after the present
// ones, and ignores them until it is trained.
func (n *Network) WithInputs(inputs int) (*Network, error) {
	if inputs < n.shape.Inputs {
		return nil, fmt.Errorf("the network reads %d features, more than %d", n.shape.Inputs, inputs)
	}
	shape := n.shape
	shape.Inputs = inputs
	var weights []float32
	unused := make([]float32, (inputs-n.shape.Inputs)*shape.Width)
	for position := range slices.Chunk(n.layers.input.Data, n.shape.Inputs*shape.Width) {
		weights = slices.Concat(weights, position, unused)
	}
	return New(shape, append(weights, n.weights[len(n.layers.input.Data):]...))
}
