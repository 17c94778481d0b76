package analysis

import (
	"context"
	"fmt"
	"slices"
	"time"

	"pleat/sequence"
	"pleat/sequence/choufasman"
	"pleat/sequence/gor"
	"pleat/sequence/jury"
	"pleat/sequence/neighbours"
	"pleat/sequence/network"
	"pleat/sequence/protein"
)

type sequenceMethod = Method[protein.Chain, sequence.Predictor]

// SequenceMethods predict a state for each residue.
var SequenceMethods = append(jurors, sequenceMethod{
	Name: jury.Kind, Summary: "other methods combined; see --jury",
	Join: func(members []sequence.Predictor, s Settings) (sequence.Predictor, error) {
		rule := jury.Rule{Vote: s.Vote}
		for _, juror := range s.jurors() {
			rule.Weights = append(rule.Weights, juror.Weight)
		}
		return as[sequence.Predictor](jury.New(rule, members...))
	},
	Kind: jury.Kind,
	Decode: func(data []byte) (sequence.Predictor, error) {
		return as[sequence.Predictor](jury.Decode(data, func(member []byte) (sequence.Predictor, error) {
			named, err := jurors.Open(member)
			return named.Model, err
		}))
	},
})

// jurors are the methods that stand alone.
var jurors = slices.Concat(Methods[protein.Chain, sequence.Predictor]{
	stored(sequenceMethod{
		Name: network.Kind, Summary: "a neural network; the most accurate", Sketched: true, Cost: networkCost,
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
	stored(sequenceMethod{
		Name: neighbours.Kind, Summary: "a vote of the nearest windows in a library of labelled chains", NeedsData: true,
		Fit: func(ctx context.Context, chains []protein.Chain, s Settings) (sequence.Predictor, error) {
			return as[sequence.Predictor](neighbours.Options{Reduction: s.Reduction}.Fit(ctx, chains))
		},
	}, neighbours.Kind, neighbours.Decode),
}, hmmMethods, lsaMethods)

func gorMethod(version int, summary string) sequenceMethod {
	return stored(sequenceMethod{
		Name: fmt.Sprintf("gor%d", version), Summary: summary, Sketched: true,
		Fit: func(ctx context.Context, chains []protein.Chain, s Settings) (sequence.Predictor, error) {
			return as[sequence.Predictor](gor.Options{Version: version, Reduction: s.Reduction, Plain: s.Plain}.Fit(ctx, chains))
		},
		Owns: func(model sequence.Predictor) bool { return model.(*gor.Model).Version() == version },
	}, gor.Kind, gor.Decode)
}

func networkCost(chains []protein.Chain) time.Duration {
	const perResidue = 20 * time.Microsecond // in one epoch, on one AVX2 core
	residues := 0
	for _, c := range chains {
		residues += len(c.Residues)
	}
	return perResidue * time.Duration(residues*network.DefaultOptions().Epochs)
}
