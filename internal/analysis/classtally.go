package analysis

import (
	"context"
	"math/rand/v2"

	"pleat/eval"
)

// mostDrawn bounds the cost of the bootstrap. More groups than this are pooled
// at random, which leaves them independent and so leaves the intervals as they were.
const mostDrawn = 2000

// classTally scores a method that gives each of an item's parts one of a few
// classes. It counts by group of homologues, since those are what the bootstrap draws.
type classTally struct {
	names        []string
	place        []int // of each scored item's group
	confusion    eval.Confusion
	right        []eval.Ratio
	recall       [][]eval.Ratio // by class, then group
	precision    [][]eval.Ratio
	calibrations []eval.Calibration // nil until there is a probability
}

func newClassTally(names []string, groups []int) *classTally {
	t := &classTally{names: names, place: make([]int, len(groups)), confusion: eval.NewConfusion(len(names))}
	places := map[int]int{}
	for _, group := range groups {
		if _, seen := places[group]; !seen {
			places[group] = len(places)
		}
	}
	shuffled := rand.New(rand.NewPCG(0, 0)).Perm(len(places))
	for item, group := range groups {
		t.place[item] = shuffled[places[group]] % mostDrawn
	}
	drawn := min(len(places), mostDrawn)
	t.right = make([]eval.Ratio, drawn)
	for range names {
		t.recall, t.precision = append(t.recall, make([]eval.Ratio, drawn)), append(t.precision, make([]eval.Ratio, drawn))
	}
	return t
}

// add counts an answer for a scored item. probabilities may be nil.
func (t *classTally) add(item, observed, predicted int, probabilities []float64) {
	group, answer := t.place[item], answerRatio(observed == predicted)
	t.confusion[observed][predicted]++
	for _, ratios := range [][]eval.Ratio{t.right, t.recall[observed], t.precision[predicted]} {
		ratios[group] = ratios[group].Plus(answer)
	}
	if probabilities != nil {
		if t.calibrations == nil {
			t.calibrations = make([]eval.Calibration, len(t.right))
		}
		t.calibrations[group].Add(probabilities[predicted], observed == predicted)
	}
}

func answerRatio(right bool) eval.Ratio {
	if right {
		return eval.Ratio{Part: 1, Whole: 1}
	}
	return eval.Ratio{Whole: 1}
}

// scored returns the accuracy, the recall of each class, its precision if that
// is asked for, and the calibration error, as statistics of groups.
func (t *classTally) scored(method string, withPrecision bool) Scored {
	s := Scored{Method: method, Fitting: Refitted, Confusion: t.confusion, statistics: []statistic{{"accuracy", eval.Pooled(t.right), true}}}
	for c, name := range t.names {
		if withPrecision {
			s.statistics = append(s.statistics, statistic{"precision_" + name, eval.Pooled(t.precision[c]), false})
		}
		s.statistics = append(s.statistics, statistic{"recall_" + name, eval.Pooled(t.recall[c]), false})
	}
	if t.calibrations != nil {
		s.statistics = append(s.statistics, statistic{"ece", eval.CalibrationError(t.calibrations), false})
		groups := make([]int, len(t.calibrations))
		for i := range groups {
			groups[i] = i
		}
		s.Calibration = eval.PooledCalibration(t.calibrations, groups)
	}
	return s
}

// summariseGroups is summarise for methods that a classTally scored.
func (r *BenchResult) summariseGroups(ctx context.Context, b Bench) error {
	tested := r.Tested
	defer func() { r.Tested = tested }()
	r.Tested = min(r.Groups, mostDrawn)
	return r.summarise(ctx, b, nil)
}
