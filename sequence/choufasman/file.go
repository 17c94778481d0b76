package choufasman

import (
	"slices"

	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// Kind names Chou-Fasman models in a model file.
const Kind = "chou-fasman"

// numbers lists every parameter, in the order of the file.
func (m *Model) numbers() []*float64 {
	list := []*float64{&m.bendCutoff}
	for k := range protein.AminoAcids {
		p := &m.table[k]
		list = append(list, &p.Helix, &p.Strand, &p.Turn, &p.Bend[0], &p.Bend[1], &p.Bend[2], &p.Bend[3])
	}
	return list
}

// MarshalBinary returns the model file.
func (m *Model) MarshalBinary() ([]byte, error) {
	var values []float64
	for _, number := range m.numbers() {
		values = append(values, *number)
	}
	return modelfile.Encode(Kind, nil, modelfile.Float64s("table", values))
}

// Decode reads a model file.
func Decode(data []byte) (*Model, error) {
	file, err := modelfile.Decode(data, Kind, nil)
	if err != nil {
		return nil, err
	}
	model := &Model{}
	numbers := model.numbers()
	values, err := file.Float64s("table", len(numbers))
	if err != nil {
		return nil, err
	}
	if slices.Min(values) < 0 {
		return nil, modelfile.Damagedf("a propensity is negative")
	}
	for i, value := range values {
		*numbers[i] = value
	}
	return model, nil
}
