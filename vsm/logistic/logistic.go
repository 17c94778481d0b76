// Package logistic is multinomial logistic regression on standardised inputs,
// with a ridge penalty.
package logistic

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"pleat/internal/modelfile"
)

// Options configures a fit.
type Options struct {
	Classes int
	// Penalty times half the squared weights is added to the summed log loss. It must be positive.
	Penalty float64
}

// Model is immutable and safe for concurrent use.
type Model struct {
	mean, scale []float64
	weights     []float64 // for each class, one for each input and then the bias
}

// farthest bounds a standardised input, so that one odd value cannot decide alone.
const farthest = 6

// Fit learns the labels, counted from 0, of rows that have the same length.
func (o Options) Fit(ctx context.Context, rows [][]float64, labels []int) (*Model, error) {
	if len(rows) == 0 {
		return nil, errors.New("there is nothing to learn from")
	}
	m := standardiser(rows)
	width := len(m.mean) + 1
	inputs := make([]float64, 0, len(rows)*width)
	for _, row := range rows {
		inputs = m.appendInputs(inputs, row)
	}
	objective := objective{Options: o, inputs: inputs, labels: labels, width: width}
	problem := optimize.Problem{
		Func:   func(w []float64) float64 { return objective.at(w).loss },
		Grad:   func(gradient, w []float64) { copy(gradient, objective.at(w).gradient) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}
	result, err := optimize.Minimize(problem, make([]float64, o.Classes*width), &optimize.Settings{GradientThreshold: 1e-4, MajorIterations: 500}, &optimize.LBFGS{})
	if err != nil {
		return nil, fmt.Errorf("logistic regression: %w", err)
	}
	m.weights = result.X
	return m, nil
}

func standardiser(rows [][]float64) *Model {
	m := &Model{mean: make([]float64, len(rows[0])), scale: make([]float64, len(rows[0]))}
	for _, row := range rows {
		floats.AddScaled(m.mean, 1/float64(len(rows)), row)
	}
	for _, row := range rows {
		for j, x := range row {
			m.scale[j] += (x - m.mean[j]) * (x - m.mean[j]) / float64(len(rows))
		}
	}
	for j, variance := range m.scale {
		if m.scale[j] = 0; variance > 1e-18 { // a constant input is ignored
			m.scale[j] = 1 / math.Sqrt(variance)
		}
	}
	return m
}

func (m *Model) appendInputs(dst, row []float64) []float64 {
	for j, x := range row {
		dst = append(dst, max(-farthest, min(farthest, (x-m.mean[j])*m.scale[j])))
	}
	return append(dst, 1)
}

// objective is the mean penalised log loss. It keeps its last evaluation, since
// the optimiser asks for the value and the gradient apart.
type objective struct {
	Options
	inputs []float64
	labels []int
	width  int

	weights, gradient []float64
	loss              float64
}

func (o *objective) at(weights []float64) *objective {
	if slices.Equal(weights, o.weights) {
		return o
	}
	o.weights, o.gradient = slices.Clone(weights), make([]float64, len(weights))
	for i, w := range weights {
		if i%o.width < o.width-1 { // biases are free
			o.gradient[i] = o.Penalty * w
		}
	}
	o.loss = floats.Dot(o.gradient, weights) / 2
	p := make([]float64, o.Classes)
	for i, label := range o.labels {
		x := o.inputs[i*o.width:][:o.width]
		softmax(p, weights, x)
		o.loss -= math.Log(max(p[label], 1e-300))
		p[label]--
		for class, residual := range p {
			floats.AddScaled(o.gradient[class*o.width:][:o.width], residual, x)
		}
	}
	o.loss /= float64(len(o.labels))
	floats.Scale(1/float64(len(o.labels)), o.gradient)
	return o
}

func softmax(p, weights, x []float64) {
	for class := range p {
		p[class] = floats.Dot(weights[class*len(x):][:len(x)], x)
	}
	highest := floats.Max(p)
	for class := range p {
		p[class] = math.Exp(p[class] - highest)
	}
	floats.Scale(1/floats.Sum(p), p)
}

// Predict returns the probability of each class.
func (m *Model) Predict(row []float64) []float64 {
	x := m.appendInputs(make([]float64, 0, len(row)+1), row)
	p := make([]float64, len(m.weights)/len(x))
	softmax(p, m.weights, x)
	return p
}

// Arrays returns the model's part of a model file.
func (m *Model) Arrays() []modelfile.Array {
	return []modelfile.Array{modelfile.Float64s("mean", m.mean), modelfile.Float64s("scale", m.scale), modelfile.Float64s("weights", m.weights)}
}

// Decode reads the Arrays of a model of the given size.
func Decode(file *modelfile.File, inputs, classes int) (*Model, error) {
	mean, err1 := file.Float64s("mean", inputs)
	scale, err2 := file.Float64s("scale", inputs)
	weights, err3 := file.Float64s("weights", classes*(inputs+1))
	return &Model{mean, scale, weights}, errors.Join(err1, err2, err3)
}
