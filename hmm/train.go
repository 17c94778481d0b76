package hmm

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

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
	// Subset, if not 0, is how many examples the rounds before the last use.
	// A large set then costs little more than one pass.
	Subset int
	// Pseudocount is added to the count of each emission and arc, unless its probability is 0.
	Pseudocount float64
	// Slack is how many residues each boundary between labels may move.
	Slack int
	// Noise multiplies each starting probability by a random factor of about
	// exp(±Noise). Without it, states that look alike stay alike.
	Noise float64
	// Discriminative is how many passes follow Baum-Welch to raise
	// P(labels | sequence), and Rate is the size of their steps.
	Discriminative int
	Rate           float64
	Seed           uint64
	// Threads does not change the result. 0 means 1.
	Threads int `json:"-"`
	// Progress, if set, is called after each round and each discriminative pass.
	Progress func(done, most int) `json:"-"`
}

// DefaultTraining returns settings that suit most designs.
func DefaultTraining() Training {
	return Training{Iterations: 20, Tolerance: 1e-5, Pseudocount: 1, Rate: 0.02, Seed: 1}
}

// Fitted is the outcome of training.
type Fitted struct {
	Model *Model
	// LogLikelihoods has that of the explained examples, per residue, at the start of each round.
	LogLikelihoods []float64
	// Conditional has log P(labels | sequence), per residue, during each discriminative pass.
	Conditional []float64
	Residues    int // in the explained examples
	// Unexplained lists the examples that were left out because no path fits them.
	Unexplained []Unexplained
}

// Unexplained is an example that no path fits.
type Unexplained struct {
	ID  string
	Err *NoPathError
	// Reason is Err with the labels at that place, when they are known.
	Reason string
}

func (m *Model) unexplained(e Example, err *NoPathError) Unexplained {
	u := Unexplained{e.ID, err, err.Error()}
	// A run that is too short is found out only where the next one starts.
	var before protein.Segment
	for s := range protein.States(e.Labels).Segments() {
		switch {
		case SetOf(string(s.State)) != 0 && strings.IndexByte(m.labels, s.State) < 0:
			u.Reason = fmt.Sprintf("residue %d has the label %c, and the model has only %s", s.Start+1, s.State, m.labels)
			return u
		case s.Start <= err.Residue && (err.Residue < s.End || s.End == len(e.Labels)):
			u.Reason += fmt.Sprintf(", in a run of %d %c", s.Len(), s.State)
			if before.Len() > 0 {
				u.Reason += fmt.Sprintf(" that follows %d %c", before.Len(), before.State)
			}
		}
		before = s
	}
	return u
}

// Check reports a setting that is out of range.
func (t Training) Check() error {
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
	case t.Discriminative < 0 || t.Subset < 0:
		return fmt.Errorf("discriminative is %d and subset is %d; want 0 or more", t.Discriminative, t.Subset)
	case !inRange(t.Rate, 1):
		return fmt.Errorf("rate is %g; want 0 to 1", t.Rate)
	case !inRange(t.Noise, 10):
		return fmt.Errorf("noise is %g; want 0 to 10", t.Noise)
	}
	return nil
}

// Fit runs Baum-Welch from start on examples that are labelled, partly labelled
// or unlabelled. It fails if no example can be explained.
func (t Training) Fit(ctx context.Context, start *Model, examples []Example) (Fitted, error) {
	if err := t.Check(); err != nil {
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
	subset := examples
	if t.Subset > 0 && t.Subset < len(examples) {
		subset = make([]Example, t.Subset)
		for k := range subset {
			subset[k] = examples[k*len(examples)/t.Subset]
		}
	}
	for round, last := 1, false; !last; round++ {
		if last = round == t.Iterations || fitted.converged(t.Tolerance); last {
			subset = examples
		}
		sum, err := fitted.Model.tallyAll(ctx, subset, t.Threads)
		if err != nil {
			return Fitted{}, err
		}
		if subset = sum.explained; len(subset) == 0 {
			first := sum.unexplained[0]
			return Fitted{}, fmt.Errorf("the model explains none of the %d sequences; in the first, %s, %s", len(sum.unexplained), first.ID, first.Reason)
		}
		fitted.Model, fitted.Residues, fitted.Unexplained = fitted.Model.Reestimate(sum.counts, t.Pseudocount), sum.residues, sum.unexplained
		fitted.LogLikelihoods = append(fitted.LogLikelihoods, sum.logLikelihood/float64(sum.residues))
		t.report(round)
	}
	if err := t.discriminate(ctx, &fitted, subset); err != nil {
		return Fitted{}, err
	}
	return fitted, nil
}

func (t Training) report(done int) {
	if t.Progress != nil {
		t.Progress(done, t.Iterations+t.Discriminative)
	}
}

func (f Fitted) converged(tolerance float64) bool {
	n := len(f.LogLikelihoods)
	return n > 1 && math.Abs(f.LogLikelihoods[n-1]-f.LogLikelihoods[n-2]) < tolerance
}

// Reestimate is Baum-Welch's second step: it returns the model whose
// probabilities are in proportion to counts plus pseudocount. A probability of 0
// stays 0, and a row or group without any count stays as it is.
func (m *Model) Reestimate(counts Parameters, pseudocount float64) *Model {
	p := m.Parameters()
	counted := m.distributions(counts)
	for k, probabilities := range m.distributions(p) {
		const nothing = 1e-50 // well above what the floor of forward-backward adds
		if floats.Sum(counted[k]) < nothing {
			continue
		}
		for j, count := range counted[k] {
			if count < nothing {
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
			sum.unexplained = append(sum.unexplained, m.unexplained(e, noPath))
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
