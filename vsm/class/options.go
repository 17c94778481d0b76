package class

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"pleat/sequence/protein"
)

// Features is a way to describe a sequence by a vector.
type Features string

// The kinds of features.
const (
	Structure   Features = "structure" // predicted states
	LPCC        Features = "lpcc"      // linear-prediction cepstral coefficients
	Cepstrum    Features = "cepstrum"  // the Fourier cepstrum
	ACF         Features = "acf"       // autocorrelations; Bu et al. 1999
	Composition Features = "coupled"   // 19 residue fractions; Chou's component-coupled method
)

// Spectral reports features that read a numeric signal, and so have an order and a scale.
func (f Features) Spectral() bool { return f == LPCC || f == Cepstrum || f == ACF }

// Rule is a way to class a vector.
type Rule string

// The rules. All but Logistic choose the nearest class mean.
const (
	Mahalanobis Rule = "mahalanobis" // squared, under each class's own covariance S
	Gaussian    Rule = "gaussian"    // that plus ln det S, so that a diffuse class is not favoured
	Euclidean   Rule = "euclidean"   // squared; between cepstra, the cepstral distance
	Logistic    Rule = "logistic"
)

// MaxOrder bounds Options.Order.
const MaxOrder = 200

// Options configures a method. Start from Defaults.
type Options struct {
	Features Features `json:"features"`
	Rule     Rule     `json:"rule"`
	// Order is the number of coefficients or lags of Spectral features. They read
	// the Scale, less its mean along the sequence if Demean is set.
	Order  int   `json:"order,omitempty"`
	Scale  Scale `json:"scale,omitempty"`
	Demean bool  `json:"demean,omitempty"`

	// States is needed for Structure features.
	States StatePredictor `json:"-"`
	// Threads does not affect the result. Zero means all processors.
	Threads int `json:"-"`
}

// Defaults returns the usual form of the method that has those features.
func Defaults(f Features) Options {
	switch f {
	case LPCC, Cepstrum:
		return Options{Features: f, Rule: Mahalanobis, Order: 4, Scale: Mean}
	case ACF:
		return Options{Features: f, Rule: Gaussian, Order: 30, Scale: OobatakeOoi}
	case Composition:
		return Options{Features: f, Rule: Gaussian}
	}
	return Options{Features: f, Rule: Logistic}
}

// Check reports a setting that is out of range.
func (o Options) Check() error {
	switch {
	case !slices.Contains([]Rule{Mahalanobis, Gaussian, Euclidean, Logistic}, o.Rule):
		return fmt.Errorf("unknown rule %q; use mahalanobis, gaussian, euclidean (the cepstral distance) or logistic", o.Rule)
	case o.Features == Structure && o.States == nil:
		return errors.New("structure features need a predictor of states")
	case o.Features == Structure, o.Features == Composition:
		return nil
	case !o.Features.Spectral():
		return fmt.Errorf("unknown features %q", o.Features)
	case o.Order < 1 || o.Order > MaxOrder:
		return fmt.Errorf("the order is %d; want 1 to %d", o.Order, MaxOrder)
	}
	_, err := o.Scale.indices()
	return err
}

// size returns the length of a vector.
func (o Options) size() int {
	switch o.Features {
	case Structure:
		return len(structureFeatures("A", make([]float32, len(protein.Eight))))
	case Composition:
		return protein.Unknown - 1 // the last fraction follows from the others
	}
	return o.Order
}

// describe returns a sequence's vector. The options must pass Check.
func (o Options) describe(seq protein.Sequence) ([]float64, error) {
	if !strings.ContainsFunc(string(seq.Residues), func(r rune) bool { return protein.Index(byte(r)) != protein.Unknown }) {
		return nil, errors.New("it has none of the 20 standard residues")
	}
	switch o.Features {
	case Structure:
		probabilities, err := o.States(seq)
		if err != nil {
			return nil, err
		}
		return structureFeatures(seq.Residues, probabilities), nil
	case Composition:
		return composition(seq.Residues)[:o.size()], nil
	}
	indices, err := o.Scale.indices()
	mean := make([]float64, o.Order)
	for _, values := range indices {
		floats.AddScaled(mean, 1/float64(len(indices)), o.coefficients(signal(seq.Residues, values, o.Demean)))
	}
	return mean, err
}

func (o Options) coefficients(x []float64) []float64 {
	switch o.Features {
	case Cepstrum:
		return fourierCepstrum(x, o.Order)
	case ACF:
		return meanProducts(x, o.Order)
	}
	return predictorCepstrum(levinsonDurbin(autocorrelation(x, o.Order)))
}

// Example is a described domain.
type Example struct {
	Vector []float64
	Class  Class
}

// Describe returns an example for each domain. No vector depends on a label or
// on another domain, so a benchmark needs them only once.
func (o Options) Describe(ctx context.Context, domains []Domain) ([]Example, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	examples := make([]Example, len(domains))
	group, ctx := errgroup.WithContext(ctx)
	if o.Threads <= 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	for first := range o.Threads {
		group.Go(func() error {
			for i := first; i < len(domains) && ctx.Err() == nil; i += o.Threads {
				vector, err := o.describe(domains[i].Sequence)
				if err != nil {
					return &protein.RecordError{ID: domains[i].ID, Err: err}
				}
				examples[i] = Example{vector, domains[i].Class}
			}
			return ctx.Err()
		})
	}
	return examples, group.Wait()
}
