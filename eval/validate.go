package eval

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Validation cross-validates any method that learns from labelled samples S
// to give an answer Y for an input X.
type Validation[S, X, Y any] struct {
	// Fit trains a model, with a seed that is the fold's own. To score a
	// frozen model, return it whatever train is. Both Fit and the function
	// that it returns are called concurrently.
	Fit func(ctx context.Context, train []S, seed uint64) (predict func(X) (Y, error), err error)
	// Input strips a sample of its label. It is all that predict is shown.
	Input func(S) X

	Seed uint64
	// Threads does not affect the result. Zero means all processors.
	Threads int
	// Progress, unless nil, is called after each fold, never concurrently.
	Progress func(done, total int)
}

// Outcome is the answer for one test item.
type Outcome[Y any] struct {
	Item, Fold int // both counted from 0
	Answer     Y
	// Err is the model's failure on this item. Report how many there were:
	// dropping them in silence flatters a method.
	Err error
}

// Run returns an outcome for each test item of folds, in the order of samples.
// If Fit fails, the error is that of the first fold in which it did.
func (v Validation[S, X, Y]) Run(ctx context.Context, samples []S, folds []Fold) ([]Outcome[Y], error) {
	for _, fold := range folds {
		if fold.items != len(samples) {
			return nil, fmt.Errorf("the folds are of %d items, and there are %d", fold.items, len(samples))
		}
	}
	threads := cmp.Or(max(v.Threads, 0), runtime.GOMAXPROCS(0))
	outcomes, failures := make([][]Outcome[Y], len(folds)), make([]error, len(folds))
	var progress sync.Mutex
	done := 0
	inParallel(ctx, len(folds), threads, func(f int) bool {
		if outcomes[f], failures[f] = v.runFold(ctx, samples, folds[f], f, max(1, threads/len(folds))); failures[f] != nil {
			return false
		}
		progress.Lock()
		defer progress.Unlock()
		if done++; v.Progress != nil {
			v.Progress(done, len(folds))
		}
		return true
	})
	if err := cmp.Or(ctx.Err(), cmp.Or(failures...)); err != nil {
		return nil, err
	}
	all := slices.Concat(outcomes...)
	slices.SortStableFunc(all, func(a, b Outcome[Y]) int { return a.Item - b.Item })
	return all, nil
}

func (v Validation[S, X, Y]) runFold(ctx context.Context, samples []S, fold Fold, number, threads int) ([]Outcome[Y], error) {
	seed := rand.NewPCG(v.Seed, uint64(number)).Uint64()
	predict, err := v.Fit(ctx, pick(samples, fold.Train()), seed)
	if err != nil {
		return nil, fmt.Errorf("fold %d: %w", number+1, err)
	}
	outcomes := make([]Outcome[Y], len(fold.Test))
	inParallel(ctx, len(outcomes), threads, func(i int) bool {
		answer, err := predict(v.Input(samples[fold.Test[i]]))
		outcomes[i] = Outcome[Y]{fold.Test[i], number, answer, err}
		return true
	})
	return outcomes, nil
}

// inParallel starts jobs in order until one returns false or ctx is done, and
// waits for those that it started.
func inParallel(ctx context.Context, jobs, threads int, do func(job int) (proceed bool)) {
	var workers sync.WaitGroup
	var next atomic.Int64
	for range min(threads, jobs) {
		workers.Go(func() {
			for ctx.Err() == nil {
				if job := int(next.Add(1)) - 1; job >= jobs || !do(job) {
					next.Store(int64(jobs))
					return
				}
			}
		})
	}
	workers.Wait()
}
