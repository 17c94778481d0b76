package analysis

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pleat/eval/evaltest"
	"pleat/sequence/protein"
	"pleat/vsm/segments"
)

func TestEverySegmentMethodConforms(t *testing.T) {
	conform(t, SegmentMethods, func() []protein.Chain { return evaltest.Simulate(1, 40) }, func(t *testing.T, model segments.Classifier) (all []segments.Call) {
		right := 0
		for _, chain := range append(evaltest.Simulate(2, 10), protein.Chain{Sequence: protein.Sequence{Residues: "XB"}, States: "HC"}) {
			spans := segments.Spans(chain.States, "")
			for i, call := range must(model.Classify(chain.Sequence, spans)) {
				if all = append(all, call); math.Abs(floats.Sum(call.Shares)-1) > 1e-9 || call.Shares[protein.Three.Index(call.State)] != floats.Max(call.Shares) {
					t.Errorf("got %+v", call)
				} else if call.State == spans[i].State {
					right++
				}
			}
		}
		if 10*right < 6*len(all) {
			t.Errorf("%d of %d calls are right", right, len(all))
		}
		return all
	})
}

func TestSlidingWindowsBeatTheCommonestState(t *testing.T) {
	model := must(lsaMethods[0].Fit(t.Context(), evaltest.Simulate(1, 60), Settings{Rank: 12}))
	if q3 := evaltest.Accuracy(t, model, evaltest.Simulate(2, 20), protein.Three); q3 < 0.55 {
		t.Errorf("Q3 is %v", q3)
	}
}
