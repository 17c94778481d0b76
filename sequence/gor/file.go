package gor

import (
	"slices"

	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// Kind names GOR models in a model file.
const Kind = "gor"

type settings struct {
	Version     int  `json:"version"`
	EightStates bool `json:"eight_states"`
	Plain       bool `json:"plain"`
}

func (s settings) alphabets() []protein.Alphabet {
	if s.EightStates {
		return []protein.Alphabet{protein.Three, protein.Eight}
	}
	return []protein.Alphabet{protein.Three}
}

func arrayNames(alphabet protein.Alphabet, state int) (weights, unitAndFilter string) {
	name := string(alphabet) + "." + string(alphabet[state])
	return name + ".weights", name + ".filter"
}

// MarshalBinary returns the model file.
func (m *Model) MarshalBinary() ([]byte, error) {
	s := settings{m.version, m.eight != nil, m.plain}
	var arrays []modelfile.Array
	for _, alphabet := range s.alphabets() {
		for state, p := range *m.planesOf(alphabet) {
			weights, unitAndFilter := arrayNames(alphabet, state)
			arrays = append(arrays,
				modelfile.Int16s(weights, p.weights),
				modelfile.Float32s(unitAndFilter, append([]float32{p.unit}, p.filter[:]...)))
		}
	}
	return modelfile.Encode(Kind, s, arrays...)
}

// Decode reads a model file.
func Decode(data []byte) (*Model, error) {
	var s settings
	file, err := modelfile.Decode(data, Kind, &s)
	if err != nil {
		return nil, err
	}
	t, ok := versions[s.Version]
	if !ok {
		return nil, modelfile.Damagedf("GOR version %d", s.Version)
	}
	model := &Model{version: s.Version, plain: s.Plain}
	for _, alphabet := range s.alphabets() {
		planes := make([]*plane, len(alphabet)-1)
		for state := range planes {
			if planes[state], err = decodePlane(file, t, alphabet, state); err != nil {
				return nil, err
			}
		}
		*model.planesOf(alphabet) = planes
	}
	return model, nil
}

func decodePlane(file *modelfile.File, t terms, alphabet protein.Alphabet, state int) (*plane, error) {
	weightsName, filterName := arrayNames(alphabet, state)
	weights, err := file.Int16s(weightsName, t.cells())
	if err != nil {
		return nil, err
	}
	values, err := file.Float32s(filterName, 1+featureCount)
	if err != nil {
		return nil, err
	}
	if slices.Max(values) > 1e6 || slices.Min(values) < -1e6 {
		return nil, modelfile.Damagedf("array %q is out of range", filterName)
	}
	return newPlane(t, weights, values[0], filter(values[1:])), nil
}
