package network

import (
	"pleat/internal/modelfile"
	"pleat/internal/nn"
)

// Kind names this model in a model file.
const Kind = "network"

type fileSettings struct {
	Shape       nn.Shape `json:"shape"`
	Temperature float32  `json:"temperature"`
	ThreeState  bool     `json:"three_state"`
}

// MarshalBinary returns a model file, with the weights in half precision.
func (m *Model) MarshalBinary() ([]byte, error) {
	settings := fileSettings{Shape: m.network.Shape(), Temperature: m.temperature, ThreeState: m.threeState}
	return modelfile.Encode(Kind, settings, modelfile.Float16s("weights", m.network.Weights()))
}

// Decode reads what MarshalBinary wrote.
func Decode(data []byte) (*Model, error) {
	var s fileSettings
	file, err := modelfile.Decode(data, Kind, &s)
	if err != nil {
		return nil, err
	}
	if (s.Shape.Inputs != sequenceFeatures && s.Shape.Inputs != profileFeatures) || s.Shape.Outputs != outputs {
		return nil, modelfile.Damagedf("%d inputs and %d outputs", s.Shape.Inputs, s.Shape.Outputs)
	}
	if s.Temperature < lowestTemperature || s.Temperature > highestTemperature {
		return nil, modelfile.Damagedf("temperature %g", s.Temperature)
	}
	weights, err := file.Float32s("weights", modelfile.AnyLength)
	if err != nil {
		return nil, err
	}
	network, err := nn.New(s.Shape, weights)
	if err != nil {
		return nil, modelfile.Damagedf("%v", err)
	}
	return &Model{network: network, temperature: s.Temperature, threeState: s.ThreeState}, nil
}
