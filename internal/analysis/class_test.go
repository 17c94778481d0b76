package analysis

import (
	"math"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pleat/eval"
	"pleat/eval/evaltest"
	"pleat/vsm/class"
)

func TestEveryClassMethodConforms(t *testing.T) {
	domains := func() (all []class.Domain) {
		for i, chain := range evaltest.Simulate(1, 70) {
			all = append(all, class.Domain{Sequence: chain.Sequence, Class: class.Class(i % 2)})
		}
		return all
	}
	conform(t, ClassMethods, domains, func(t *testing.T, model *class.Model) class.Prediction {
		p, err := model.Predict(evaltest.Simulate(2, 1)[0].Sequence)
		if err != nil || p.Class > class.AllBeta || len(p.Distances)+len(p.Probabilities) != class.Count {
			t.Errorf("got %+v, %v", p, err)
		}
		return p
	})
}

func TestClassOfGivesTheLikeliestClass(t *testing.T) {
	call := must(ClassOf(evaltest.Simulate(3, 1)[0].Sequence))
	if math.Abs(floats.Sum(call.Probabilities)-1) > 1e-9 || floats.MaxIdx(call.Probabilities) != int(call.Class) {
		t.Errorf("got %+v", call)
	}
}

// Labels that say nothing of the sequences can be learnt by heart, but not predicted.
func TestClassBenchDoesNotSeeItsTestLabels(t *testing.T) {
	var data BenchData[class.Domain]
	for i, chain := range evaltest.Simulate(4, 100) {
		data.Tested = append(data.Tested, class.Domain{Sequence: chain.Sequence, Class: class.Class(i % class.Count), Cluster: strconv.Itoa(i / 2)})
	}
	b := ClassBench{Variants: must(ClassScan{Orders: []int{20}}.Variants([]string{"lpcc"}, 1))}
	for protocol, bounds := range map[eval.Protocol][2]float64{eval.Resubstitution: {0.9, 1}, eval.Jackknife: {0.1, 0.4}, eval.NFold(10): {0.1, 0.4}} {
		b.Protocol = protocol
		if got := must(b.Run(t.Context(), data)).Methods[0].Figures[0].Value; got < bounds[0] || got > bounds[1] {
			t.Errorf("%s: accuracy %v, want %v", protocol, got, bounds)
		}
	}
}

func TestClassTallyPoolsGroupsWithoutChangingTheInterval(t *testing.T) {
	const n = 5 * mostDrawn
	groups := make([]int, n)
	for i := range groups {
		groups[i] = i
	}
	tally := newClassTally([]string{"a", "b"}, groups)
	for i := range n {
		tally.add(i, 0, 2*i/n, nil)
	}
	got := eval.Bootstrap{}.Estimate(mostDrawn, eval.Pooled(tally.right))
	if want := 2 * 1.96 * math.Sqrt(0.25/n); got.Value != 0.5 || math.Abs((got.High-got.Low)/want-1) > 0.1 {
		t.Errorf("got %+v, want a width of %v", got, want)
	}
}
