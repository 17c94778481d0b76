package membrane

import (
	"slices"

	"pleat/hmm"
	"pleat/internal/modelfile"
	"pleat/internal/nn"
)

// HybridKind names a Hybrid in a model file. An HMM's files are those of package hmm.
const HybridKind = "membrane"

// MarshalBinary returns a model file.
func (m *HMM) MarshalBinary() ([]byte, error) { return m.grammar.Encode() }

// MarshalBinary returns a model file.
func (m *Hybrid) MarshalBinary() ([]byte, error) {
	plain, err := m.HMM.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return modelfile.Encode(HybridKind, m.network.Shape(), modelfile.Bytes("hmm", plain), modelfile.Float32s("weights", m.network.Weights()))
}

// DecodeHMM reads a trained model whose labels describe a topology.
func DecodeHMM(data []byte) (*HMM, error) {
	model, err := hmm.Decode(data)
	if err != nil {
		return nil, err
	}
	g, err := newGrammar(model)
	if err != nil {
		return nil, err
	}
	return &HMM{grammar: g}, nil
}

// DecodeHybrid reads what Hybrid.MarshalBinary wrote.
func DecodeHybrid(data []byte) (*Hybrid, error) {
	var shape nn.Shape
	file, err := modelfile.Decode(data, HybridKind, &shape)
	if err != nil {
		return nil, err
	}
	inner, err := file.Bytes("hmm")
	if err != nil {
		return nil, err
	}
	plain, err := DecodeHMM(inner)
	if err != nil {
		return nil, err
	}
	if groups := plain.grammar.Groups(); !plain.grammar.builtIn() || !slices.Contains(groups, farGroup+"inside") || !slices.Contains(groups, farGroup+"outside") ||
		shape.Inputs != features || shape.Outputs != len(groups)+len(Labels) {
		return nil, modelfile.Damagedf("the network does not fit the HMM")
	}
	weights, err := file.Float32s("weights", modelfile.AnyLength)
	if err != nil {
		return nil, err
	}
	network, err := nn.New(shape, weights)
	if err != nil {
		return nil, modelfile.Damagedf("%v", err)
	}
	return &Hybrid{*plain, network}, nil
}
