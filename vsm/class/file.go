package class

import (
	"pleat/internal/modelfile"
	"pleat/vsm/logistic"
)

// Kind names every class model in a model file.
const Kind = "class"

type settings struct {
	Options
	Present [Count]bool `json:"present"` // the classes that have a cloud
}

// MarshalBinary returns the model file. It does not hold the predictor of states.
func (m *Model) MarshalBinary() ([]byte, error) {
	s := settings{Options: m.options}
	if m.regression != nil {
		return modelfile.Encode(Kind, s, m.regression.Arrays()...)
	}
	var arrays []modelfile.Array
	for c, cloud := range m.clouds {
		if s.Present[c] = cloud != nil; s.Present[c] {
			arrays = append(arrays, modelfile.Float64s(Names[c]+" mean", cloud.mean))
			if cloud.root != nil {
				arrays = append(arrays, modelfile.Float64s(Names[c]+" root", cloud.root))
			}
		}
	}
	return modelfile.Encode(Kind, s, arrays...)
}

// Decode reads a model file. A model of Structure features needs the predictor
// that it was fitted with.
func Decode(data []byte, states StatePredictor) (*Model, error) {
	s := settings{Options: Options{States: states}}
	file, err := modelfile.Decode(data, Kind, &s)
	if err != nil {
		return nil, err
	}
	if err := s.Check(); err != nil {
		return nil, modelfile.Damagedf("%v", err)
	}
	m, n := &Model{options: s.Options}, s.size()
	if s.Rule == Logistic {
		m.regression, err = logistic.Decode(file, n, Count)
		return m, err
	}
	for c, present := range s.Present {
		if !present {
			continue
		}
		m.clouds[c] = &cloud{}
		if m.clouds[c].mean, err = file.Float64s(Names[c]+" mean", n); err == nil && s.Rule != Euclidean {
			m.clouds[c].root, err = file.Float64s(Names[c]+" root", n*n)
		}
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}
