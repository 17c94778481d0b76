package class

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pleat/sequence/protein"
	"pleat/vsm/logistic"
)

// penalty is the ridge of the Logistic rule, chosen on folds of ASTRAL domains
// that have no relative in 25PDB.
const penalty = 100

// Model is immutable and safe for concurrent use.
type Model struct {
	options    Options
	regression *logistic.Model // of the Logistic rule
	clouds     [Count]*cloud   // of the others; nil for a class with no members
}

var errOneClass = errors.New("the training domains are not of two or more classes")

// Fit learns the classes of domains.
func (o Options) Fit(ctx context.Context, domains []Domain) (*Model, error) {
	examples, err := o.Describe(ctx, domains)
	if err != nil {
		return nil, err
	}
	return o.FitExamples(ctx, examples)
}

// FitExamples learns from what the same options' Describe returned.
func (o Options) FitExamples(ctx context.Context, examples []Example) (*Model, error) {
	if !slices.ContainsFunc(examples, func(e Example) bool { return e.Class != examples[0].Class }) {
		return nil, errOneClass
	}
	if o.Rule != Logistic {
		return o.Summarise(examples).Without(nil)
	}
	rows, labels := make([][]float64, len(examples)), make([]int, len(examples))
	for i, e := range examples {
		rows[i], labels[i] = e.Vector, int(e.Class)
	}
	regression, err := logistic.Options{Classes: Count, Penalty: penalty}.Fit(ctx, rows, labels)
	if err != nil {
		return nil, err
	}
	return &Model{options: o, regression: regression}, nil
}

// Options returns what the model was fitted with.
func (m *Model) Options() Options { return m.options }

// Predict classes a sequence.
func (m *Model) Predict(seq protein.Sequence) (Prediction, error) {
	vector, err := m.options.describe(seq)
	if err != nil {
		return Prediction{}, err
	}
	return m.Classify(vector), nil
}

// Classify classes the vector of an Example.
func (m *Model) Classify(vector []float64) Prediction {
	if m.regression != nil {
		p := m.regression.Predict(vector)
		return Prediction{Class: Class(floats.MaxIdx(p)), Probabilities: p}
	}
	distances := make([]float64, Count)
	for c, cloud := range m.clouds {
		if distances[c] = math.Inf(1); cloud != nil {
			distances[c] = cloud.distance(vector, m.options.Rule)
		}
	}
	return Prediction{Class: Class(floats.MinIdx(distances)), Distances: distances}
}
