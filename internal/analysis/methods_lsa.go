package analysis

import (
	"context"

	"pleat/sequence"
	"pleat/sequence/protein"
	"pleat/vsm/window"
)

var lsaMethods = []sequenceMethod{
	stored(sequenceMethod{
		Name: window.Kind, Summary: "a vote of the nearest windows in a latent space of residue counts", Sketched: true,
		Fit: func(ctx context.Context, chains []protein.Chain, s Settings) (sequence.Predictor, error) {
			model, err := window.Options{Reduction: s.Reduction, Rank: s.Rank, Seed: s.Seed}.Fit(ctx, chains)
			return lsaPredictor{model}, err
		},
	}, window.Kind, func(data []byte) (lsaPredictor, error) {
		model, err := window.Decode(data)
		return lsaPredictor{model}, err
	}),
}

// lsaPredictor makes a sequence.Predictor of a model from another family.
type lsaPredictor struct{ *window.Model }

func (p lsaPredictor) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	if alphabet != protein.Three {
		return sequence.Prediction{}, sequence.ErrThreeStatesOnly
	}
	return sequence.FromProbabilities(alphabet, p.Probabilities(seq.Residues)), nil
}
