package analysis

import (
	"context"

	"pleat/cd"
	"pleat/cd/classic"
	"pleat/cd/mixture"
	"pleat/cd/svd"
)

type cdMethod = Method[cd.Reference, cd.Estimator]

// CDMethods estimate fractions from a spectrum.
var CDMethods = Methods[cd.Reference, cd.Estimator]{
	stored(cdMethod{
		Name: "mixture", Summary: "local Gaussians with calibrated intervals; knows unfolded protein",
		Fit: func(ctx context.Context, references []cd.Reference, _ Settings) (cd.Estimator, error) {
			return as[cd.Estimator](mixture.Options{}.Fit(ctx, references))
		},
		Shipped: func() (cd.Estimator, error) { return as[cd.Estimator](shippedMixture()) }, ShippedData: []string{"smp180", "disordered"},
	}, mixture.Kind, mixture.Decode),
	stored(cdMethod{
		Name: "svd", Summary: "Haner and Mobley's projector and basis; for teaching", ShippedData: []string{"sp175"},
		Fit: func(ctx context.Context, references []cd.Reference, s Settings) (cd.Estimator, error) {
			return as[cd.Estimator](svd.Options{Rank: s.Rank, FourClasses: s.FourClasses}.Fit(ctx, references))
		},
	}, svd.Kind, svd.Decode),
	classicMethod(classic.SELCON3, "self-consistent SVD on the nearest references"),
	classicMethod(classic.CDSSTR, "SVD on random subsets of eight references"),
	classicMethod(classic.CONTINLL, "ridge regression on the nearest references"),
}

func classicMethod(method classic.Method, summary string) cdMethod {
	const defaultData = "sp175"
	return cdMethod{
		Name: string(method), Summary: summary + " (--data " + defaultData + ")", DefaultData: defaultData,
		Fit: func(ctx context.Context, references []cd.Reference, s Settings) (cd.Estimator, error) {
			return as[cd.Estimator](classic.Options{Method: method, Seed: s.Seed, Threads: s.Threads}.Fit(ctx, references))
		},
	}
}
