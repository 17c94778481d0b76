package analysis

import (
	"context"

	"pleat/cd"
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
	}, mixture.Kind, mixture.Decode),
	stored(cdMethod{
		Name: "svd", Summary: "Haner and Mobley's projector and basis; for teaching",
		Fit: func(ctx context.Context, references []cd.Reference, s Settings) (cd.Estimator, error) {
			return as[cd.Estimator](svd.Options{Rank: s.Rank, FourClasses: s.FourClasses}.Fit(ctx, references))
		},
	}, svd.Kind, svd.Decode),
}
