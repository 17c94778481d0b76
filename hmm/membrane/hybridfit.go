package membrane

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pleat/hmm"
	"pleat/internal/kernel"
	"pleat/internal/nn"
	"pleat/sequence/protein"
)

// HybridOptions configures the training of a Hybrid. Start from DefaultHybridOptions.
type HybridOptions struct {
	Width, Blocks int // of the network
	Epochs        int
	Seed          uint64
	// Threads is the number of goroutines. It never changes the result.
	Threads int
	// Progress, if set, is called after each epoch.
	Progress func(done, total int)
}

// DefaultHybridOptions returns the settings of the embedded model.
func DefaultHybridOptions() HybridOptions { return HybridOptions{Width: 32, Blocks: 5, Epochs: 36} }

const (
	batchSize   = 16  // chains
	guessWeight = 0.1 // of each residue's guess at its label, beside the loss of the whole topology
)

// Fit trains a plain HMM, and then a network to correct it, on the probability
// of the labels given the sequence. It does not modify chains.
func (o HybridOptions) Fit(ctx context.Context, chains []Chain) (*Hybrid, error) {
	if o.Epochs < 1 {
		return nil, fmt.Errorf("epochs is %d, want 1 or more", o.Epochs)
	}
	plain, err := HMMOptions{Threads: o.Threads}.Fit(ctx, chains)
	if err != nil {
		return nil, err
	}
	pool := newPool(plain.grammar, chains)
	g, rng := plain.grammar, rand.New(rand.NewPCG(o.Seed, 1))
	gains := g.gains()
	shape := nn.Shape{Inputs: features, Window: 3, Width: o.Width, Hidden: 32, Blocks: o.Blocks, Outputs: len(gains) + len(Labels)}
	if err := shape.Validate(); err != nil {
		return nil, err
	}
	stepsPerEpoch := 1 + int(pool.visits)/batchSize
	trainer, err := nn.NewTrainer(shape, nn.NewState(shape.RandomWeights(o.Seed)), nn.Settings{
		Steps: o.Epochs * stepsPerEpoch, Rate: 0.01, WeightDecay: 0.15, Dropout: 0.1, Seed: o.Seed, Threads: o.Threads,
	})
	if err != nil {
		return nil, err
	}
	for epoch := range o.Epochs {
		for variants := range slices.Chunk(pool.draw(stepsPerEpoch*batchSize, rng), batchSize) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			batch := make([]nn.Example, len(variants))
			for i, v := range variants {
				batch[i] = example{v, g, gains}
			}
			if _, err := trainer.Step(batch); err != nil {
				return nil, err
			}
		}
		if o.Progress != nil {
			o.Progress(epoch+1, o.Epochs)
		}
	}
	network, err := nn.New(shape, trainer.State().Weights)
	return &Hybrid{*plain, network}, err
}

// example is a variant of a training chain, as the network learns from it.
type example struct {
	variant
	grammar grammar
	gains   []float32
}

func (e example) Len() int { return len(e.residues) }

func (e example) Features(x kernel.Matrix, _ *rand.Rand) {
	residues := protein.Residues(e.residues)
	encode(x, residues, windowHydropathy(residues), 0)
	for i := range x.Rows {
		x.Row(i)[noiseAt] = e.noise
	}
}

// Loss is -log P(labels | sequence), whose gradient is the expected use of each
// group over all paths less that over the labels' paths. The last outputs guess
// each residue's label alone, which gives the network far more to learn from.
func (e example) Loss(outputs, gradient kernel.Matrix) float64 {
	groups := len(e.gains)
	ev := hmm.Evidence{Residues: protein.Residues(e.residues), Scores: make([]float32, e.Len()*groups)}
	setScores(ev.Scores, outputs, e.gains)
	uses := hmm.Expectations{Groups: make([]float32, len(ev.Scores))}
	all, err := e.grammar.Expect(ev, 1, uses)
	if err != nil {
		return 0
	}
	ev.Allowed = e.grammar.allow(Topology(e.labels), e.grammar.Design().Training.Slack)
	labelled, err := e.grammar.Expect(ev, -1, uses)
	if err != nil { // a splice made a chain that the grammar forbids
		return 0
	}
	loss := all - labelled
	for i := range outputs.Rows {
		row := gradient.Row(i)
		for k, gain := range e.gains {
			row[k] = gain * uses.Groups[i*groups+k]
		}
		loss += crossEntropy(outputs.Row(i)[groups:], row[groups:], strings.IndexByte(Labels, e.labels[i]), guessWeight)
	}
	return loss
}

// crossEntropy returns weight times the loss of logits, and writes its gradient.
func crossEntropy(logits, gradient []float32, truth int, weight float64) float64 {
	p := softmax(logits)
	for k := range p {
		gradient[k] = float32(weight) * p[k]
	}
	gradient[truth] -= float32(weight)
	return -weight * math.Log(float64(p[truth])+1e-30)
}
