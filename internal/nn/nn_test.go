package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"pleat/internal/kernel"
)

var small = Shape{Inputs: 3, Window: 5, Width: 16, Hidden: 32, Blocks: 4, Outputs: 2}

// regression is an example with a squared-error loss.
type regression struct{ x, y kernel.Matrix }

func (r regression) Len() int { return r.x.Rows }

func (r regression) Features(x kernel.Matrix, _ *rand.Rand) { r.fill(x) }

func (r regression) fill(x kernel.Matrix) {
	for i := range x.Rows {
		copy(x.Row(i), r.x.Row(i))
	}
}

func (r regression) Loss(outputs, gradient kernel.Matrix) (loss float64) {
	for i := range outputs.Rows {
		for j, v := range outputs.Row(i) {
			d := v - r.y.Row(i)[j]
			gradient.Row(i)[j] = d
			loss += float64(d) * float64(d) / 2
		}
	}
	return loss
}

func noise(rng *rand.Rand, rows, cols int) kernel.Matrix {
	m := kernel.NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m
}

// busyWeights has no zero layer, so that every path carries a signal.
func busyWeights(shape Shape, rng *rand.Rand) []float32 {
	weights := shape.RandomWeights(1)
	for i := range weights {
		weights[i] += float32(0.1 * rng.NormFloat64())
	}
	return weights
}

func newTrainer(t testing.TB, shape Shape, state State, settings Settings) *Trainer {
	t.Helper()
	trainer, err := NewTrainer(shape, state, settings)
	if err != nil {
		t.Fatal(err)
	}
	return trainer
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var batch []Example
	for _, length := range []int{1, 4, 23} {
		batch = append(batch, regression{noise(rng, length, small.Inputs), noise(rng, length, small.Outputs)})
	}
	trainer := newTrainer(t, small, NewState(busyWeights(small, rng)), Settings{Dropout: 0.2})
	for n, p := range trainer.parameters {
		trainer.network.pack()
		trainer.sumGradients(batch)
		size := p.weights.Rows * p.weights.Cols
		weights, start := p.weights.Data[:size], slices.Clone(p.weights.Data[:size])

		// A random direction would be almost at right angles to the gradient,
		// and its slope lost in rounding; half of this one is the gradient.
		direction, gradient := noise(rng, 1, size).Data, p.gradient.Data[:size]
		random, steepest, want := norm(direction), norm(gradient), 0.0
		for i, g := range gradient {
			direction[i] = direction[i]/float32(random) + g/float32(steepest)
			want += float64(direction[i] * g)
		}
		lossAt := func(distance float32) float64 {
			for i := range weights {
				weights[i] = start[i] + distance*direction[i]
			}
			trainer.network.pack()
			loss, _ := trainer.sumGradients(batch)
			return loss
		}
		const h = 3e-4
		got := (lossAt(h) - lossAt(-h)) / (2 * h)
		copy(weights, start)
		if !(math.Abs(got-want) < 0.02*math.Abs(want)) {
			t.Errorf("parameter %d: the loss has slope %g, and the gradient says %g", n, got, want)
		}
	}
}

func TestOrthogonaliseKeepsSingularVectors(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	dense := func(m kernel.Matrix) *mat.Dense {
		d := mat.NewDense(m.Rows, m.Cols, nil)
		d.Apply(func(i, j int, _ float64) float64 { return float64(m.Row(i)[j]) }, d)
		return d
	}
	for _, x := range []kernel.Matrix{noise(rng, 16, 48), noise(rng, 48, 16)} {
		var svd mat.SVD
		svd.Factorize(dense(x), mat.SVDThin)
		var u, v, values mat.Dense
		svd.UTo(&u)
		svd.VTo(&v)
		new(orthogonaliser).orthogonalise(x)
		values.Product(u.T(), dense(x), &v)
		for i := range 16 {
			for j, got := range values.RawRowView(i) {
				if (i == j && math.Abs(got-0.95) > 0.3) || (i != j && math.Abs(got) > 1e-3) {
					t.Fatalf("%d×%d: element (%d, %d) of UᵀXV is %g", x.Rows, x.Cols, i, j, got)
				}
			}
		}
	}
}

// recall asks every position for the first feature of the first position,
// which most of them can reach only through a recurrent block.
func recall(step int) []Example {
	rng := rand.New(rand.NewPCG(5, uint64(step)))
	batch := make([]Example, 6)
	for n := range batch {
		r := regression{kernel.NewMatrix(60+n, small.Inputs), kernel.NewMatrix(60+n, small.Outputs)}
		sign := float32(2*rng.IntN(2) - 1)
		r.x.Data[0] = sign
		for i := range r.y.Rows {
			r.y.Row(i)[0] = sign
		}
		batch[n] = r
	}
	return batch
}

func train(t *testing.T, trainer *Trainer, from, to int) (loss float64) {
	t.Helper()
	for step := from; step < to; step++ {
		var err error
		if loss, err = trainer.Step(recall(step)); err != nil {
			t.Fatal(err)
		}
	}
	return loss
}

func TestLearnsBeyondTheFiltersReach(t *testing.T) {
	trainer := newTrainer(t, small, NewState(small.RandomWeights(1)), Settings{Steps: 150, Rate: 0.02})
	// Filters alone reach 19 positions, and would leave a loss of 0.35.
	if loss := train(t, trainer, 0, 150); loss > 0.02 {
		t.Errorf("loss is %g after training", loss)
	}
}

func TestThreadsAndRestartsChangeNothing(t *testing.T) {
	settings := Settings{Steps: 6, Rate: 0.01, WeightDecay: 0.1, Dropout: 0.1, Seed: 7, Threads: 1}
	whole := newTrainer(t, small, NewState(small.RandomWeights(1)), settings)
	train(t, whole, 0, 6)

	settings.Threads = 3
	first := newTrainer(t, small, NewState(small.RandomWeights(1)), settings)
	train(t, first, 0, 2)
	second := newTrainer(t, small, first.State(), settings)
	train(t, second, 2, 6)
	if !slices.Equal(whole.State().Weights, second.State().Weights) {
		t.Error("the weights differ")
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	trainer := newTrainer(t, small, NewState(small.RandomWeights(1)), Settings{Steps: 1, Rate: 0.01})
	example := regression{kernel.NewMatrix(3, small.Inputs), kernel.NewMatrix(3, small.Outputs)}
	example.y.Data[0] = float32(math.Inf(1))
	if _, err := trainer.Step([]Example{example}); err == nil {
		t.Error("no error")
	}
}

func TestRunIgnoresNewInputsAndOldWork(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 9))
	narrow, err := New(small, busyWeights(small, rng))
	if err != nil {
		t.Fatal(err)
	}
	wide, err := narrow.WithInputs(7)
	if err != nil {
		t.Fatal(err)
	}
	input := regression{x: noise(rng, 11, 7)}
	want := narrow.Run(new(Workspace), 11, input.fill)

	var used Workspace
	wide.Run(&used, 40, regression{x: noise(rng, 40, 7)}.fill)
	got := wide.Run(&used, 11, input.fill)
	for i := range want.Rows {
		if !slices.Equal(got.Row(i), want.Row(i)) {
			t.Fatalf("row %d is %v, want %v", i, got.Row(i), want.Row(i))
		}
	}
}

func TestNewRefusesBadNetworks(t *testing.T) {
	evenWindow, notANumber := small, small.RandomWeights(1)
	evenWindow.Window = 4
	notANumber[5] = float32(math.NaN())
	for name, c := range map[string]struct {
		shape   Shape
		weights []float32
	}{
		"even window":     {evenWindow, make([]float32, evenWindow.Size())},
		"too few weights": {small, make([]float32, small.Size()-1)},
		"NaN":             {small, notANumber},
	} {
		if _, err := New(c.shape, c.weights); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
