package analysis

import (
	"errors"
	"fmt"

	"pleat/sequence"
	"pleat/sequence/network"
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

// UseProfiles has every sequence predicted with its profile. Unless it is the
// user's own, the network gives way to the embedded one that reads profiles.
func (p *Predictors) UseProfiles(source ProfileSource, ownModel bool) error {
	for i, m := range p.Models {
		model, ok := m.Model.(*network.Model)
		if !ok {
			continue
		}
		if !ownModel {
			var err error
			if model, err = embedded("network-profile", network.Decode); err != nil {
				return err
			}
		}
		if model.UsesProfile() {
			p.Models[i].Model, p.Profiles = model, source
			return nil
		}
	}
	return errors.New("--profile needs the network method, with a model that reads profiles")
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
