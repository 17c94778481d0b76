package analysis

import (
	"context"
	"fmt"
	"slices"
	"time"

	"pleat/eval"
)

// Fitting says where a benchmarked method's model came from.
type Fitting string

// The kinds of fitting.
const (
	Refitted Fitting = "refitted" // in each fold
	Frozen   Fitting = "frozen"   // embedded or from a file; it may have seen the test items
	Outside  Fitting = "outside"  // predictions from a file
)

// Figure is a metric with its 95% bootstrap interval over proteins.
type Figure struct {
	Metric string
	eval.Estimate
}

// Scored is one method's result in a benchmark, or the difference of two.
type Scored struct {
	Method  string
	Fitting Fitting // empty for a difference
	// Overlap counts the test items that a frozen model was trained on, or whose
	// relatives it was. It is -1 if that is not known. Note says what was counted.
	Overlap int
	Note    string
	// Failed counts the items without an answer, which no figure includes.
	Failed  int
	Figures []Figure

	// Points holds each item's observed and predicted helix and sheet.
	Points      [][2][2]float64
	Confusion   eval.Confusion    // of a sequence method, else nil
	Calibration *eval.Calibration // of a method that gives probabilities, else nil

	statistics []statistic
	answered   []bool // nil if every item was
}

// statistic is a metric as a function of the scored items.
type statistic struct {
	name string
	of   eval.Statistic
	// headline marks those for which methods' differences are given.
	headline bool
}

// BenchResult is the outcome of a benchmark.
type BenchResult struct {
	Task string
	Design
	Classes string // of Confusion
	Methods []Scored
	// Differences are those of each later method less the first, on the same items.
	Differences []Scored
}

// patience is how long refitting may take before it must be asked for.
const patience = 10 * time.Minute

// TooLongError reports a benchmark that would refit for longer than was asked.
type TooLongError struct {
	Method   string
	Estimate time.Duration
}

func (e TooLongError) Error() string {
	return fmt.Sprintf("refitting %s in every fold would take %s; pass --refit to go ahead, or use fewer folds", e.Method, about(e.Estimate))
}

func about(d time.Duration) string {
	switch {
	case d > 2*time.Hour:
		return fmt.Sprintf("about %.0f hours", d.Hours())
	case d > 2*time.Minute:
		return fmt.Sprintf("about %.0f minutes", d.Minutes())
	}
	return "a minute or two"
}

// crossValidate returns an outcome for each scored item of the plan.
func crossValidate[S, X, Y any](ctx context.Context, b Bench, p plan[S], name string, v eval.Validation[S, X, Y]) ([]eval.Outcome[Y], error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	began := time.Now()
	v.Seed, v.Threads = b.Settings.Seed, b.Settings.Threads
	v.Progress = func(done, total int) {
		if b.Progress != nil {
			b.Progress(name, done, total)
		}
		// Judge the pace once every thread has finished a fold, and it is more than noise.
		spent := time.Since(began)
		if estimate := spent / time.Duration(done) * time.Duration(total); !b.Refit && done >= v.Threads && spent > 2*time.Second && estimate-spent > patience {
			stop(TooLongError{name, estimate})
		}
	}
	outcomes, err := v.Run(ctx, p.samples, p.folds)
	if cause := context.Cause(ctx); err != nil && cause != nil {
		return nil, cause
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return slices.DeleteFunc(outcomes, func(o eval.Outcome[Y]) bool { return o.Item >= len(p.Members) }), nil
}

// fitter returns how a method gets its model in each fold. A jury's members are
// each treated as they would be alone; own, if named, stands in for its method.
func fitter[S, M any](b Bench, table Methods[S, M], method Method[S, M], own Named[M]) (fit func(context.Context, []S, uint64) (M, error), frozen []Method[S, M], err error) {
	members, err := table.Members(method, b.Settings)
	if err != nil {
		return nil, nil, err
	}
	fixed := map[string]M{}
	for _, m := range members {
		switch {
		case m.Name == own.Name:
			fixed[m.Name] = own.Model
		case m.Shipped != nil && (b.Frozen || m.Cost != nil && !b.Refit):
			if fixed[m.Name], err = m.Shipped(); err != nil {
				return nil, nil, err
			}
		default:
			continue
		}
		frozen = append(frozen, m)
	}
	return func(ctx context.Context, train []S, seed uint64) (M, error) {
		settings := b.Settings
		settings.Seed = seed
		return table.Assemble(method, settings, func(m Method[S, M]) (M, error) {
			if model, ok := fixed[m.Name]; ok {
				return model, nil
			}
			return m.Fit(ctx, train, settings)
		})
	}, frozen, nil
}

// summarise fills in each method's figures, and the differences between methods.
func (r *BenchResult) summarise(ctx context.Context, b Bench, groups []int) error {
	type job struct {
		into   *Scored
		metric string
		of     eval.Statistic
	}
	var jobs []job
	first := r.Methods[0]
	r.Differences = make([]Scored, len(r.Methods)-1)
	for i := range r.Methods {
		m := &r.Methods[i]
		for _, s := range m.statistics {
			jobs = append(jobs, job{m, s.name, among(s.of, m.answered)})
			if k := slices.IndexFunc(first.statistics, func(f statistic) bool { return f.name == s.name }); i > 0 && k >= 0 && s.headline {
				r.Differences[i-1].Method, r.Differences[i-1].Overlap = m.Method+" - "+first.Method, -1
				jobs = append(jobs, job{&r.Differences[i-1], s.name, among(among(s.of.Minus(first.statistics[k].of), m.answered), first.answered)})
			}
		}
	}
	bootstrap, done := eval.Bootstrap{Groups: groups, Seed: b.Settings.Seed}, 0
	return InOrder(ctx, b.Settings.Threads, Each(jobs), func(j job) eval.Estimate { return bootstrap.Estimate(r.Tested, j.of) }, func(e eval.Estimate) error {
		j := jobs[done]
		j.into.Figures = append(j.into.Figures, Figure{j.metric, e})
		done++
		return nil
	})
}

// among restricts a statistic to the items that were answered.
func among(s eval.Statistic, answered []bool) eval.Statistic {
	if answered == nil {
		return s
	}
	return func(items []int) float64 {
		return s(slices.DeleteFunc(slices.Clone(items), func(item int) bool { return !answered[item] }))
	}
}
