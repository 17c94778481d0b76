package hmm

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"pleat/sequence/protein"
)

// Example is a sequence to train on.
type Example struct {
	ID       string
	Residues protein.Residues
	// Labels is empty, or has one character for each residue, as Allow reads them.
	Labels string
	// Allowed, if set, is used in place of Labels and Training.Slack.
	Allowed []LabelSet
}

// Training configures Baum-Welch. Start from DefaultTraining: a field that is 0 means 0.
type Training struct {
	// Iterations is the most rounds that are run.
	Iterations int
	// Tolerance ends training once a round gains less log-likelihood per residue.
	Tolerance float64
	// Pseudocount is added to the count of each emission and arc, unless its probability is 0.
	Pseudocount float64
	// Slack is how many residues each boundary between labels may move.
	Slack int
	// Noise multiplies each starting probability by a random factor of about
	// exp(±Noise). Without it, states that look alike stay alike.
	Noise float64
	Seed  uint64
	// Threads does not change the result. 0 means 1.
	Threads int `json:"-"`
	// Progress, if set, is called after each round, counted from 1.
	Progress func(round int, logLikelihood float64) `json:"-"`
}

// DefaultTraining returns settings that suit most designs.
func DefaultTraining() Training {
	return Training{Iterations: 20, Tolerance: 1e-5, Pseudocount: 1, Seed: 1}
}

// Fitted is the outcome of training.
type Fitted struct {
	Model *Model
	// LogLikelihoods has that of the explained examples at the start of each round.
	LogLikelihoods []float64
	Residues       int // in the explained examples
	// Unexplained lists the examples that were left out because no path fits them.
	Unexplained []Unexplained
}

// Unexplained is an example that no path fits.
type Unexplained struct {
	ID  string
	Err *NoPathError
}

func (t Training) check() error {
	inRange := func(v, most float64) bool { return v >= 0 && v <= most }
	switch {
	case t.Iterations < 1:
		return fmt.Errorf("iterations is %d; want 1 or more", t.Iterations)
	case t.Slack < 0 || t.Slack > 100:
		return fmt.Errorf("slack is %d; want 0 to 100", t.Slack)
	case !inRange(t.Pseudocount, 1e9):
		return fmt.Errorf("pseudocount is %g; want 0 to 1e9", t.Pseudocount)
	case !inRange(t.Tolerance, 1):
		return fmt.Errorf("tolerance is %g; want 0 to 1", t.Tolerance)
	case !inRange(t.Noise, 10):
		return fmt.Errorf("noise is %g; want 0 to 10", t.Noise)
	}
	return nil
}

// Fit runs Baum-Welch from start on examples that are labelled, partly labelled
// or unlabelled. It fails if no example can be explained.
func (t Training) Fit(ctx context.Context, start *Model, examples []Example) (Fitted, error) {
	if err := t.check(); err != nil {
		return Fitted{}, err
	}
	if len(examples) == 0 {
		return Fitted{}, errors.New("there is no sequence to train on")
	}
	examples = slices.Clone(examples)
	for i, e := range examples {
		if e.Allowed == nil && e.Labels != "" {
			examples[i].Allowed = Allow(e.Labels, t.Slack)
		}
	}
	fitted := Fitted{Model: start.shaken(t.Noise, t.Seed)}
	for round := 1; round <= t.Iterations; round++ {
		sum, err := fitted.Model.tallyAll(ctx, examples, t.Threads)
		if err != nil {
			return Fitted{}, err
		}
		fitted.Unexplained = append(fitted.Unexplained, sum.unexplained...)
		if examples = sum.explained; len(examples) == 0 {
			first := fitted.Unexplained[0]
			return Fitted{}, fmt.Errorf("the model explains none of the %d sequences; in the first, %s, %w", len(fitted.Unexplained), first.ID, first.Err)
		}
		fitted.Model, fitted.Residues = fitted.Model.Reestimate(sum.counts, t.Pseudocount), sum.residues
		fitted.LogLikelihoods = append(fitted.LogLikelihoods, sum.logLikelihood)
		if t.Progress != nil {
			t.Progress(round, sum.logLikelihood)
		}
		if round > 1 && math.Abs(sum.logLikelihood-fitted.LogLikelihoods[round-2]) < t.Tolerance*float64(sum.residues) {
			break
		}
	}
	return fitted, nil
}

// Reestimate is Baum-Welch's second step: it returns the model whose
// probabilities are in proportion to counts plus pseudocount. A probability of 0
// stays 0, and a row or group without any count stays as it is.
func (m *Model) Reestimate(counts Parameters, pseudocount float64) *Model {
	p := m.Parameters()
	counted := m.distributions(counts)
	for k, probabilities := range m.distributions(p) {
		const none = 1e-50 // well above what the floor of forward-backward adds
		if floats.Sum(counted[k]) < none {
			continue
		}
		for j, count := range counted[k] {
			if count < none {
				count = 0
			}
			if probabilities[j] > 0 {
				probabilities[j] = count + pseudocount
			}
		}
		normalise(probabilities)
	}
	return newModel(m.graph, p)
}

func (m *Model) shaken(noise float64, seed uint64) *Model {
	if noise == 0 {
		return m
	}
	random, p := rand.New(rand.NewPCG(seed, 0)), m.Parameters()
	for _, probabilities := range m.distributions(p) {
		for k := range probabilities {
			probabilities[k] *= math.Exp(noise * random.NormFloat64())
		}
		normalise(probabilities)
	}
	return newModel(m.graph, p)
}

// tally sums forward-backward over examples.
type tally struct {
	counts        Parameters
	logLikelihood float64
	residues      int
	explained     []Example
	unexplained   []Unexplained
}

func (m *Model) tallyAll(ctx context.Context, examples []Example, threads int) (tally, error) {
	const shares = 32 // fixed, so that the sums do not depend on the threads
	batches := slices.Collect(slices.Chunk(examples, (len(examples)+shares-1)/shares))
	parts, errs := make([]tally, len(batches)), make([]error, len(batches))
	var group errgroup.Group
	group.SetLimit(max(threads, 1))
	for k, batch := range batches {
		group.Go(func() error {
			parts[k], errs[k] = m.tally(ctx, batch)
			return nil
		})
	}
	_ = group.Wait() // errs keeps the errors in input order
	sum := tally{counts: m.NewCounts()}
	for k, part := range parts {
		if errs[k] != nil {
			return tally{}, errs[k]
		}
		floats.Add(sum.counts.Arcs, part.counts.Arcs)
		floats.Add(sum.counts.Emissions, part.counts.Emissions)
		sum.logLikelihood += part.logLikelihood
		sum.residues += part.residues
		sum.explained = append(sum.explained, part.explained...)
		sum.unexplained = append(sum.unexplained, part.unexplained...)
	}
	return sum, nil
}

func (m *Model) tally(ctx context.Context, examples []Example) (tally, error) {
	sum := tally{counts: m.NewCounts()}
	for _, e := range examples {
		if err := ctx.Err(); err != nil {
			return tally{}, err
		}
		logLikelihood, err := m.Expect(Evidence{Residues: e.Residues, Allowed: e.Allowed}, 1, Expectations{Counts: sum.counts})
		if noPath, ok := errors.AsType[*NoPathError](err); ok {
			sum.unexplained = append(sum.unexplained, Unexplained{e.ID, noPath})
			continue
		}
		if err != nil {
			return tally{}, fmt.Errorf("%s: %w", e.ID, err)
		}
		sum.logLikelihood += logLikelihood
		sum.residues += len(e.Residues)
		sum.explained = append(sum.explained, e)
	}
	return sum, nil
}
