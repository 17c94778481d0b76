package analysis

import (
	"fmt"

	"pleat/hmm/membrane"
	"pleat/sequence/protein"
)

// ChainTopology is one method's membrane topology for a sequence.
type ChainTopology struct {
	protein.Sequence
	Method string
	membrane.Prediction
}

// PredictTopologies returns each model's topology for a sequence.
func PredictTopologies(models []Named[membrane.Predictor], seq protein.Sequence) ([]ChainTopology, error) {
	topologies := make([]ChainTopology, len(models))
	for i, m := range models {
		prediction, err := m.Model.Predict(seq.Residues)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		topologies[i] = ChainTopology{seq, m.Name, prediction}
	}
	return topologies, nil
}
