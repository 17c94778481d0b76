package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pleat/eval"
	"pleat/sequence/protein"
	"pleat/vsm/class"
)

// ClassScan lists settings to try. Every method is scored with each combination
// that applies to it, and an empty list keeps the method's own.
type ClassScan struct {
	Rules  []class.Rule
	Orders []int
	Scales []class.Scale
	Demean bool
}

// ClassVariant is a method with one combination of settings.
type ClassVariant struct {
	// Name is the method's, then the settings that a scan varies. Series is the same without the order.
	Name, Series string
	class.Options
}

// Variants returns the combinations for some of ClassMethods.
func (s ClassScan) Variants(methods []string, threads int) ([]ClassVariant, error) {
	var variants []ClassVariant
	for _, method := range methods {
		for _, scale := range orZero(s.Scales) {
			for _, rule := range orZero(s.Rules) {
				for _, order := range orZero(s.Orders) {
					o := ClassTuning{rule, order, scale, s.Demean}.Options(method, threads)
					if err := o.Check(); err != nil {
						return nil, err
					}
					if v := s.variant(o); !slices.ContainsFunc(variants, func(w ClassVariant) bool { return w.Name == v.Name }) {
						variants = append(variants, v)
					}
				}
			}
		}
	}
	return variants, nil
}

func orZero[T any](list []T) []T {
	if len(list) == 0 {
		return make([]T, 1)
	}
	return list
}

func (s ClassScan) variant(o class.Options) ClassVariant {
	parts := []string{string(o.Features)}
	if len(s.Scales) > 1 && o.Features.Spectral() {
		parts = append(parts, string(o.Scale))
	}
	if len(s.Rules) > 1 {
		parts = append(parts, string(o.Rule))
	}
	series := strings.Join(parts, ":")
	if len(s.Orders) > 1 && o.Features.Spectral() {
		return ClassVariant{series + ":" + strconv.Itoa(o.Order), series, o}
	}
	return ClassVariant{series, series, o}
}

// ClassBench benchmarks methods for the structural class.
type ClassBench struct {
	Bench
	Variants []ClassVariant
	// Own, if named, is scored frozen in place of its method.
	Own Named[*class.Model]
	// Subset, unless nil, names domains whose accuracy is also given apart.
	Subset map[string]bool
}

// domainItem gives each class the kind of composition by which folds are balanced.
func domainItem(d *class.Domain) item {
	typical := [class.Count]protein.States{"HHHHHH", "EEEEEE", "CCCCCC", "CCCCCC"}[d.Class]
	return item{d.ID, d.Residues, &d.Cluster, typical.Composition()}
}

// Run scores each variant on the same folds.
func (b ClassBench) Run(ctx context.Context, data BenchData[class.Domain]) (result BenchResult, err error) {
	if b.Subset != nil && !slices.ContainsFunc(data.Tested, func(d class.Domain) bool { return b.Subset[d.ID] }) {
		return result, errors.New("the subset names none of the tested domains")
	}
	p, err := newPlan(ctx, b.Bench, data, domainItem)
	if err != nil {
		return result, err
	}
	result = BenchResult{Task: "class", Design: p.Design, Classes: "abcd"}
	for _, v := range b.Variants {
		scored, err := b.runVariant(ctx, p, v)
		if err != nil {
			return result, err
		}
		result.Methods = append(result.Methods, scored)
	}
	return result, result.summariseGroups(ctx, b.Bench)
}

func (b ClassBench) runVariant(ctx context.Context, p plan[class.Domain], v ClassVariant) (Scored, error) {
	frozen, note, err := b.frozenModel(v)
	if err != nil {
		return Scored{}, err
	}
	answers, err := b.answer(ctx, p, v, frozen)
	if err != nil {
		return Scored{}, err
	}
	tally := newClassTally(class.Names[:], p.groups)
	subset := make([]eval.Ratio, len(tally.right))
	domains := p.scoredSamples()
	for k, d := range domains {
		answer := answers[p.scored[k]]
		if tally.add(k, int(d.Class), int(answer.Class), answer.Probabilities); b.Subset[d.ID] {
			subset[tally.place[k]] = subset[tally.place[k]].Plus(answerRatio(answer.Class == d.Class))
		}
	}
	scored := tally.scored(v.Name, false)
	if b.Subset != nil {
		scored.statistics = slices.Insert(scored.statistics, 1, statistic{"accuracy_subset", eval.Pooled(subset), true})
	}
	if v.Features == class.Structure { // its network is never refitted
		if err := countNearCopies(&scored, domainResidues(domains)); err != nil {
			return scored, err
		}
	}
	if frozen != nil {
		scored.Fitting, scored.Overlap, scored.Note = Frozen, -1, strings.TrimSuffix(note+"; "+scored.Note, "; ")
	}
	return scored, nil
}

// frozenModel returns the model that stands in for a variant, if one does, and what it has seen.
func (b ClassBench) frozenModel(v ClassVariant) (model *class.Model, note string, err error) {
	switch {
	case string(v.Features) == b.Own.Name:
		return b.Own.Model, "its training set is not known", nil
	case b.Frozen:
		model, err = ClassMethods[slices.Index(ClassMethods.Names(), string(v.Features))].Shipped()
		return model, "fitted to astral, less the relatives of 25pdb", err
	}
	return nil, "", nil
}

// answer returns a prediction for each scored sample, at its place among all the samples.
func (b ClassBench) answer(ctx context.Context, p plan[class.Domain], v ClassVariant, frozen *class.Model) ([]class.Prediction, error) {
	if frozen != nil {
		v.Options = frozen.Options()
		v.Threads = b.Settings.Threads
	}
	examples, err := v.Describe(ctx, p.samples)
	if err != nil {
		return nil, err
	}
	answers := make([]class.Prediction, len(examples))
	if frozen == nil && v.Rule != class.Logistic && p.Protocol != eval.Resubstitution {
		summary := v.Summarise(examples)
		for f, fold := range p.folds {
			held := make([]class.Example, len(fold.Test))
			for k, i := range fold.Test {
				held[k] = examples[i]
			}
			model, err := summary.Without(held)
			if err = errors.Join(err, ctx.Err()); err != nil {
				return nil, fmt.Errorf("%s: fold %d: %w", v.Name, f+1, err)
			}
			for _, i := range fold.Test {
				answers[i] = model.Classify(examples[i].Vector)
			}
		}
		return answers, nil
	}
	outcomes, err := crossValidate(ctx, b.Bench, plan[class.Example]{Design: p.Design, samples: examples, folds: p.folds}, v.Name, eval.Validation[class.Example, []float64, class.Prediction]{
		Input: func(e class.Example) []float64 { return e.Vector },
		Fit: func(ctx context.Context, train []class.Example, _ uint64) (_ func([]float64) (class.Prediction, error), err error) {
			model := frozen
			if model == nil {
				model, err = v.FitExamples(ctx, train)
			}
			return func(vector []float64) (class.Prediction, error) { return model.Classify(vector), nil }, err
		},
	})
	for _, o := range outcomes {
		answers[o.Item] = o.Answer
	}
	return answers, err
}
