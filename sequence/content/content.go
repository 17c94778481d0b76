// Package content estimates a whole protein's structure fractions, with 95%
// intervals, from eight-state predictions of its chains.
//
// Mean probabilities are corrected by a regression, chiefly because residues
// that a structure lacks count as other. A second regression gives the size of
// the error, which grows for short and for doubtful chains.
package content

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/internal/conformal"
	"pleat/internal/modelfile"
	"pleat/sequence"
	"pleat/sequence/protein"
)

// Kind names this model in its file.
const Kind = "content"

const classes = len(protein.Summary)

// Options configures fitting.
type Options struct {
	// Predictor must not have been trained on the chains given to Fit.
	Predictor sequence.Predictor
}

// Model corrects and bounds the fractions of one predictor.
type Model struct{ fitted fitted }

type fitted struct {
	Value      [classes][4]float64 // on 1 and the mean helix, sheet and turn
	Error      [classes][3]float64 // on 1, 1/√length and the class's doubt
	LeastError [classes]float64    // keeps Error from running to zero on an unusual chain
	Multiplier [classes]float64    // from mean absolute error to 95% half-width
}

// features summarises predictions.
type features struct {
	mean, doubt [classes]float64 // of p, and of p(1−p)
	length      float64
}

func summarise(predictions []sequence.Prediction) (features, error) {
	var f features
	for _, p := range predictions {
		if p.Alphabet != protein.Eight {
			return f, errors.New("fractions need eight states, because three have no turn")
		}
		for i := range len(p.States) {
			row := p.Row(i) // H G I E B T S C
			for k, value := range [classes]float32{row[0] + row[1] + row[2], row[3], row[5], row[4] + row[6] + row[7]} {
				f.mean[k] += float64(value)
				f.doubt[k] += float64(value * (1 - value))
			}
		}
		f.length += float64(len(p.States))
	}
	if f.length == 0 {
		return f, errors.New("there are no residues")
	}
	floats.Scale(1/f.length, f.mean[:])
	floats.Scale(1/f.length, f.doubt[:])
	return f, nil
}

func (f features) forValue() []float64 { return []float64{1, f.mean[0], f.mean[1], f.mean[2]} }

func (f features) forError(class int) []float64 {
	return []float64{1, 1 / math.Sqrt(f.length), f.doubt[class]}
}

// Fit learns from the chains that have eight states.
func (o Options) Fit(ctx context.Context, chains []protein.Chain) (*Model, error) {
	const fewest = 50
	var examples []features
	var truths []protein.Composition
	for _, chain := range chains {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if chain.ThreeState {
			continue
		}
		prediction, err := o.Predictor.Predict(chain.Sequence, protein.Eight)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", chain.ID, err)
		}
		f, err := summarise([]sequence.Prediction{prediction})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", chain.ID, err)
		}
		examples, truths = append(examples, f), append(truths, chain.States.Composition())
	}
	if len(examples) < fewest {
		return nil, fmt.Errorf("%d chains have eight states, and at least %d are needed", len(examples), fewest)
	}
	m := &Model{}
	targets := make([]float64, len(examples))
	for k, class := range protein.Summary {
		for i := range targets {
			targets[i] = truths[i].Of(class)
		}
		regress(m.fitted.Value[k][:], examples, features.forValue, targets)
	}
	for k, class := range protein.Summary {
		for i, f := range examples {
			targets[i] = math.Abs(m.values(f)[k] - truths[i].Of(class))
		}
		m.fitted.LeastError[k] = 1e-3 + floats.Sum(targets)/float64(len(targets))/2
		regress(m.fitted.Error[k][:], examples, func(f features) []float64 { return f.forError(k) }, targets)
		for i, f := range examples {
			targets[i] /= m.meanError(f, k)
		}
		m.fitted.Multiplier[k] = conformal.Bound(targets)
	}
	return m, nil
}

// regress fills coefficients by least squares, with a ridge just large enough
// to cope with a constant column.
func regress(coefficients []float64, examples []features, row func(features) []float64, targets []float64) {
	n := len(coefficients)
	normal, moment := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for i := range n {
		normal.SetSym(i, i, 1e-6)
	}
	for i, f := range examples {
		x := mat.NewVecDense(n, row(f))
		normal.SymRankOne(normal, 1, x)
		moment.AddScaledVec(moment, targets[i], x)
	}
	_ = mat.NewVecDense(n, coefficients).SolveVec(normal, moment) // the ridge rules out a singular matrix
}

func (m *Model) values(f features) [classes]float64 {
	var values [classes]float64
	for k := range values {
		values[k] = max(1e-9, floats.Dot(m.fitted.Value[k][:], f.forValue()))
	}
	floats.Scale(1/floats.Sum(values[:]), values[:])
	return values
}

func (m *Model) meanError(f features, class int) float64 {
	return max(m.fitted.LeastError[class], floats.Dot(m.fitted.Error[class][:], f.forError(class)))
}

// Predict returns the fractions of a protein made of the predicted chains.
func (m *Model) Predict(chains ...sequence.Prediction) (protein.Fractions, error) {
	f, err := summarise(chains)
	if err != nil {
		return nil, err
	}
	// Copies of one chain share their errors, so only the longest counts as evidence.
	f.length = 0
	for _, chain := range chains {
		f.length = max(f.length, float64(len(chain.States)))
	}
	var fractions protein.Fractions
	for k, value := range m.values(f) {
		fractions = append(fractions, protein.NewFraction(protein.Summary[k], value, m.fitted.Multiplier[k]*m.meanError(f, k)))
	}
	return fractions, nil
}

// MarshalBinary returns the model's file.
func (m *Model) MarshalBinary() ([]byte, error) { return modelfile.Encode(Kind, m.fitted) }

// Decode reads what MarshalBinary wrote.
func Decode(data []byte) (*Model, error) {
	m := &Model{}
	if _, err := modelfile.Decode(data, Kind, &m.fitted); err != nil {
		return nil, err
	}
	return m, nil
}
