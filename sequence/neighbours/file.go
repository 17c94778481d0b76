package neighbours

import (
	"context"
	"strings"

	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// Kind names libraries in a model file.
const Kind = "neighbours"

type settings struct {
	Reduction protein.Reduction `json:"reduction"`
	Chains    []entry           `json:"chains"`
}

// entry describes a chain whose letters are in the file's two arrays.
type entry struct {
	ID         string `json:"id"`
	Length     int    `json:"length"`
	ThreeState bool   `json:"three_state,omitempty"`
}

// MarshalBinary returns the model file. It holds the chains themselves; the
// index is rebuilt on loading.
func (m *Model) MarshalBinary() ([]byte, error) {
	s := settings{Reduction: m.reduction}
	var residues, states []byte
	for _, chain := range m.chains {
		s.Chains = append(s.Chains, entry{chain.ID, len(chain.Residues), chain.ThreeState})
		residues, states = append(residues, chain.Residues...), append(states, chain.States...)
	}
	return modelfile.Encode(Kind, s, modelfile.Bytes("residues", residues), modelfile.Bytes("states", states))
}

// Decode reads a model file.
func Decode(data []byte) (*Model, error) {
	var s settings
	file, err := modelfile.Decode(data, Kind, &s)
	if err != nil {
		return nil, err
	}
	if len(s.Reduction) != len(protein.Eight) || strings.Trim(string(s.Reduction), string(protein.Three)) != "" {
		return nil, modelfile.Damagedf("reduction %q", s.Reduction)
	}
	residues, err := file.Bytes("residues")
	if err != nil {
		return nil, err
	}
	states, err := file.Bytes("states")
	if err != nil {
		return nil, err
	}
	chains := make([]protein.Chain, len(s.Chains))
	for i, e := range s.Chains {
		if e.Length < 0 || e.Length > min(len(residues), len(states)) {
			return nil, modelfile.Damagedf("chain %q has the wrong length", e.ID)
		}
		chains[i] = protein.Chain{
			Sequence: protein.Sequence{ID: e.ID, Residues: protein.Residues(residues[:e.Length])},
			States:   protein.States(states[:e.Length]), ThreeState: e.ThreeState,
		}
		residues, states = residues[e.Length:], states[e.Length:]
	}
	return Options{s.Reduction}.Fit(context.Background(), chains)
}
