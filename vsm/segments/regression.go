package segments

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"pleat/internal/modelfile"
	"pleat/sequence/protein"
	"pleat/vsm/logistic"
)

// RegressionKind names a Regression in a model file.
const RegressionKind = "segment-regression"

// StatePredictor returns, for each residue in turn, the probabilities of protein.Three.
type StatePredictor func(protein.Sequence) ([]float32, error)

// RegressionOptions configures a Regression.
type RegressionOptions struct {
	Reduction protein.Reduction
	// States, unless nil, adds a per-residue prediction to the features.
	States StatePredictor
}

// Regression is a logistic regression on a segment's residues, its length, and
// the residues at each of its boundaries.
type Regression struct {
	states StatePredictor
	model  *logistic.Model
}

// Fit learns from the segments of chains. Of a large set it takes chains at even steps.
func (o RegressionOptions) Fit(ctx context.Context, chains []protein.Chain) (*Regression, error) {
	const enough = 400_000 // residues; more adds nothing to so small a model
	r, residues := &Regression{states: o.States}, 0
	for _, chain := range chains {
		residues += len(chain.Residues)
	}
	var rows [][]float64
	var labels []int
	for i := 0; i < len(chains) && ctx.Err() == nil; i += 1 + residues/enough {
		probabilities, err := r.predictStates(chains[i].Sequence)
		if err != nil {
			return nil, &protein.RecordError{ID: chains[i].ID, Err: err}
		}
		for _, span := range Spans(chains[i].States, o.Reduction) {
			rows = append(rows, r.describe(chains[i].Residues, probabilities, span))
			labels = append(labels, protein.Three.Index(span.State))
		}
	}
	if len(rows) == 0 && ctx.Err() == nil {
		return nil, errNoSegments
	}
	var err error
	r.model, err = logistic.Options{Classes: len(protein.Three), Penalty: 10}.Fit(ctx, rows, labels)
	return r, err
}

// ReadsStates reports whether the model builds on a per-residue prediction.
func (r *Regression) ReadsStates() bool { return r.states != nil }

// Classify implements Classifier.
func (r *Regression) Classify(seq protein.Sequence, spans []protein.Segment) ([]Call, error) {
	probabilities, err := r.predictStates(seq)
	if err != nil {
		return nil, err
	}
	return r.ClassifyPredicted(seq.Residues, probabilities, spans), nil
}

// ClassifyPredicted is Classify for a caller that has the model's StatePredictor's answer already.
func (r *Regression) ClassifyPredicted(residues protein.Residues, probabilities []float32, spans []protein.Segment) []Call {
	calls := make([]Call, len(spans))
	for i, span := range spans {
		p := r.model.Predict(r.describe(residues, probabilities, span))
		calls[i] = Call{State: protein.Three[floats.MaxIdx(p)], Shares: p}
	}
	return calls
}

func (r *Regression) predictStates(seq protein.Sequence) ([]float32, error) {
	if r.states == nil {
		return nil, nil
	}
	return r.states(seq)
}

// The features, in the order that stored models depend on.
const (
	longestLength = 15                  // longer segments share its indicator
	letters       = protein.Unknown + 1 // at a boundary, the last stands for the chain's end
	ownFeatures   = longestLength + 1 + protein.Unknown + 6*letters
	stateFeatures = 5 * len(protein.Three)
)

func (r *Regression) describe(residues protein.Residues, probabilities []float32, span protein.Segment) []float64 {
	row := residueFeatures(residues, span)
	if r.states != nil {
		row = appendStateFeatures(row, probabilities, span)
	}
	return row
}

func residueFeatures(residues protein.Residues, span protein.Segment) []float64 {
	row := make([]float64, ownFeatures, ownFeatures+stateFeatures)
	row[min(span.Len(), longestLength)-1], row[longestLength] = 1, math.Log(float64(span.Len()))
	counts, boundaries := row[longestLength+1:], row[longestLength+1+protein.Unknown:]
	for i := span.Start; i < span.End; i++ {
		if k := protein.Index(residues[i]); k != protein.Unknown {
			counts[k] += 1 / math.Sqrt(float64(span.Len()))
		}
	}
	for place, i := range [...]int{span.Start - 2, span.Start - 1, span.Start, span.End - 1, span.End, span.End + 1} {
		if i < 0 || i >= len(residues) {
			boundaries[place*letters+protein.Unknown] = 1
		} else if k := protein.Index(residues[i]); k != protein.Unknown {
			boundaries[place*letters+k] = 1
		}
	}
	return row
}

// appendStateFeatures adds the mean probabilities within a span and on either
// side of it. A state that is likelier outside than within is not the span's.
func appendStateFeatures(row []float64, probabilities []float32, span protein.Segment) []float64 {
	const states, flank = len(protein.Three), 3
	mean := func(s, from, to int) float64 {
		from, to = max(from, 0), min(to, len(probabilities)/states)
		sum := 0.0
		for i := from; i < to; i++ {
			sum += float64(probabilities[i*states+s]) / float64(to-from)
		}
		return sum
	}
	for s := range states {
		within := mean(s, span.Start, span.End)
		row = append(row, within, math.Log(within+0.01), within*math.Log(float64(span.Len())), mean(s, span.Start-flank, span.Start), mean(s, span.End, span.End+flank))
	}
	return row
}

type regressionSettings struct {
	ReadsStates bool `json:"reads_states"`
}

// MarshalBinary returns the model file. It does not hold the predictor of states.
func (r *Regression) MarshalBinary() ([]byte, error) {
	return modelfile.Encode(RegressionKind, regressionSettings{r.ReadsStates()}, r.model.Arrays()...)
}

// DecodeRegression reads a model file. If the model ReadsStates, it needs the
// predictor that it was fitted with.
func DecodeRegression(data []byte, states StatePredictor) (*Regression, error) {
	var s regressionSettings
	file, err := modelfile.Decode(data, RegressionKind, &s)
	if err != nil {
		return nil, err
	}
	r, inputs := &Regression{}, ownFeatures
	if s.ReadsStates {
		r.states, inputs = states, inputs+stateFeatures
	}
	r.model, err = logistic.Decode(file, inputs, len(protein.Three))
	return r, err
}
