package analysis

import (
	"cmp"
	"errors"
	"fmt"

	"pleat/sequence"
	"pleat/sequence/neighbours"
	"pleat/sequence/network"
	"pleat/sequence/protein"
)

// MethodPrediction is one method's states for a sequence.
type MethodPrediction struct {
	Method string
	sequence.Prediction
	// Homologues are the chains of a library that shaped it, the closest first.
	Homologues []neighbours.Homologue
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

// UseLibrary lets the homologues in a library improve the first model, which
// is the default one unless the user chose otherwise.
func (p *Predictors) UseLibrary(library *neighbours.Model) {
	if first := &p.Models[0]; first.Model != sequence.Predictor(library) {
		first.Model = library.Lift(first.Model)
	}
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
		if lifted, ok := m.Model.(*neighbours.Lifted); ok {
			predictions[i].Prediction, predictions[i].Homologues, err = lifted.PredictWithHomologues(seq, p.Alphabet)
		} else {
			predictions[i].Prediction, err = m.Model.Predict(seq, p.Alphabet)
		}
		if err := cmp.Or(err, sequence.CheckProbabilities(predictions[i].Probabilities)); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
	}
	return predictions, nil
}
