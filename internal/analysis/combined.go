package analysis

import (
	"context"
	"sync"

	"pleat/cd"
	"pleat/cd/mixture"
	"pleat/eval/compare"
	"pleat/sequence/protein"
)

// FitComparer fits the CD model and the combination to references, beside the
// embedded sequence models. The combination learns from the folded references
// that have a sequence, each read by Gaussians that have not seen it.
func FitComparer(ctx context.Context, references []cd.Reference) (Comparer, error) {
	c, err := newSequenceSide()
	if err != nil {
		return c, err
	}
	return c.refit(ctx, references, c.sequenceCache())
}

// sequenceCache returns a reference's fractions from its sequence, predicted
// once however many folds ask.
func (c Comparer) sequenceCache() func(cd.Reference) (protein.Fractions, error) {
	var cache sync.Map
	return func(r cd.Reference) (protein.Fractions, error) {
		once, _ := cache.LoadOrStore(r.Residues, sync.OnceValues(func() (protein.Fractions, error) {
			return c.SequenceFractions(protein.Sequence{ID: r.Name, Residues: r.Residues})
		}))
		return once.(func() (protein.Fractions, error))()
	}
}

func (c Comparer) refit(ctx context.Context, references []cd.Reference, fromSequence func(cd.Reference) (protein.Fractions, error)) (Comparer, error) {
	model, heldOut, err := mixture.Options{}.FitHeldOut(ctx, references)
	if err != nil {
		return c, err
	}
	var examples []compare.Example
	for i, r := range references {
		if r.Residues == "" || r.Unfolded() {
			continue
		}
		reading, err := heldOut[i].Read(r.Spectrum)
		if err != nil {
			return c, err
		}
		example := compare.Example{CD: reading.IfFolded, Truth: r.Composition}
		if example.Sequence, err = fromSequence(r); err != nil {
			return c, err
		}
		examples = append(examples, example)
	}
	c.CD = model
	c.Combined, err = compare.Options{}.Fit(ctx, examples)
	return c, err
}
