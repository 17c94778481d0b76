// Package jury combines any predictors into one, as the last stage of PHD
// does (Rost and Sander, 1993). A jury gains most from members of like skill
// that err differently; give a much better member a greater weight.
package jury

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"pleat/sequence"
	"pleat/sequence/protein"
)

// Rule says how the members' answers are combined. The zero value takes the
// mean of their probabilities, and smooths three states.
type Rule struct {
	// Vote counts each member's state, and uses probabilities only to break
	// ties. The jury's probabilities are then shares of the vote, and are not calibrated.
	Vote bool `json:"vote"`
	// Weights, unless nil, has a positive weight for each member.
	Weights []float64 `json:"weights"`
}

// Fitter trains one member. It may ignore chains, and return a frozen model.
type Fitter func(ctx context.Context, chains []protein.Chain) (sequence.Predictor, error)

// Options configures training.
type Options struct {
	Members []Fitter
	Rule
}

// Fit trains every member on chains.
func (o Options) Fit(ctx context.Context, chains []protein.Chain) (*Model, error) {
	if err := o.check(len(o.Members)); err != nil {
		return nil, err
	}
	members := make([]sequence.Predictor, len(o.Members))
	for i, fit := range o.Members {
		var err error
		if members[i], err = fit(ctx, chains); err != nil {
			return nil, memberError(i, err)
		}
	}
	return New(o.Rule, members...)
}

// Model is a jury of fitted members.
type Model struct {
	rule    Rule
	members []sequence.Predictor
}

// New returns a jury of models that are already fitted.
func New(rule Rule, members ...sequence.Predictor) (*Model, error) {
	if err := rule.check(len(members)); err != nil {
		return nil, err
	}
	if rule.Weights = slices.Clone(rule.Weights); rule.Weights == nil {
		rule.Weights = slices.Repeat([]float64{1}, len(members))
	}
	return &Model{rule, slices.Clone(members)}, nil
}

func (r Rule) check(members int) error {
	switch {
	case members == 0:
		return errors.New("a jury needs at least one member")
	case r.Weights != nil && len(r.Weights) != members:
		return fmt.Errorf("the jury has %d members and %d weights; give one weight for each", members, len(r.Weights))
	case slices.ContainsFunc(r.Weights, func(w float64) bool { return !(w > 0 && w < math.MaxFloat32) }):
		return fmt.Errorf("the jury's weights are %v; each must be a positive number", r.Weights)
	}
	return nil
}

// Predict implements sequence.Predictor. Members that have only three states
// take no part in a prediction of eight.
func (m *Model) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	const tieBreak = 1e-3 // the part of a vote that follows the member's probabilities
	sums, total := make([]float64, len(seq.Residues)*len(alphabet)), 0.0
	for i, member := range m.members {
		p, err := member.Predict(seq, alphabet)
		if errors.Is(err, sequence.ErrThreeStatesOnly) {
			continue
		} else if err != nil {
			return sequence.Prediction{}, memberError(i, err)
		}
		weight := m.rule.Weights[i]
		total += weight
		if m.rule.Vote {
			for residue := range len(p.States) {
				sums[residue*len(alphabet)+alphabet.Index(p.States[residue])] += weight * (1 - tieBreak)
			}
			weight *= tieBreak
		}
		for k, probability := range p.Probabilities {
			sums[k] += weight * float64(probability)
		}
	}
	if total == 0 {
		return sequence.Prediction{}, sequence.ErrThreeStatesOnly
	}
	probabilities := make([]float32, len(sums))
	for k, sum := range sums {
		probabilities[k] = float32(sum / total)
	}
	if alphabet == protein.Three && !m.rule.Vote {
		return sequence.Smoothed(probabilities), nil
	}
	return sequence.FromProbabilities(alphabet, probabilities), nil
}

func memberError(i int, err error) error { return fmt.Errorf("jury member %d: %w", i+1, err) }
