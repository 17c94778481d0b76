package analysis

import (
	"context"
	"slices"

	"pleat/sequence"
	"pleat/sequence/homology"
	"pleat/sequence/network"
	"pleat/sequence/protein"
	"pleat/vsm/class"
)

type classMethod = Method[class.Domain, *class.Model]

// ClassMethods give a domain's structural class.
var ClassMethods = Methods[class.Domain, *class.Model]{
	newClassMethod(class.Structure, "class", "logistic regression on the network's prediction; the most accurate"),
	newClassMethod(class.LPCC, "lpcc", "linear-prediction cepstra and Mahalanobis distances"),
	newClassMethod(class.Cepstrum, "class-cepstrum", "the same with Fourier cepstra"),
	newClassMethod(class.ACF, "class-acf", "autocorrelations of non-bonded energy"),
	newClassMethod(class.Composition, "class-coupled", "Chou's component-coupled residue composition"),
}

func newClassMethod(features class.Features, file, summary string) classMethod {
	decode := func(data []byte) (*class.Model, error) { return class.Decode(data, networkStates(protein.Eight)) }
	return classMethod{
		Name: string(features), Summary: summary, Kind: class.Kind, Decode: decode,
		Fit: func(ctx context.Context, domains []class.Domain, s Settings) (*class.Model, error) {
			return ClassTuning{}.Options(string(features), s.Threads).Fit(ctx, domains)
		},
		Owns:    func(m *class.Model) bool { return m.Options().Features == features },
		Shipped: func() (*class.Model, error) { return embedded(file, decode) },
	}
}

// predictWithNetwork uses the embedded network, on which the embedded models of classes and segments were fitted.
func predictWithNetwork(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	model, err := embedded(network.Kind, network.Decode)
	if err != nil {
		return sequence.Prediction{}, err
	}
	return model.Predict(seq, alphabet)
}

func networkStates(alphabet protein.Alphabet) func(protein.Sequence) ([]float32, error) {
	return func(seq protein.Sequence) ([]float32, error) {
		p, err := predictWithNetwork(seq, alphabet)
		return p.Probabilities, err
	}
}

// ClassTuning changes a class method's settings. A zero field keeps the method's
// own, and only spectral methods take an order, a scale or Demean.
type ClassTuning struct {
	Rule   class.Rule
	Order  int
	Scale  class.Scale
	Demean bool
}

// Options returns those of the named method.
func (t ClassTuning) Options(method string, threads int) class.Options {
	o := class.Defaults(class.Features(method))
	o.States, o.Threads = networkStates(protein.Eight), threads
	if t.Rule != "" {
		o.Rule = t.Rule
	}
	if !o.Features.Spectral() {
		return o
	}
	if o.Demean = t.Demean; t.Order != 0 {
		o.Order = t.Order
	}
	if t.Scale != "" {
		o.Scale = t.Scale
	}
	return o
}

// Methods returns ClassMethods, which then fit with these settings.
func (t ClassTuning) Methods() Methods[class.Domain, *class.Model] {
	methods := slices.Clone(ClassMethods)
	for i, m := range methods {
		methods[i].Fit = func(ctx context.Context, domains []class.Domain, s Settings) (*class.Model, error) {
			return t.Options(m.Name, s.Threads).Fit(ctx, domains)
		}
	}
	return methods
}

// UnrelatedDomains returns the domains that have no copy or homologue among others.
func UnrelatedDomains(ctx context.Context, domains, others []class.Domain, threads int) ([]class.Domain, error) {
	if len(domains) == 0 || len(others) == 0 {
		return domains, nil
	}
	related, err := homology.Overlapping(ctx, domainResidues(domains), domainResidues(others), threads)
	var kept []class.Domain
	for i, d := range domains {
		if _, found := slices.BinarySearch(related, i); !found {
			kept = append(kept, d)
		}
	}
	return kept, err
}

func domainResidues(domains []class.Domain) []protein.Residues {
	residues := make([]protein.Residues, len(domains))
	for i, d := range domains {
		residues[i] = d.Residues
	}
	return residues
}
