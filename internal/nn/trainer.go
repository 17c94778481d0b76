package nn

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"pleat/internal/kernel"
)

// shards is the number of parts whose gradients are summed separately and then
// in order. It is fixed, so that rounding does not depend on the number of threads.
const shards = 8

// Example is one training sequence.
type Example interface {
	// Len returns the number of positions, at least one.
	Len() int
	// Features fills one row of zeros for each position. Any noise comes from rng.
	Features(x kernel.Matrix, rng *rand.Rand)
	// Loss returns the loss summed over positions, and writes its gradient over zeros.
	Loss(outputs, gradient kernel.Matrix) float64
}

// Settings are the choices that hold for a whole training run.
type Settings struct {
	Steps       int     // the rate rises over the first few, then falls linearly to zero
	Rate        float64 // at its peak
	WeightDecay float64 // share of each weight lost in a step, per unit of rate
	Dropout     float64
	Seed        uint64
	Threads     int // 0 means all processors
}

// State is all that training changes. A Trainer given a copy continues exactly as the original would.
type State struct {
	Step                        int // steps taken
	Weights, Momentum, Variance []float32
}

// NewState returns the state before the first step.
func NewState(weights []float32) State {
	return State{Weights: weights, Momentum: make([]float32, len(weights)), Variance: make([]float32, len(weights))}
}

// Trainer improves a network one batch at a time.
type Trainer struct {
	settings   Settings
	state      State
	network    *Network
	transposed packedLayers
	parameters []parameter
	gradients  [shards][]float32
	workspaces []Workspace // one for each thread
}

// NewTrainer returns a trainer that owns state.
func NewTrainer(shape Shape, state State, settings Settings) (*Trainer, error) {
	network, err := New(shape, state.Weights)
	if err != nil {
		return nil, err
	}
	if len(state.Momentum) != len(state.Weights) || len(state.Variance) != len(state.Weights) {
		return nil, errors.New("the optimiser's state does not fit the weights")
	}
	if settings.Threads < 1 {
		settings.Threads = runtime.GOMAXPROCS(0)
	}
	t := &Trainer{settings: settings, state: state, network: network, workspaces: make([]Workspace, min(settings.Threads, shards))}
	for i := range t.gradients {
		t.gradients[i] = make([]float32, len(state.Weights))
	}
	t.parameters = parameters(network.layers, shape.split(t.gradients[0]), shape.split(state.Momentum), shape.split(state.Variance))
	t.transposed.set(network.layers, (*kernel.Packed).PackTransposed)
	return t, nil
}

// State returns a copy of the present state.
func (t *Trainer) State() State {
	s := t.state
	return State{Step: s.Step, Weights: slices.Clone(s.Weights), Momentum: slices.Clone(s.Momentum), Variance: slices.Clone(s.Variance)}
}

// Step learns from a batch of at least one example, and returns its loss per position.
func (t *Trainer) Step(batch []Example) (float64, error) {
	t.state.Step++
	loss, positions := t.sumGradients(batch)

	// The mean gradient is clipped to a length of 1.
	length := norm(t.gradients[0])
	if math.IsNaN(length) || math.IsInf(length, 0) {
		return 0, fmt.Errorf("training diverged at step %d; lower the learning rate", t.state.Step)
	}
	scale(lanes(t.gradients[0]), 1/max(length, float64(positions)))

	rate := t.rate()
	t.parallel(len(t.parameters), func(_ *Workspace, i int) {
		t.parameters[i].update(t.state.Step, rate, t.settings.WeightDecay)
	})
	t.network.pack()
	t.transposed.set(t.network.layers, (*kernel.Packed).PackTransposed)
	return loss / float64(positions), nil
}

func (t *Trainer) rate() float64 {
	step, steps := float64(t.state.Step), float64(t.settings.Steps)
	warmUp := min(100, steps/10)
	return t.settings.Rate * max(0, min(step/warmUp, (steps+1-step)/(steps+1-warmUp)))
}

// sumGradients leaves the gradient of the batch's summed loss in the first shard.
func (t *Trainer) sumGradients(batch []Example) (loss float64, positions int) {
	members, sizes := deal(batch)
	var losses [shards]float64
	t.parallel(shards, func(w *Workspace, shard int) {
		clear(t.gradients[shard])
		sums := t.network.shape.split(t.gradients[shard])
		rng := rand.New(rand.NewPCG(t.settings.Seed, uint64(t.state.Step*shards+shard)))
		for _, example := range members[shard] {
			losses[shard] += t.learn(w, example, rng, sums)
		}
	})
	total := kernel.View(1, len(t.gradients[0]), t.gradients[0])
	for shard, gradient := range t.gradients {
		if shard > 0 {
			kernel.AddScaled(total, total, kernel.Repeat(1, gradient), 1)
		}
		loss, positions = loss+losses[shard], positions+sizes[shard]
	}
	return loss, positions
}

// deal gives each example, longest first, to the shard with the fewest positions.
func deal(batch []Example) (members [shards][]Example, sizes [shards]int) {
	for _, example := range slices.SortedStableFunc(slices.Values(batch), func(a, b Example) int { return b.Len() - a.Len() }) {
		shard := slices.Index(sizes[:], slices.Min(sizes[:]))
		members[shard] = append(members[shard], example)
		sizes[shard] += example.Len()
	}
	return members, sizes
}

// learn adds one example's gradient to sums, and returns its loss.
func (t *Trainer) learn(w *Workspace, example Example, rng *rand.Rand, sums layers) float64 {
	features := func(x kernel.Matrix) { example.Features(x, rng) }
	outputs := t.network.forward(w, example.Len(), features, &dropout{rate: float32(t.settings.Dropout), rng: rng})
	dOutputs := w.matrix(outputs.Rows, sums.output.Cols)
	clear(dOutputs.Data)
	loss := example.Loss(outputs, dOutputs.ColRange(0, outputs.Cols))
	t.network.backward(w, &t.transposed, dOutputs, sums)
	return loss
}

func (t *Trainer) parallel(jobs int, do func(w *Workspace, job int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for i := range t.workspaces {
		group.Go(func() {
			for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
				do(&t.workspaces[i], job)
			}
		})
	}
	group.Wait()
}
