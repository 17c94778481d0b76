package mixture

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"pleat/cd"
	"pleat/internal/conformal"
	"pleat/sequence/protein"
)

// Options configures fitting. There is nothing to set: the level of noise is
// chosen, and the intervals are calibrated, on held-out references.
type Options struct{}

const innerFolds = 10

// noiseVariances are the candidates, in Δε², for the references' own noise.
var noiseVariances = []float64{0.02, 0.04, 0.08}

// calibration is what held-out references showed at one range.
type calibration struct {
	// Multipliers turn a standard deviation into a 95% half-width, for each of
	// protein.Classes, with the concentration known and without.
	Known, Shape [len(protein.Classes)]float64
	// ScaleBias is the mean log of the factor that a right spectrum is thought
	// to need, and ScaleWidth the 95% half-width around it.
	ScaleBias, ScaleWidth float64
	// Novelty is what a held-out reference exceeds about once in a hundred.
	Novelty float64
}

// fold is a mixture and the references that it has not seen.
type fold struct {
	components []component
	test       []int
}

// Fit returns a new model. It does not modify references.
func (o Options) Fit(ctx context.Context, references []cd.Reference) (*Model, error) {
	model, _, err := o.FitHeldOut(ctx, references)
	return model, err
}

// FitHeldOut also returns, for each reference, a model with the same
// calibration whose Gaussians have seen neither it nor its homologues.
func (Options) FitHeldOut(ctx context.Context, references []cd.Reference) (*Model, []*Model, error) {
	span, err := cd.SharedRange(references)
	if err != nil {
		return nil, nil, err
	}
	var folds []fold
	for train, test := range cd.HeldOut(references, innerFolds) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if folded := slices.DeleteFunc(slices.Clone(train), cd.Reference.Unfolded); len(folded) < conformal.MinScores {
			return nil, nil, fmt.Errorf("%d references are too few for 95%% intervals; give at least 25 unrelated, folded proteins", len(references))
		}
		folds = append(folds, fold{fitComponents(train, span), test})
	}
	s := settings{Range: span, Classes: cd.KnownClasses(references)}
	if s.NoiseVariance, err = chooseNoise(references, folds, span); err != nil {
		return nil, nil, err
	}
	if s.Calibrations, err = calibrate(references, folds, span, s.NoiseVariance); err != nil {
		return nil, nil, err
	}
	heldOut := make([]*Model, len(references))
	for _, f := range folds {
		model := &Model{settings: s, components: f.components}
		for _, i := range f.test {
			heldOut[i] = model
		}
	}
	return &Model{settings: s, components: fitComponents(references, span)}, heldOut, nil
}

// matchHeldOut visits each held-out reference at each range. Ranges that share
// their high end must be adjacent, and share one factorisation.
func matchHeldOut(references []cd.Reference, folds []fold, span cd.Range, ranges []cd.Range, noiseVariance float64,
	visit func(place int, r cd.Reference, x []float64, matches []match),
) error {
	for _, f := range folds {
		matches := make([]match, len(f.components))
		for start, end := 0, 0; start < len(ranges); start = end {
			high := ranges[start].High
			for end < len(ranges) && ranges[end].High == high {
				end++
			}
			views, err := newViews(f.components, span.High-high, noiseVariance)
			if err != nil {
				return err
			}
			whitened := make([][]float64, len(views))
			for _, i := range f.test {
				x := references[i].Spectrum.Cut(cd.Range{Low: span.Low, High: high}).Values
				for k, v := range views {
					whitened[k] = v.whiten(x)
				}
				for place := start; place < end; place++ {
					n := ranges[place].Len()
					for k, v := range views {
						matches[k] = v.match(x[:n], whitened[k])
					}
					visit(place, references[i], x[:n], matches)
				}
			}
		}
	}
	return nil
}

// chooseNoise returns the variance with the least held-out error in helix and
// sheet, over the ranges that people measure.
func chooseNoise(references []cd.Reference, folds []fold, span cd.Range) (float64, error) {
	ranges := []cd.Range{span, span.Intersect(cd.Range{Low: 190, High: span.High}), span.Intersect(cd.Range{Low: 200, High: span.High})}
	losses := make([]float64, len(noiseVariances))
	for i, variance := range noiseVariances {
		err := matchHeldOut(references, folds, span, ranges, variance, func(_ int, r cd.Reference, _ []float64, matches []match) {
			mean := weigh(matches, asMeasured).all.mean()
			for _, class := range []protein.Class{protein.Helix, protein.Sheet} {
				miss := mean.Of(class) - r.Composition.Of(class)
				losses[i] += miss * miss
			}
		})
		if err != nil {
			return 0, err
		}
	}
	return noiseVariances[floats.MinIdx(losses)], nil
}

func calibrate(references []cd.Reference, folds []fold, span cd.Range, noiseVariance float64) ([]calibration, error) {
	type scores struct {
		known, shape        [len(protein.Classes)][]float64
		logScale, novelties []float64
	}
	ranges := cd.CalibrationRanges(span)
	all := make([]scores, len(ranges))
	err := matchHeldOut(references, folds, span, ranges, noiseVariance, func(place int, r cd.Reference, x []float64, matches []match) {
		s := &all[place]
		known, shape := weigh(matches, asMeasured), weigh(matches, anyScale(x))
		for i, class := range protein.Classes {
			truth := r.Composition.Of(class)
			s.known[i] = append(s.known[i], math.Abs(known.all.mean().Of(class)-truth)/known.all.deviation(i))
			s.shape[i] = append(s.shape[i], math.Abs(shape.all.mean().Of(class)-truth)/shape.all.deviation(i))
		}
		s.logScale = append(s.logScale, shape.logScale)
		s.novelties = append(s.novelties, novelty(matches, 1))
	})
	if err != nil {
		return nil, err
	}
	calibrations := make([]calibration, len(ranges))
	for place, s := range all {
		c := &calibrations[place]
		for i := range protein.Classes {
			c.Known[i], c.Shape[i] = conformal.Bound(s.known[i]), conformal.Bound(s.shape[i])
		}
		c.ScaleBias = stat.Mean(s.logScale, nil)
		for i, logScale := range s.logScale {
			s.logScale[i] = math.Abs(logScale - c.ScaleBias)
		}
		c.ScaleWidth = conformal.Bound(s.logScale)
		slices.Sort(s.novelties)
		c.Novelty = stat.Quantile(0.99, stat.Empirical, s.novelties, nil)
	}
	return calibrations, nil
}
