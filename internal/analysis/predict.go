package analysis

import (
	"errors"
	"fmt"

	"pleat/sequence"
	"pleat/sequence/protein"
)

// MethodPrediction is one method's states for a sequence.
type MethodPrediction struct {
	Method string
	sequence.Prediction
	// Note is a remark on how the prediction was made, or empty.
	Note string
}

// ProfileSource supplies the profile of a sequence.
type ProfileSource interface {
	Profile(protein.Sequence) (protein.Profile, error)
}

// Predictors applies several models to each sequence. It is safe for concurrent use.
type Predictors struct {
	Models   []Named[sequence.Predictor]
	Alphabet protein.Alphabet
	Profiles ProfileSource // nil to predict from the sequence alone
}

// Check fails if a model cannot predict the alphabet. If lenient, such models
// are dropped instead.
func (p *Predictors) Check(lenient bool) error {
	var able []Named[sequence.Predictor]
	for _, m := range p.Models {
		_, err := m.Model.Predict(protein.Sequence{Residues: "A"}, p.Alphabet)
		if !errors.Is(err, sequence.ErrThreeStatesOnly) {
			able = append(able, m)
		} else if !lenient {
			return fmt.Errorf("%s: %w; leave out --states 8", m.Name, err)
		}
	}
	p.Models = able
	return nil
}

// Predict returns each model's prediction.
func (p Predictors) Predict(seq protein.Sequence) ([]MethodPrediction, error) {
	var err error
	if p.Profiles != nil {
		if seq.Profile, err = p.Profiles.Profile(seq); err != nil {
			return nil, err
		}
	}
	predictions := make([]MethodPrediction, len(p.Models))
	for i, m := range p.Models {
		predictions[i].Method = m.Name
		if predictions[i].Prediction, err = m.Model.Predict(seq, p.Alphabet); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
	}
	return predictions, nil
}
