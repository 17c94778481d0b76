package analysis

import (
	"context"
	"fmt"

	"pleat/sequence"
	"pleat/sequence/choufasman"
	"pleat/sequence/gor"
	"pleat/sequence/network"
	"pleat/sequence/protein"
)

type sequenceMethod = Method[protein.Chain, sequence.Predictor]

// SequenceMethods predict a state for each residue.
var SequenceMethods = Methods[protein.Chain, sequence.Predictor]{
	stored(sequenceMethod{
		Name: network.Kind, Summary: "a neural network; the most accurate", Costly: true,
		Fit: func(ctx context.Context, chains []protein.Chain, s Settings) (sequence.Predictor, error) {
			options := network.DefaultOptions()
			options.Seed, options.Threads = s.Seed, s.Threads
			return as[sequence.Predictor](options.Fit(ctx, chains))
		},
	}, network.Kind, network.Decode),
	gorMethod(4, "information from every pair in a window of 17 residues"),
	gorMethod(3, "information from the pairs that include the centre"),
	gorMethod(1, "information from single residues"),
	stored(sequenceMethod{
		Name: "chou-fasman", Summary: "propensities and rules of 1978",
		Fit: func(ctx context.Context, chains []protein.Chain, s Settings) (sequence.Predictor, error) {
			return as[sequence.Predictor](choufasman.Options{Reduction: s.Reduction}.Fit(ctx, chains))
		},
		Shipped: func() (sequence.Predictor, error) { return as[sequence.Predictor](choufasman.Published(1978)) },
	}, choufasman.Kind, choufasman.Decode),
}

func gorMethod(version int, summary string) sequenceMethod {
	return stored(sequenceMethod{
		Name: fmt.Sprintf("gor%d", version), Summary: summary,
		Fit: func(ctx context.Context, chains []protein.Chain, s Settings) (sequence.Predictor, error) {
			return as[sequence.Predictor](gor.Options{Version: version, Reduction: s.Reduction, Plain: s.Plain}.Fit(ctx, chains))
		},
		Owns: func(model sequence.Predictor) bool { return model.(*gor.Model).Version() == version },
	}, gor.Kind, gor.Decode)
}
