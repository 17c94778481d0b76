package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pleat/cd"
	"pleat/eval"
	"pleat/eval/compare"
	"pleat/sequence/protein"
)

// CDBench benchmarks estimators of fractions.
type CDBench struct {
	Bench
	Methods Methods[cd.Reference, cd.Estimator]
	// Own, if named, is scored frozen in place of its method.
	Own Named[cd.Estimator]
	// Range, unless zero, is the part of each spectrum that is used.
	Range cd.Range
	// Load finds the sets that embedded models were fitted to.
	Load Loader[cd.Reference]
}

func (b CDBench) plan(ctx context.Context, data BenchData[cd.Reference]) (plan[cd.Reference], error) {
	p, err := newPlan(ctx, b.Bench, data, referenceItem)
	if err != nil {
		return p, err
	}
	if b.Range != (cd.Range{}) {
		for i := range p.samples {
			p.samples[i].Spectrum = p.samples[i].Spectrum.Cut(b.Range)
		}
	}
	_, err = cd.SharedRange(p.samples)
	return p, err
}

// Run scores each method on the same folds.
func (b CDBench) Run(ctx context.Context, data BenchData[cd.Reference]) (BenchResult, error) {
	p, err := b.plan(ctx, data)
	if err != nil {
		return BenchResult{}, err
	}
	result := BenchResult{Task: "cd", Design: p.Design}
	for _, method := range b.Methods {
		fit, frozen, err := fitter(b.Bench, CDMethods, method, b.Own)
		if err != nil {
			return result, err
		}
		outcomes, err := crossValidate(ctx, b.Bench, p, method.Name, eval.Validation[cd.Reference, cd.Spectrum, protein.Fractions]{
			Input: func(r cd.Reference) cd.Spectrum { return r.Spectrum },
			Fit: func(ctx context.Context, train []cd.Reference, seed uint64) (func(cd.Spectrum) (protein.Fractions, error), error) {
				model, err := fit(ctx, train, seed)
				return func(s cd.Spectrum) (protein.Fractions, error) { return b.predict(model, s) }, err
			},
		})
		if err != nil {
			return result, err
		}
		scored, err := scoreFractions(method.Name, p.scoredSamples(), outcomes)
		if err != nil {
			return result, err
		}
		if len(frozen) > 0 {
			scored.Fitting, scored.Overlap, scored.Note = Frozen, -1, "its training set is not known"
			if method.Name != b.Own.Name {
				b.countOverlap(ctx, &scored, method.ShippedData, p.scoredSamples())
			}
		}
		result.Methods = append(result.Methods, scored)
	}
	return result, result.summarise(ctx, b.Bench, p.groups)
}

// predict skips intervals that would cost a leave-one-out run in each fold,
// unless refitting was asked for at any cost.
func (b CDBench) predict(model cd.Estimator, s cd.Spectrum) (protein.Fractions, error) {
	predict := model.Predict
	if cheap, ok := model.(cd.PointEstimator); ok && !b.Refit {
		predict = cheap.PredictPoint
	}
	estimate, err := predict(s)
	return estimate.Fractions, err
}

// countOverlap counts the tested proteins that are in the named sets. If those
// cannot be had, the overlap stays unknown.
func (b CDBench) countOverlap(ctx context.Context, s *Scored, sets []string, tested []cd.Reference) {
	training, err := b.Load(ctx, sets...)
	if err != nil {
		return
	}
	s.Overlap = 0
	for _, r := range tested {
		if slices.ContainsFunc(training, func(t cd.Reference) bool {
			return slices.Equal(t.Spectrum.Cut(cd.Required).Values, r.Spectrum.Cut(cd.Required).Values)
		}) {
			s.Overlap++
		}
	}
	s.Note = fmt.Sprintf("%d of %d test spectra are in its training set, which may also hold other spectra of the same proteins", s.Overlap, len(tested))
}

func scoreFractions(name string, references []cd.Reference, outcomes []eval.Outcome[protein.Fractions]) (Scored, error) {
	s := Scored{Method: name, Fitting: Refitted, answered: make([]bool, len(outcomes))}
	classes, bounded := cd.KnownClasses(references), false
	for i, o := range outcomes {
		if s.answered[i] = o.Err == nil; o.Err != nil {
			if s.Failed++; s.Failed == len(outcomes) {
				return s, fmt.Errorf("%s: %s: %w", name, references[i].Name, o.Err)
			}
			continue
		}
		classes, bounded = min(classes, len(o.Answer)), bounded || o.Answer[0].Low > 0 || o.Answer[0].High < 1
		truth := references[i].Composition
		s.Points = append(s.Points, [2][2]float64{{truth.Of(protein.Helix), o.Answer[0].Value}, {truth.Of(protein.Sheet), o.Answer[1].Value}})
	}
	for k, class := range protein.Classes[:classes] {
		observed, values, fractions := make([]float64, len(outcomes)), make([]float64, len(outcomes)), make([]protein.Fraction, len(outcomes))
		for i, o := range outcomes {
			fractions[i] = o.Answer.Of(class)
			observed[i], values[i] = references[i].Composition.Of(class), fractions[i].Value
		}
		s.statistics = append(s.statistics, statistic{class.String() + "_rmsd", eval.RMSD(observed, values), k < len(protein.Summary)})
		if k >= len(protein.Summary) {
			continue
		}
		s.statistics = append(s.statistics,
			statistic{class.String() + "_r", eval.Correlation(observed, values), false},
			statistic{class.String() + "_bias", eval.Bias(observed, values), false})
		if bounded {
			s.statistics = append(s.statistics,
				statistic{class.String() + "_coverage", eval.Coverage(observed, fractions), false},
				statistic{class.String() + "_half_width", eval.Mean(func(i int) float64 { return fractions[i].HalfWidth }), false})
		}
	}
	return s, nil
}

// CombinedSources are what RunCombined can score. The first is the default.
var CombinedSources = []string{"combined", "cd", "sequence"}

// RunCombined scores the named CombinedSources. The CD model and the combination
// are refitted in each fold; the sequence models are the embedded ones. Every
// protein is combined, whatever its verdict.
func (b CDBench) RunCombined(ctx context.Context, data BenchData[cd.Reference], sources []string) (BenchResult, error) {
	// A reference without a sequence can still train the CD model.
	unsequenced := func(r cd.Reference) bool { return r.Residues == "" }
	data.Extra = slices.Concat(slices.DeleteFunc(slices.Clone(data.Tested), func(r cd.Reference) bool { return !unsequenced(r) }), data.Extra)
	if data.Tested = slices.DeleteFunc(slices.Clone(data.Tested), unsequenced); len(data.Tested) == 0 {
		return BenchResult{}, errors.New("no reference has a sequence; use sp175, smp180 or a table with a sequence row")
	}
	p, err := b.plan(ctx, data)
	if err != nil {
		return BenchResult{}, err
	}
	shipped, err := NewComparer()
	if err != nil {
		return BenchResult{}, err
	}
	fromSequence := shipped.sequenceCache()
	outcomes, err := crossValidate(ctx, b.Bench, p, "combined", eval.Validation[cd.Reference, cd.Reference, threeSources]{
		Input: func(r cd.Reference) cd.Reference {
			return cd.Reference{Name: r.Name, Spectrum: r.Spectrum, Residues: r.Residues}
		},
		Fit: func(ctx context.Context, train []cd.Reference, _ uint64) (predict func(cd.Reference) (threeSources, error), err error) {
			c := shipped
			if !b.Frozen {
				c, err = shipped.refit(ctx, train, fromSequence)
			}
			return func(r cd.Reference) (threeSources, error) { return c.allSources(r, fromSequence) }, err
		},
	})
	if err != nil {
		return BenchResult{}, err
	}
	result, tested := BenchResult{Task: "combined", Design: p.Design}, p.scoredSamples()
	for _, source := range sources {
		fractions := make([]eval.Outcome[protein.Fractions], len(outcomes))
		for i, o := range outcomes {
			fractions[i].Answer, fractions[i].Err = o.Answer.fractions[source], o.Err
		}
		scored, err := scoreFractions(source, tested, fractions)
		if err == nil {
			err = b.noteSources(ctx, &scored, tested)
		}
		if err != nil {
			return result, err
		}
		if source == "combined" {
			scored.statistics = append(scored.statistics, statistic{"flagged", eval.Share(func(i int) bool { return outcomes[i].Answer.verdict != compare.Agree }), false})
		}
		result.Methods = append(result.Methods, scored)
	}
	return result, result.summarise(ctx, b.Bench, p.groups)
}

// noteSources says which models behind a source were frozen, and what they had seen.
func (b CDBench) noteSources(ctx context.Context, s *Scored, tested []cd.Reference) error {
	if s.Method == "sequence" || b.Frozen {
		s.Fitting, s.Overlap = Frozen, -1
	}
	if b.Frozen && s.Method != "sequence" {
		b.countOverlap(ctx, s, CDMethods[0].ShippedData, tested)
		return nil
	}
	if s.Method == "cd" {
		return nil
	}
	sequences := make([]protein.Residues, len(tested))
	for i, r := range tested {
		sequences[i] = r.Residues
	}
	err := countNearCopies(s, sequences)
	s.Note = "the network is frozen; " + s.Note
	return err
}

type threeSources struct {
	fractions map[string]protein.Fractions
	verdict   compare.Verdict
}

func (c Comparer) allSources(r cd.Reference, fromSequence func(cd.Reference) (protein.Fractions, error)) (threeSources, error) {
	sequence, err := fromSequence(r)
	if err != nil {
		return threeSources{}, err
	}
	reading, err := c.CD.Read(r.Spectrum)
	if err != nil {
		return threeSources{}, err
	}
	judgement, err := c.Judge(Spectrum{Prepared: cd.Prepared{Spectrum: r.Spectrum}}, sequence)
	likelier, _ := c.Combined.Likelier(toReading(reading), sequence)
	return threeSources{map[string]protein.Fractions{
		"cd": reading.Fractions[:len(protein.Summary)], "sequence": sequence, "combined": c.Combined.Combine(likelier, sequence),
	}, judgement.Verdict}, err
}
