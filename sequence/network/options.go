// Package network predicts secondary structure with a neural network, from a
// sequence alone or from its profile. docs/network.md describes the design and
// what each part of it is worth.
package network

import (
	"errors"
	"fmt"

	"pleat/internal/nn"
	"pleat/sequence/protein"
)

// Options configures training. Start from DefaultOptions.
type Options struct {
	Window int // residues that the first layer reads; odd
	Width  int // channels; a multiple of 32
	Blocks int // residual blocks; 0 gives the classic window network with one hidden layer

	// Profile makes a model that reads Sequence.Profile. Without it, the
	// profiles of training chains still serve to mutate them.
	Profile bool
	// Start, if set, is trained further, and its size overrides the one above.
	Start *Model

	Epochs      int
	Rate        float64 // peak learning rate
	WeightDecay float64
	Dropout     float64
	Seed        uint64

	// Validation holds chains unrelated to the training chains. They choose the
	// epoch that is kept and calibrate the probabilities. If there are none,
	// a tenth of the training clusters is set aside.
	Validation []protein.Chain

	// Threads is the number of goroutines, or 0 for one per processor. It never changes the result.
	Threads int
	// Progress, if set, is called after every step.
	Progress func(Progress)
	// Checkpoint, if set, is handed the state of training after every epoch.
	Checkpoint func(state []byte) error
	// Resume is such a state, from a run with the same chains and options.
	// The result is the one which that run would have reached.
	Resume []byte
}

// Progress tells how far training has come.
type Progress struct {
	Step, Steps   int
	Epoch, Epochs int     // the present epoch counts from 1
	Residues      int     // learnt from in this step
	Loss          float64 // of this step, in nats per residue
	Validation    *Score  // set on the last step of an epoch
}

// DefaultOptions returns the settings of the embedded single-sequence model, which had more epochs.
func DefaultOptions() Options {
	return Options{Window: 7, Width: 96, Blocks: 7, Epochs: 30, Rate: 0.007, WeightDecay: 0.15, Dropout: 0.1, Seed: 1}
}

// Validate reports a setting that is out of range.
func (o Options) Validate() error {
	switch {
	case o.Start == nil && (o.Width < 32 || o.Width > 1024 || o.Width%32 != 0):
		return fmt.Errorf("width is %d, want a multiple of 32 up to 1024", o.Width)
	case o.Epochs < 1 || o.Epochs > 10_000:
		return fmt.Errorf("epochs is %d, want 1 to 10000", o.Epochs)
	case !(o.Rate > 0 && o.Rate <= 1):
		return fmt.Errorf("the learning rate is %g, want above 0 and at most 1", o.Rate)
	case !(o.WeightDecay >= 0 && o.WeightDecay <= 1):
		return fmt.Errorf("weight decay is %g, want 0 to 1", o.WeightDecay)
	case !(o.Dropout >= 0 && o.Dropout < 1):
		return fmt.Errorf("dropout is %g, want at least 0 and below 1", o.Dropout)
	case o.Start != nil && o.Start.UsesProfile() && !o.Profile:
		return errors.New("a model that reads profiles cannot be trained into one that does not")
	}
	return o.shape().Validate()
}

func (o Options) shape() nn.Shape {
	shape := nn.Shape{Window: o.Window, Width: o.Width, Hidden: o.Width, Blocks: o.Blocks, Outputs: outputs}
	if o.Start != nil {
		shape = o.Start.network.Shape()
	}
	shape.Inputs = sequenceFeatures
	if o.Profile {
		shape.Inputs = profileFeatures
	}
	return shape
}
