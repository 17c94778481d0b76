package analysis

import (
	"context"

	"pleat/hmm"
	"pleat/hmm/membrane"
	"pleat/sequence/protein"
)

type membraneMethod = Method[membrane.Chain, membrane.Predictor]

// MembraneMethods predict membrane topology.
var MembraneMethods = Methods[membrane.Chain, membrane.Predictor]{
	shippedAs("membrane", membraneMethod{
		Name: "hybrid", Summary: "an HMM whose emissions a neural network corrects; the most accurate",
		Fit: func(ctx context.Context, chains []membrane.Chain, s Settings) (membrane.Predictor, error) {
			options := membrane.DefaultHybridOptions()
			options.Seed, options.Threads = s.Seed, s.Threads
			return as[membrane.Predictor](options.Fit(ctx, chains))
		},
	}, membrane.HybridKind, membrane.DecodeHybrid),
	shippedAs("membrane-hmm", MembraneDesign("hmm", nil), hmm.FileKind, membrane.DecodeHMM),
}

// shippedAs is stored, with an embedded model that is not named after its method.
func shippedAs[T any](name string, m membraneMethod, kind string, decode func([]byte) (T, error)) membraneMethod {
	m.Shipped = func() (membrane.Predictor, error) { return as[membrane.Predictor](embedded(name, decode)) }
	return stored(m, kind, decode)
}

// MembraneDesign returns the method that trains an HMM of the given design, or for nil of the built-in one.
func MembraneDesign(name string, design *hmm.Design) Method[membrane.Chain, membrane.Predictor] {
	return membraneMethod{
		Name: name, Summary: "the plain HMM: loops, helices, a signal peptide and a barrel",
		Fit: func(ctx context.Context, chains []membrane.Chain, s Settings) (membrane.Predictor, error) {
			return as[membrane.Predictor](membrane.HMMOptions{Design: design, Threads: s.Threads}.Fit(ctx, chains))
		},
	}
}

// FrozenMembraneMethod returns the method that a benchmark scores without fitting.
func FrozenMembraneMethod(name string, model membrane.Predictor) Method[membrane.Chain, membrane.Predictor] {
	return membraneMethod{Name: name, Shipped: func() (membrane.Predictor, error) { return model, nil }}
}

// PredictTopology returns a chain's topology by the default method. Its
// Topology.Cleavage is the length of its signal peptide, or 0.
func PredictTopology(seq protein.Sequence) (ChainTopology, error) {
	model, err := MembraneMethods[0].Shipped()
	if err != nil {
		return ChainTopology{}, err
	}
	prediction, err := model.Predict(seq.Residues)
	return ChainTopology{seq, MembraneMethods[0].Name, prediction}, err
}
