package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"pleat/eval"
	"pleat/sequence/protein"
	"pleat/vsm"
	"pleat/vsm/segments"
)

// SegmentsBench benchmarks methods on segments whose boundaries are given.
type SegmentsBench struct {
	Bench
	Methods Methods[protein.Chain, segments.Classifier]
	// Own, if named, is scored frozen in place of its method.
	Own Named[segments.Classifier]

	// vsm and lsa are scored with each combination of these. An empty list is the default.
	Vocabularies []vsm.Vocabulary
	Ks, Ranks    []int
	// Together fits their spaces to the test segments too, without the labels.
	Together bool

	// Split, unless zero, trains on that many chains from the start and tests on the next that many.
	Split [2]int
	// EachSegment calls each training segment by all the others.
	EachSegment bool
}

// leaveSegmentOut is the protocol of SegmentsBench.EachSegment.
const leaveSegmentOut eval.Protocol = "leave-segment-out"

// Run scores each method on the same folds, which keep a chain's segments together.
func (b SegmentsBench) Run(ctx context.Context, data BenchData[protein.Chain]) (result BenchResult, err error) {
	if data, err = b.divide(data); err != nil {
		return result, err
	}
	if b.EachSegment {
		b.Protocol = eval.Resubstitution
	}
	p, err := newPlan(ctx, b.Bench, data, chainItem)
	if err != nil {
		return result, err
	}
	result = BenchResult{Task: "segments", Design: p.Design, Classes: string(protein.Three)}
	if b.EachSegment {
		result.Protocol, result.Grouping = leaveSegmentOut, "a segment's own chain is among its references"
	}
	for _, method := range b.Methods {
		for _, v := range b.variants(method) {
			scored, err := b.runVariant(ctx, p, method, v)
			if err != nil {
				return result, err
			}
			result.Methods = append(result.Methods, scored)
		}
	}
	return result, result.summariseGroups(ctx, b.Bench)
}

func (b SegmentsBench) divide(data BenchData[protein.Chain]) (BenchData[protein.Chain], error) {
	data.Tested = slices.DeleteFunc(slices.Clone(data.Tested), func(c protein.Chain) bool { return segments.Spans(c.States, b.Settings.Reduction) == nil })
	train, test := b.Split[0], b.Split[1]
	switch {
	case len(data.Tested) == 0:
		return data, errors.New("no chain has a labelled residue")
	case train+test > len(data.Tested):
		return data, fmt.Errorf("a split of %d/%d needs %d chains, and there are %d", train, test, train+test, len(data.Tested))
	case train > 0 && b.EachSegment:
		data.Tested = data.Tested[:train]
	case train > 0:
		data.Tested, data.Extra, data.OneFold = data.Tested[train:train+test], slices.Concat(data.Tested[:train], data.Extra), true
	}
	return data, nil
}

// variants names each combination by the settings that vary.
func (b SegmentsBench) variants(method segmentMethod) (variants []Named[SegmentTuning]) {
	if !IsSegmentLibrary(method.Name) || method.Name == b.Own.Name {
		return []Named[SegmentTuning]{{Name: method.Name}}
	}
	ranks := b.Ranks
	if method.Name == SegmentsVSM {
		ranks = nil
	}
	for _, vocabulary := range orZero(b.Vocabularies) {
		for _, rank := range orZero(ranks) {
			for _, k := range orZero(b.Ks) {
				name := method.Name
				if len(b.Vocabularies) > 1 {
					name += ":" + vocabulary.Name
				}
				if len(ranks) > 1 {
					name += fmt.Sprintf(":rank%d", rank)
				}
				if len(b.Ks) > 1 {
					name += fmt.Sprintf(":k%d", k)
				}
				variants = append(variants, Named[SegmentTuning]{name, SegmentTuning{vocabulary, k, rank}})
			}
		}
	}
	return variants
}

func (b SegmentsBench) runVariant(ctx context.Context, p plan[protein.Chain], method segmentMethod, v Named[SegmentTuning]) (Scored, error) {
	method.Fit = b.fit(p.samples, method, v.Model)
	fit, frozen, err := fitter(b.Bench, SegmentMethods, method, b.Own)
	if err != nil {
		return Scored{}, err
	}
	calls, err := b.call(ctx, p, v.Name, fit)
	if err != nil {
		return Scored{}, err
	}
	tally, chains, count := newClassTally(segments.StateNames[:], p.groups), p.scoredSamples(), 0
	for item, chain := range chains {
		for i, span := range segments.Spans(chain.States, b.Settings.Reduction) {
			call := calls[item][i]
			tally.add(item, protein.Three.Index(span.State), protein.Three.Index(call.State), call.Shares)
			count++
		}
	}
	scored := tally.scored(v.Name, true)
	if frozen != nil {
		scored.Fitting = Frozen
	}
	if method.Name == b.Own.Name {
		scored.Overlap, scored.Note = -1, "its training set is not known"
	} else if frozen != nil || method.Name == segmentsNetwork {
		err = countNearCopies(&scored, residuesOf(chains))
	}
	scored.Note = strings.TrimSuffix(fmt.Sprintf("%d segments; %s", count, scored.Note), "; ")
	return scored, err
}

// fit returns a method's Fit, with what its folds can share.
func (b SegmentsBench) fit(all []protein.Chain, method segmentMethod, tuning SegmentTuning) func(context.Context, []protein.Chain, Settings) (segments.Classifier, error) {
	switch {
	case IsSegmentLibrary(method.Name):
		o := tuning.options(method.Name, b.Settings.Reduction)
		if b.Together {
			o.Corpus = segments.Cut(all, o.Reduction)
		}
		return func(ctx context.Context, train []protein.Chain, _ Settings) (segments.Classifier, error) {
			return as[segments.Classifier](o.Fit(ctx, train))
		}
	case method.Name == segmentsNetwork:
		predict, known := networkStates(protein.Three), map[protein.Residues]func() ([]float32, error){}
		for _, chain := range all {
			known[chain.Residues] = sync.OnceValues(func() ([]float32, error) { return predict(chain.Sequence) })
		}
		o := segments.RegressionOptions{Reduction: b.Settings.Reduction, States: func(seq protein.Sequence) ([]float32, error) { return known[seq.Residues]() }}
		return func(ctx context.Context, train []protein.Chain, _ Settings) (segments.Classifier, error) {
			return as[segments.Classifier](o.Fit(ctx, train))
		}
	}
	return method.Fit
}

// call returns the calls on each scored chain's spans.
func (b SegmentsBench) call(ctx context.Context, p plan[protein.Chain], name string, fit func(context.Context, []protein.Chain, uint64) (segments.Classifier, error)) (calls [][]segments.Call, err error) {
	if b.EachSegment {
		model, err := fit(ctx, p.samples, b.Settings.Seed)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		library, ok := model.(*segments.Library)
		if !ok {
			return nil, fmt.Errorf("%s cannot leave out single segments; use --method vsm,lsa", name)
		}
		rest := library.LeaveOneOut()
		for _, chain := range p.samples {
			n := len(segments.Spans(chain.States, b.Settings.Reduction))
			calls, rest = append(calls, rest[:n]), rest[n:]
		}
		return calls, nil
	}
	outcomes, err := crossValidate(ctx, b.Bench, p, name, eval.Validation[protein.Chain, SegmentedChain, []segments.Call]{
		Input: func(chain protein.Chain) SegmentedChain {
			spans := segments.Spans(chain.States, b.Settings.Reduction)
			for i := range spans {
				spans[i].State = protein.Masked
			}
			return SegmentedChain{Sequence: chain.Sequence, Spans: spans}
		},
		Fit: func(ctx context.Context, train []protein.Chain, seed uint64) (func(SegmentedChain) ([]segments.Call, error), error) {
			model, err := fit(ctx, train, seed)
			return func(c SegmentedChain) ([]segments.Call, error) {
				calls, err := model.Classify(c.Sequence, c.Spans)
				for i := range calls {
					calls[i].Neighbours = nil // they would keep every fold's library alive
				}
				return calls, err
			}, err
		},
	})
	for _, o := range outcomes {
		calls, err = append(calls, o.Answer), errors.Join(err, o.Err)
	}
	return calls, err
}
