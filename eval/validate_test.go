package eval

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pleat/eval/evaltest"
	"pleat/sequence/gor"
	"pleat/sequence/protein"
)

func mustRun[S, X, Y any](t *testing.T, v Validation[S, X, Y], samples []S, s Split) []Outcome[Y] {
	t.Helper()
	outcomes, err := v.Run(t.Context(), samples, mustSplit(t, s, len(samples)))
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

// spy answers whether it was trained on the item, and with what seed.
type sighting struct {
	seen bool
	seed uint64
}

var spy = Validation[int, int, sighting]{
	Input: func(item int) int { return item },
	Fit: func(_ context.Context, train []int, seed uint64) (func(int) (sighting, error), error) {
		return func(item int) (sighting, error) { return sighting{slices.Contains(train, item), seed}, nil }, nil
	},
}

func TestNoModelSeesItsTestItems(t *testing.T) {
	for protocol, tested := range map[Protocol]int{Jackknife: 50, NFold(7): 50, HoldOut: 10, Resubstitution: 50} {
		outcomes := mustRun(t, spy, allOf(50), Split{Protocol: protocol})
		if len(outcomes) != tested {
			t.Errorf("%s tested %d items, want %d", protocol, len(outcomes), tested)
		}
		for _, o := range outcomes {
			if o.Answer.seen != (protocol == Resubstitution) {
				t.Errorf("%s: item %d seen in training: %t", protocol, o.Item, o.Answer.seen)
			}
		}
	}
}

func TestResultIsTheSameOnAnyThreads(t *testing.T) {
	serial, parallel, split := spy, spy, Split{Protocol: NFold(4)}
	var progress []int
	serial.Threads, parallel.Threads = 1, 9
	parallel.Progress = func(done, total int) { progress = append(progress, done, total) }
	want := mustRun(t, serial, allOf(40), split)
	if got := mustRun(t, parallel, allOf(40), split); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !slices.Equal(progress, []int{1, 4, 2, 4, 3, 4, 4, 4}) {
		t.Errorf("progress was %v", progress)
	}
	seeds := map[uint64]bool{}
	for item, o := range want {
		if seeds[o.Answer.seed] = true; o.Item != item {
			t.Errorf("outcome %d is of item %d", item, o.Item)
		}
	}
	if len(seeds) != 4 {
		t.Errorf("4 folds had %d seeds", len(seeds))
	}
}

func TestFailures(t *testing.T) {
	failure, folds := errors.New("no solution"), mustSplit(t, Split{Protocol: Jackknife}, 20)
	v := Validation[int, int, int]{Input: spy.Input, Threads: 4}
	v.Fit = func(context.Context, []int, uint64) (func(int) (int, error), error) {
		return func(item int) (int, error) { return 0, map[int]error{3: failure}[item] }, nil
	}
	if outcomes, err := v.Run(t.Context(), allOf(20), folds); err != nil || !errors.Is(outcomes[3].Err, failure) || outcomes[4].Err != nil {
		t.Errorf("a failed prediction: got %v, %v", outcomes, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := v.Run(cancelled, allOf(20), folds); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
	v.Fit = func(context.Context, []int, uint64) (func(int) (int, error), error) { return nil, failure }
	if _, err := v.Run(t.Context(), allOf(20), folds); err == nil || err.Error() != "fold 1: no solution" {
		t.Errorf("a failed fit: got %v", err)
	}
}

func crossValidatedQ3(t *testing.T, chains []protein.Chain, s Split) float64 {
	t.Helper()
	v := Validation[protein.Chain, protein.Sequence, protein.States]{
		Input: func(c protein.Chain) protein.Sequence { return c.Sequence },
		Fit: func(ctx context.Context, train []protein.Chain, _ uint64) (func(protein.Sequence) (protein.States, error), error) {
			model, err := gor.Options{Version: 3, Plain: true}.Fit(ctx, train)
			return func(seq protein.Sequence) (protein.States, error) {
				prediction, err := model.Predict(seq, protein.Three)
				return prediction.States, err
			}, err
		},
	}
	var pairs []Pair
	for _, o := range mustRun(t, v, chains, s) {
		pairs = append(pairs, Pair{chains[o.Item].ID, chains[o.Item].States, o.Answer})
	}
	return mustScore(t, Scoring{}, pairs...).Three.Pooled[Q].Value()
}

// GOR III has enough parameters to memorise these chains, so any leak would show.
func TestShuffledLabelsScoreAtChance(t *testing.T) {
	chains, rng := evaltest.Simulate(1, 60), rand.New(rand.NewPCG(1, 1))
	if q3 := crossValidatedQ3(t, chains, Split{Protocol: NFold(5)}); q3 < 0.7 {
		t.Errorf("with the true labels Q3 is %.3f", q3)
	}
	for i := range chains {
		states := make([]byte, len(chains[i].States))
		for j := range states {
			states[j] = protein.Three[j%3]
		}
		rng.Shuffle(len(states), func(a, b int) { states[a], states[b] = states[b], states[a] })
		chains[i].States = protein.States(states)
	}
	twins, families := slices.Concat(chains, chains), slices.Concat(allOf(60), allOf(60))
	near(t, "Q3 in 5 folds", crossValidatedQ3(t, chains, Split{Protocol: NFold(5)}), 1.0/3, 0.02)
	near(t, "Q3 with twins kept together", crossValidatedQ3(t, twins, Split{Protocol: NFold(5), Groups: families}), 1.0/3, 0.02)
	if q3 := crossValidatedQ3(t, twins, Split{Protocol: NFold(5)}); q3 < 0.5 {
		t.Errorf("with twins parted Q3 is %.3f; the leak should show", q3)
	}
}
