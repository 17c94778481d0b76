package jury

import (
	"context"
	"errors"
	"math"
	"testing"

	"pleat/eval/evaltest"
	"pleat/sequence"
	"pleat/sequence/gor"
	"pleat/sequence/protein"
)

// opinion gives the same probabilities for any one residue.
type opinion []float32

func (o opinion) Predict(_ protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	if len(o) != len(alphabet) {
		return sequence.Prediction{}, sequence.ErrThreeStatesOnly
	}
	return sequence.FromProbabilities(alphabet, o), nil
}

var leansHelix, sureOfStrand = opinion{0.5, 0.4, 0.1}, opinion{0, 1, 0}

func TestRules(t *testing.T) {
	for name, c := range map[string]struct {
		rule    Rule
		members []sequence.Predictor
		state   protein.States
		strand  float64
	}{
		"mean":      {Rule{}, []sequence.Predictor{leansHelix, leansHelix, sureOfStrand}, "E", 0.6},
		"vote":      {Rule{Vote: true}, []sequence.Predictor{leansHelix, leansHelix, sureOfStrand}, "H", 1.0 / 3},
		"tied vote": {Rule{Vote: true}, []sequence.Predictor{leansHelix, sureOfStrand}, "E", 0.5},
		"weights":   {Rule{Weights: []float64{19, 1}}, []sequence.Predictor{leansHelix, sureOfStrand}, "H", 0.43},
	} {
		model, err := New(c.rule, c.members...)
		if err != nil {
			t.Fatal(err)
		}
		if p := evaltest.Predict(t, model, "A", protein.Three); p.States != c.state || math.Abs(float64(p.Row(0)[1])-c.strand) > 0.001 {
			t.Errorf("%s: got %v, want %s with %.3f for strand", name, p, c.state, c.strand)
		}
	}
}

func TestAJuryOfOneAgreesWithItsSmoothedMember(t *testing.T) {
	member, err := gor.Options{Version: 1}.Fit(t.Context(), evaltest.Simulate(1, 20))
	if err != nil {
		t.Fatal(err)
	}
	model, _ := New(Rule{}, member)
	for _, chain := range evaltest.Simulate(2, 20) {
		got, want := evaltest.Predict(t, model, chain.Residues, protein.Three), evaltest.Predict(t, member, chain.Residues, protein.Three)
		if got.States != want.States {
			t.Fatalf("got %s, want %s", got.States, want.States)
		}
	}
}

func TestThreeStateMembersSitOutEight(t *testing.T) {
	mixed, _ := New(Rule{}, leansHelix, opinion{0, 0, 0, 0, 0, 1, 0, 0})
	if p := evaltest.Predict(t, mixed, "A", protein.Eight); p.States != "T" || p.Row(0)[5] != 1 {
		t.Errorf("got %v", p)
	}
	plain, _ := New(Rule{}, leansHelix)
	if _, err := plain.Predict(protein.Sequence{Residues: "A"}, protein.Eight); !errors.Is(err, sequence.ErrThreeStatesOnly) {
		t.Errorf("got %v", err)
	}
	if _, err := plain.MarshalBinary(); err == nil {
		t.Error("a member without a file was stored")
	}
}

func TestNewRefuses(t *testing.T) {
	if _, err := New(Rule{}); err == nil {
		t.Error("an empty jury was accepted")
	}
	for _, weights := range [][]float64{{1, 1}, {0}, {math.NaN()}, {math.Inf(1)}} {
		if _, err := New(Rule{Weights: weights}, leansHelix); err == nil {
			t.Errorf("the weights %v were accepted", weights)
		}
	}
}

func TestFitAndStore(t *testing.T) {
	version := func(v int) Fitter {
		return func(ctx context.Context, chains []protein.Chain) (sequence.Predictor, error) {
			return gor.Options{Version: v}.Fit(ctx, chains)
		}
	}
	for _, rule := range []Rule{{Vote: true}, {Weights: []float64{1, 2}}} {
		model, err := Options{[]Fitter{version(1), version(3)}, rule}.Fit(t.Context(), evaltest.Simulate(1, 30))
		if err != nil {
			t.Fatal(err)
		}
		evaltest.CheckModel(t, model, func(data []byte) (*Model, error) {
			return Decode(data, func(member []byte) (sequence.Predictor, error) { return gor.Decode(member) })
		})
	}
}
