package hmm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// discriminate raises P(labels | sequence) (Krogh 1997). It runs Adam (Kingma
// and Ba 2015) on the logarithms of the probabilities, with a rate that falls to 0.
func (t Training) discriminate(ctx context.Context, fitted *Fitted, examples []Example) error {
	const batchSize = 8
	if t.Discriminative == 0 {
		return nil
	}
	if examples = slices.DeleteFunc(examples, func(e Example) bool { return e.Allowed == nil }); len(examples) == 0 {
		return errors.New("discriminative training needs labelled sequences; give labels, or set discriminative to 0")
	}
	residues := 0
	for _, e := range examples {
		residues += len(e.Residues)
	}
	random := rand.New(rand.NewPCG(t.Seed, 1))
	optimiser := adam{mean: fitted.Model.NewCounts(), square: fitted.Model.NewCounts()}
	steps := float64(t.Discriminative) * math.Ceil(float64(len(examples))/batchSize)
	for pass := range t.Discriminative {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		conditional := 0.0
		for batch := range slices.Chunk(examples, batchSize) {
			gradient, logProbability, err := fitted.Model.contrast(ctx, batch, t.Threads)
			if err != nil {
				return err
			}
			conditional += logProbability
			fitted.Model = optimiser.step(fitted.Model, gradient, t.Rate*(1-optimiser.steps/steps))
		}
		fitted.Conditional = append(fitted.Conditional, conditional/float64(residues))
		t.report(t.Iterations + pass + 1)
	}
	return nil
}

// contrast returns the expected counts with the labels less those without, and log P(labels | sequences).
func (m *Model) contrast(ctx context.Context, examples []Example, threads int) (Parameters, float64, error) {
	labelled, err := m.tallyAll(ctx, examples, threads)
	if err != nil || len(labelled.explained) == 0 {
		return labelled.counts, 0, err
	}
	for k := range labelled.explained {
		labelled.explained[k].Allowed = nil
	}
	free, err := m.tallyAll(ctx, labelled.explained, threads)
	if err != nil {
		return Parameters{}, 0, err
	}
	floats.Sub(labelled.counts.Arcs, free.counts.Arcs)
	floats.Sub(labelled.counts.Emissions, free.counts.Emissions)
	return labelled.counts, labelled.logLikelihood - free.logLikelihood, nil
}

type adam struct {
	mean, square Parameters
	steps        float64
}

func (a *adam) step(m *Model, counts Parameters, rate float64) *Model {
	const (
		meanDecay, squareDecay = 0.9, 0.99
		// A parameter that a batch uses less than this moves less, which keeps rare arcs from overfitting.
		leastCount = 0.1
	)
	a.steps++
	meanShare, squareShare := 1-math.Pow(meanDecay, a.steps), 1-math.Pow(squareDecay, a.steps)
	p := m.Parameters()
	counted, means, squares := m.distributions(counts), m.distributions(a.mean), m.distributions(a.square)
	for k, probabilities := range m.distributions(p) {
		total, mean, square := floats.Sum(counted[k]), means[k], squares[k]
		for j, count := range counted[k] {
			gradient := count - probabilities[j]*total // through the normalisation
			mean[j] = meanDecay*mean[j] + (1-meanDecay)*gradient
			square[j] = squareDecay*square[j] + (1-squareDecay)*gradient*gradient
			probabilities[j] *= math.Exp(rate * mean[j] / meanShare / (math.Sqrt(square[j]/squareShare) + leastCount))
		}
		normalise(probabilities)
	}
	return newModel(m.graph, p)
}
