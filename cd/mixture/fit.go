package mixture

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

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
	test       []cd.Reference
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
	foldOf := make([]int, len(references))
	for train, test := range cd.HeldOut(references, innerFolds) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if folded := slices.DeleteFunc(slices.Clone(train), cd.Reference.Unfolded); len(folded) < conformal.MinScores {
			return nil, nil, fmt.Errorf("%d references are too few for 95%% intervals; give at least 25 unrelated, folded proteins", len(references))
		}
		f := fold{components: fitComponents(train, span)}
		for _, i := range test {
			f.test, foldOf[i] = append(f.test, references[i]), len(folds)
		}
		folds = append(folds, f)
	}
	s := settings{Range: span, Classes: cd.KnownClasses(references)}
	if s.NoiseVariance, err = chooseNoise(folds, span); err != nil {
		return nil, nil, err
	}
	// A range is calibrated when it is first needed: a benchmark needs only one.
	var calibrations []func() (calibration, error)
	for _, r := range cd.CalibrationRanges(span) {
		calibrations = append(calibrations, sync.OnceValues(func() (calibration, error) { return calibrate(folds, span, r, s.NoiseVariance) }))
	}
	foldModels, heldOut := make([]*Model, len(folds)), make([]*Model, len(references))
	for f := range folds {
		foldModels[f] = &Model{settings: s, components: folds[f].components, calibrations: calibrations}
	}
	for i, f := range foldOf {
		heldOut[i] = foldModels[f]
	}
	return &Model{settings: s, components: fitComponents(references, span), calibrations: calibrations}, heldOut, nil
}

// matchHeldOut visits each held-out reference at each range. The ranges share
// their high end, and so one factorisation; the first is the widest.
func matchHeldOut(folds []fold, span cd.Range, ranges []cd.Range, noiseVariance float64, visit func(truth protein.Composition, x []float64, matches []match)) error {
	for _, f := range folds {
		views, err := newViews(f.components, span.High-ranges[0].High, noiseVariance)
		if err != nil {
			return err
		}
		whitened, matches := make([][]float64, len(views)), make([]match, len(views))
		for _, reference := range f.test {
			x := reference.Spectrum.Cut(ranges[0]).Values
			for k, v := range views {
				whitened[k] = v.whiten(x)
			}
			for _, r := range ranges {
				for k, v := range views {
					matches[k] = v.match(x[:r.Len()], whitened[k])
				}
				visit(reference.Composition, x[:r.Len()], matches)
			}
		}
	}
	return nil
}

// chooseNoise returns the variance with the least held-out error in helix and
// sheet, over the ranges that people measure.
func chooseNoise(folds []fold, span cd.Range) (float64, error) {
	ranges := []cd.Range{span, span.Intersect(cd.Range{Low: 190, High: span.High}), span.Intersect(cd.Range{Low: 200, High: span.High})}
	losses := make([]float64, len(noiseVariances))
	for i, variance := range noiseVariances {
		err := matchHeldOut(folds, span, ranges, variance, func(truth protein.Composition, _ []float64, matches []match) {
			mean := weigh(matches, asMeasured).all.mean()
			for _, class := range []protein.Class{protein.Helix, protein.Sheet} {
				miss := mean.Of(class) - truth.Of(class)
				losses[i] += miss * miss
			}
		})
		if err != nil {
			return 0, err
		}
	}
	return noiseVariances[floats.MinIdx(losses)], nil
}

func calibrate(folds []fold, span, r cd.Range, noiseVariance float64) (calibration, error) {
	var knownScores, shapeScores [len(protein.Classes)][]float64
	var logScales, novelties []float64
	err := matchHeldOut(folds, span, []cd.Range{r}, noiseVariance, func(truth protein.Composition, x []float64, matches []match) {
		known, shape := weigh(matches, asMeasured), weigh(matches, anyScale(x))
		for i, class := range protein.Classes {
			knownScores[i] = append(knownScores[i], math.Abs(known.all.mean().Of(class)-truth.Of(class))/known.all.deviation(i))
			shapeScores[i] = append(shapeScores[i], math.Abs(shape.all.mean().Of(class)-truth.Of(class))/shape.all.deviation(i))
		}
		logScales, novelties = append(logScales, shape.logScale), append(novelties, novelty(matches, 1))
	})
	var c calibration
	if err != nil {
		return c, err
	}
	for i := range protein.Classes {
		c.Known[i], c.Shape[i] = conformal.Bound(knownScores[i]), conformal.Bound(shapeScores[i])
	}
	c.ScaleBias = stat.Mean(logScales, nil)
	for i, logScale := range logScales {
		logScales[i] = math.Abs(logScale - c.ScaleBias)
	}
	c.ScaleWidth = conformal.Bound(logScales)
	slices.Sort(novelties)
	c.Novelty = stat.Quantile(0.99, stat.Empirical, novelties, nil)
	return c, nil
}
