package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"pleat/eval"
	"pleat/sequence"
	"pleat/sequence/homology"
	"pleat/sequence/protein"
	"pleat/sequence/sketch"
)

// SequenceBench benchmarks predictors of per-residue states.
type SequenceBench struct {
	Bench
	Methods Methods[protein.Chain, sequence.Predictor]
	// Own, if named, is scored frozen in place of its method.
	Own Named[sequence.Predictor]
	// Outside holds other programs' predictions.
	Outside []Named[[]protein.Chain]
	// TrainedOn is the training set of Own and the outside programs, or without
	// those of the embedded models, if the user knows it.
	TrainedOn []protein.Residues
	Alphabet  protein.Alphabet
}

// Run scores each method on the same folds.
func (b SequenceBench) Run(ctx context.Context, data BenchData[protein.Chain]) (BenchResult, error) {
	data.Tested = slices.DeleteFunc(slices.Clone(data.Tested), func(c protein.Chain) bool {
		return strings.Trim(string(c.States), string(protein.Masked)) == "" || b.Alphabet == protein.Eight && c.ThreeState
	})
	if len(data.Tested) == 0 {
		return BenchResult{}, fmt.Errorf("no chain is labelled in %d states", len(b.Alphabet))
	}
	if _, err := eval.Match(data.Tested, data.Tested); err != nil { // a repeated id
		return BenchResult{}, err
	}
	p, err := newPlan(ctx, b.Bench, data, chainItem)
	if err != nil {
		return BenchResult{}, err
	}
	result := BenchResult{Task: "sequence", Design: p.Design, Classes: string(b.Alphabet)}
	for _, method := range b.Methods {
		scored, err := b.runMethod(ctx, p, method)
		if errors.Is(err, sequence.ErrThreeStatesOnly) && len(b.Methods) == len(SequenceMethods) {
			continue
		} else if err != nil {
			return result, err
		}
		result.Methods = append(result.Methods, scored)
	}
	for _, outside := range b.Outside {
		pairs, err := eval.Match(p.scoredSamples(), outside.Model)
		if err != nil {
			return result, fmt.Errorf("%s: %w", outside.Name, err)
		}
		scored, err := b.score(outside.Name, pairs, nil)
		if scored.Fitting = Outside; err == nil {
			err = b.countOverlap(ctx, &scored, p.scoredSamples(), false)
		}
		if err != nil {
			return result, err
		}
		result.Methods = append(result.Methods, scored)
	}
	return result, result.summarise(ctx, b.Bench, p.groups)
}

func (b SequenceBench) runMethod(ctx context.Context, p plan[protein.Chain], method sequenceMethod) (Scored, error) {
	fit, frozen, err := fitter(b.Bench, SequenceMethods, method, b.Own)
	if err != nil {
		return Scored{}, err
	}
	outcomes, err := crossValidate(ctx, b.Bench, p, method.Name, eval.Validation[protein.Chain, protein.Sequence, sequence.Prediction]{
		Input: func(c protein.Chain) protein.Sequence { return c.Sequence },
		Fit: func(ctx context.Context, train []protein.Chain, seed uint64) (func(protein.Sequence) (sequence.Prediction, error), error) {
			model, err := fit(ctx, train, seed)
			return func(seq protein.Sequence) (sequence.Prediction, error) { return model.Predict(seq, b.Alphabet) }, err
		},
	})
	if err != nil {
		return Scored{}, err
	}
	chains := p.scoredSamples()
	pairs, probabilities := make([]eval.Pair, len(chains)), make([][]float32, len(chains))
	for i, o := range outcomes {
		if o.Err != nil {
			return Scored{}, fmt.Errorf("%s: %s: %w", method.Name, chains[i].ID, o.Err)
		}
		pairs[i], probabilities[i] = eval.Pair{ID: chains[i].ID, Observed: chains[i].States, Predicted: o.Answer.States}, o.Answer.Probabilities
	}
	scored, err := b.score(method.Name, pairs, probabilities)
	if scored.Fitting = Refitted; err != nil || len(frozen) == 0 {
		return scored, err
	}
	scored.Fitting = Frozen
	sketched := !slices.ContainsFunc(frozen, func(m sequenceMethod) bool { return m.Name == b.Own.Name || !m.Sketched })
	err = b.countOverlap(ctx, &scored, chains, sketched)
	if method.Cost != nil && method.Name != b.Own.Name {
		cost := method.Cost(p.samples) * time.Duration(len(p.folds)) / time.Duration(max(1, b.Settings.Threads))
		scored.Note += fmt.Sprintf("; --refit trains it in each fold, in %s", about(cost))
	}
	return scored, err
}

// countOverlap says how many of the chains a model that was not refitted may know.
func (b SequenceBench) countOverlap(ctx context.Context, s *Scored, chains []protein.Chain, sketched bool) error {
	s.Overlap, s.Note = -1, "its training set is not known; --trained-on counts the overlap"
	if sketched {
		if err := countNearCopies(s, residuesOf(chains)); err != nil || b.Own.Name != "" || b.Outside != nil {
			return err
		}
	}
	if b.TrainedOn == nil {
		return nil
	}
	found, err := homology.Overlapping(ctx, residuesOf(chains), b.TrainedOn, b.Settings.Threads)
	if len(found) >= s.Overlap { // what the sketch knows is never unsaid
		s.Overlap, s.Note = len(found), fmt.Sprintf("%d of %d test chains have a homologue in its training set", len(found), len(chains))
	}
	return err
}

// countNearCopies counts the sequences that the embedded predictors were trained on.
func countNearCopies(s *Scored, sequences []protein.Residues) error {
	training, err := embedded(sketch.Kind, sketch.Decode)
	if err != nil {
		return err
	}
	s.Overlap = len(slices.DeleteFunc(slices.Clone(sequences), func(r protein.Residues) bool { return !training.Recognises(r) }))
	s.Note = fmt.Sprintf("%d of %d test chains have a near copy in the embedded predictor's training data", s.Overlap, len(sequences))
	return nil
}

func residuesOf(chains []protein.Chain) []protein.Residues {
	residues := make([]protein.Residues, len(chains))
	for i, c := range chains {
		residues[i] = c.Residues
	}
	return residues
}

// score turns predictions into statistics. probabilities may be nil.
func (b SequenceBench) score(name string, pairs []eval.Pair, probabilities [][]float32) (Scored, error) {
	report, err := eval.Scoring{Reduction: b.Settings.Reduction}.Score(pairs)
	if err != nil {
		return Scored{}, fmt.Errorf("%s: %w", name, err)
	}
	s, shown, all := Scored{Method: name}, report.Three, []*eval.Scores{report.Three}
	if b.Alphabet == protein.Eight {
		if report.Eight == nil {
			return s, fmt.Errorf("%s: %w", name, sequence.ErrThreeStatesOnly)
		}
		shown, all = report.Eight, append(all, report.Eight)
	}
	for _, scores := range all {
		for _, metric := range eval.Metrics {
			s.statistics = append(s.statistics, statistic{scores.Name(metric), eval.Pooled(scores.Ratios(metric)), true})
		}
	}
	for k, state := range shown.Alphabet {
		for _, metric := range []eval.Metric{eval.Q, eval.SOV99} {
			ratios := make([]eval.Ratio, len(shown.Chains))
			for i, chain := range shown.Chains {
				ratios[i] = chain.ByState[k][metric]
			}
			s.statistics = append(s.statistics, statistic{fmt.Sprintf("%s_%c", shown.Name(metric), state), eval.Pooled(ratios), false})
		}
	}
	s.Confusion = shown.Confusion
	calibrations := make([]eval.Calibration, len(pairs))
	for i, pair := range pairs {
		s.Points = append(s.Points, helixAndStrand(pair))
		if b.Alphabet == protein.Three {
			pair.Observed = pair.Observed.Reduce(b.Settings.Reduction)
		}
		if probabilities != nil {
			calibrations[i].AddChain(pair, b.Alphabet, probabilities[i])
		}
	}
	if probabilities != nil {
		s.statistics = append(s.statistics, statistic{"ece", eval.CalibrationError(calibrations), false})
		everything := make([]int, len(pairs))
		for i := range everything {
			everything[i] = i
		}
		s.Calibration = eval.PooledCalibration(calibrations, everything)
	}
	return s, nil
}

// helixAndStrand returns the observed and predicted shares of the unmasked residues.
func helixAndStrand(pair eval.Pair) (point [2][2]float64) {
	observed, predicted := pair.Observed.Reduce(protein.Standard), pair.Predicted.Reduce(protein.Standard)
	share := 1 / float64(len(observed)-strings.Count(string(observed), string(protein.Masked)))
	for i := range len(observed) {
		for side, state := range [2]byte{observed[i], predicted[i]} {
			if k := strings.IndexByte("HE", state); k >= 0 && observed[i] != protein.Masked {
				point[k][side] += share
			}
		}
	}
	return point
}
