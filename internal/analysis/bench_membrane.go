package analysis

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"pleat/eval"
	"pleat/hmm/membrane"
	"pleat/sequence/protein"
)

// MembraneBench benchmarks predictors of membrane topology.
type MembraneBench struct {
	Bench
	Methods Methods[membrane.Chain, membrane.Predictor]
	// AnyProtocol says that the user named none, so a set's own folds serve whatever their number.
	AnyProtocol bool
	// Unexplained, if set, is told of the proteins that a method could not
	// learn from or predict, because no path of its model fits them.
	Unexplained func(method string, ids []string)
}

// Run scores each method on the same folds.
func (b MembraneBench) Run(ctx context.Context, data BenchData[membrane.Chain]) (BenchResult, error) {
	p, err := b.plan(ctx, data)
	if err != nil {
		return BenchResult{}, err
	}
	result := BenchResult{Task: "membrane", Design: p.Design, Classes: membrane.Labels}
	for _, method := range b.Methods {
		scored, err := b.runMethod(ctx, p, method)
		if err != nil {
			return result, err
		}
		result.Methods = append(result.Methods, scored)
	}
	return result, result.summarise(ctx, b.Bench, p.groups)
}

// plan uses the folds that a set was published with, unless others are asked for.
func (b MembraneBench) plan(ctx context.Context, data BenchData[membrane.Chain]) (plan[membrane.Chain], error) {
	describe := func(c *membrane.Chain) item { return item{name: c.ID, residues: c.Residues, cluster: &c.Cluster} }
	folds := publishedFolds(data.Tested)
	if len(folds) < 2 || len(data.Extra) > 0 || b.RandomFolds || b.Clusters != nil || !b.AnyProtocol && b.Protocol != eval.NFold(len(folds)) {
		return newPlan(ctx, b.Bench, data, describe)
	}
	b.Protocol, b.RandomFolds = eval.NFold(len(folds)), true // spares the clustering
	p, err := newPlan(ctx, b.Bench, data, describe)
	p.folds, p.Grouping = folds, "the folds are the set's own"
	for i := range p.Members {
		p.Members[i].Fold = data.Tested[i].Fold
	}
	return p, err
}

// publishedFolds returns nil unless the chains are one set, listed fold by fold.
func publishedFolds(chains []membrane.Chain) (folds []eval.Fold) {
	var tests [][]int
	for i, c := range chains {
		if c.Fold == len(tests)+1 {
			tests = append(tests, nil)
		} else if c.Fold == 0 || c.Fold != len(tests) {
			return nil
		}
		tests[c.Fold-1] = append(tests[c.Fold-1], i)
	}
	for _, test := range tests {
		folds = append(folds, eval.NewFold(len(chains), test))
	}
	return folds
}

func (b MembraneBench) runMethod(ctx context.Context, p plan[membrane.Chain], method membraneMethod) (Scored, error) {
	b.Frozen = b.Frozen || method.Fit == nil
	fit, frozen, err := fitter(b.Bench, MembraneMethods, method, Named[membrane.Predictor]{})
	if err != nil {
		return Scored{}, err
	}
	var mutex sync.Mutex
	unexplained := map[string]bool{}
	outcomes, err := crossValidate(ctx, b.Bench, p, method.Name, eval.Validation[membrane.Chain, protein.Residues, membrane.Prediction]{
		Input: func(c membrane.Chain) protein.Residues { return c.Residues },
		Fit: func(ctx context.Context, train []membrane.Chain, seed uint64) (func(protein.Residues) (membrane.Prediction, error), error) {
			model, err := fit(ctx, train, seed)
			if err != nil {
				return nil, err
			}
			mutex.Lock()
			defer mutex.Unlock()
			for _, id := range model.Unexplained() {
				unexplained[id] = true
			}
			return model.Predict, nil
		},
	})
	if err != nil {
		return Scored{}, err
	}
	chains := p.scoredSamples()
	scored, err := scoreTopologies(method.Name, chains, outcomes)
	if scored.Fitting = Refitted; len(frozen) > 0 {
		scored.Fitting, scored.Overlap, scored.Note = Frozen, -1, "it may have learnt from these proteins; the embedded models learnt from all of deeptmhmm"
	}
	for i, o := range outcomes {
		if o.Err != nil {
			unexplained[chains[i].ID] = true
		}
	}
	if len(unexplained) > 0 && b.Unexplained != nil {
		b.Unexplained(method.Name, slices.Sorted(maps.Keys(unexplained)))
	}
	return scored, err
}

// scoreTopologies counts a protein without an answer as wrong in every residue.
func scoreTopologies(method string, chains []membrane.Chain, outcomes []eval.Outcome[membrane.Prediction]) (Scored, error) {
	s := Scored{Method: method, Confusion: eval.NewConfusion(len(membrane.Labels))}
	// A set that marks no signal peptide cannot say that a predicted one is wrong.
	marksSignals := slices.ContainsFunc(chains, func(c membrane.Chain) bool { return c.Topology.Cleavage() > 0 })
	verdicts, pairs, calibrations := make([]topologyVerdict, len(chains)), make([]eval.Pair, len(chains)), make([]eval.Calibration, len(chains))
	s.Calibration = new(eval.Calibration)
	for i, c := range chains {
		truth, predicted := c.Topology, outcomes[i].Answer.Topology
		verdicts[i].class = truth.Class()
		pairs[i] = eval.Pair{ID: c.ID, Observed: threeStatesOf(truth), Predicted: protein.States(strings.Repeat(string(protein.Masked), len(truth)))}
		if outcomes[i].Err != nil {
			continue
		}
		verdicts[i].Agreement = membrane.Compare(truth, predicted)
		verdicts[i].Signal = verdicts[i].Signal || !marksSignals
		verdicts[i].called, verdicts[i].sameCleavage = predicted.Class(), truth.Cleavage() == predicted.Cleavage()
		pairs[i].Predicted = threeStatesOf(predicted)
		calibrations[i].Add(outcomes[i].Answer.Confidence, verdicts[i].Whole())
		s.Calibration.Add(outcomes[i].Answer.Confidence, verdicts[i].Whole())
		s.addLabels(truth, predicted)
	}
	report, err := eval.Scoring{}.Score(pairs)
	if err != nil {
		return s, fmt.Errorf("%s: %w", method, err)
	}
	s.statistics = topologyStatistics(verdicts)
	for _, metric := range []eval.Metric{eval.Q, eval.SOV99} {
		s.statistics = append(s.statistics, statistic{report.Three.Name(metric), eval.Pooled(report.Three.Ratios(metric)), true})
	}
	s.statistics = append(s.statistics, statistic{"ece", eval.CalibrationError(calibrations), false})
	return s, nil
}

// threeStatesOf spells membrane, inside and outside as H, E and C, which Q3 and SOV are defined on.
func threeStatesOf(t membrane.Topology) protein.States {
	return protein.States(strings.Map(func(label rune) rune { return rune("ECHCHE"[strings.IndexRune(membrane.Labels, label)]) }, string(t)))
}

// addLabels counts a chain's residues, and its shares of membrane helix and strand.
func (s *Scored) addLabels(truth, predicted membrane.Topology) {
	for i := range len(truth) {
		s.Confusion[strings.IndexByte(membrane.Labels, truth[i])][strings.IndexByte(membrane.Labels, predicted[i])]++
	}
	share := func(t membrane.Topology, label rune) float64 {
		return float64(strings.Count(string(t), string(label))) / float64(len(t))
	}
	s.Points = append(s.Points, [2][2]float64{
		{share(truth, membrane.Helix), share(predicted, membrane.Helix)},
		{share(truth, membrane.Strand), share(predicted, membrane.Strand)},
	})
}

// topologyVerdict is how one protein was predicted.
type topologyVerdict struct {
	membrane.Agreement
	class, called membrane.Class
	sameCleavage  bool
}

// topologyStatistics leaves out those of classes that the set lacks.
func topologyStatistics(verdicts []topologyVerdict) (statistics []statistic) {
	add := func(name string, holds func(topologyVerdict) bool, classes ...membrane.Class) {
		ratios := make([]eval.Ratio, len(verdicts))
		for i, v := range verdicts {
			if slices.Contains(classes, v.class) {
				if ratios[i].Whole = 1; holds(v) {
					ratios[i].Part = 1
				}
			}
		}
		if share := eval.Pooled(ratios); !math.IsNaN(share.Of(len(ratios))) {
			statistics = append(statistics, statistic{name, share, true})
		}
	}
	whole := func(v topologyVerdict) bool { return v.Whole() }
	inMembrane := func(v topologyVerdict) bool { return v.called.InMembrane() }
	barrel := func(v topologyVerdict) bool { return v.called == membrane.Barrel }
	add("accuracy", whole, membrane.Classes[:]...)
	for _, class := range membrane.Classes {
		add("accuracy_"+strings.ToLower(strings.ReplaceAll(string(class), "+", "_")), whole, class)
	}
	add("crossings_right", func(v topologyVerdict) bool { return v.Crossings }, membrane.Helical, membrane.SignalHelical)
	add("membrane_found", inMembrane, membrane.Helical, membrane.SignalHelical)
	add("false_membrane_glob", inMembrane, membrane.Globular)
	add("false_membrane_sp", inMembrane, membrane.Secreted)
	add("barrels_found", barrel, membrane.Barrel)
	add("false_barrels", barrel, membrane.Globular, membrane.Secreted, membrane.Helical, membrane.SignalHelical)
	add("cleavage_exact", func(v topologyVerdict) bool { return v.sameCleavage }, membrane.Secreted, membrane.SignalHelical, membrane.Barrel)
	return statistics
}
