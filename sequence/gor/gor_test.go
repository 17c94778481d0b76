package gor

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pleat/eval/evaltest"
	"pleat/sequence"
	"pleat/sequence/protein"
)

func fit(t testing.TB, o Options, chains []protein.Chain) *Model {
	t.Helper()
	model, err := o.Fit(t.Context(), chains)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestEveryVersionLearns(t *testing.T) {
	train, test := evaltest.Simulate(1, 150), evaltest.Simulate(2, 20)
	for version := range versions {
		for _, plain := range []bool{false, true} {
			model := fit(t, Options{Version: version, Plain: plain}, train)
			evaltest.CheckModel(t, model, Decode)
			if q3, q8 := evaltest.Accuracy(t, model, test, protein.Three), evaltest.Accuracy(t, model, test, protein.Eight); q3 < 0.75 || q8 < 0.68 {
				t.Errorf("version %d, plain %t: Q3 %.3f and Q8 %.3f", version, plain, q3, q8)
			}
		}
	}
}

// Several published programs read the tables backward.
func TestSignOfTheOffset(t *testing.T) {
	chains := evaltest.Simulate(1, 200)
	for i, chain := range chains {
		states := []byte(strings.Repeat("C", len(chain.Residues)))
		for j := range len(states) - 5 {
			if chain.Residues[j+5] == 'W' {
				states[j] = 'H'
			}
		}
		chains[i].States = protein.States(states)
	}
	for version := range versions {
		model := fit(t, Options{Version: version}, chains)
		if got := evaltest.Predict(t, model, "AKLSEGDVAKWSEGDVAKLSE", protein.Three).States; got != "CCCCCHCCCCCCCCCCCCCCC" {
			t.Errorf("version %d: got %s, want a helix five residues before the W", version, got)
		}
		after, _ := model.Directional('W', 5)
		before, _ := model.Directional('W', -5)
		if after < 5 || math.Abs(before) > 1 {
			t.Errorf("version %d: W carries %.1f nats from +5 and %.1f from -5", version, after, before)
		}
	}
}

// With two letters every count is large, so pseudocounts make no difference
// and the model must give the formulas as the papers print them.
func TestPlainModelIsThePublishedFormula(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	residues, states := make([]byte, 60_000), make([]byte, 60_000)
	for i := range residues {
		residues[i], states[i] = "AV"[rng.IntN(2)], "HEC"[rng.IntN(3)]
	}
	for i := 3; i < len(states)-4; i++ {
		if residues[i] == residues[i+4] && residues[i-3] == 'A' && rng.IntN(2) == 0 {
			states[i] = 'H'
		}
	}
	const query = "AVVAVAAVAVVAAAVAV"
	logCount := func(state byte, places ...int) float64 {
		n := 0
		for start := range len(residues) - window + 1 {
			if states[start+Reach] == state && !slices.ContainsFunc(places, func(m int) bool { return residues[start+m] != query[m] }) {
				n++
			}
		}
		return math.Log(float64(n))
	}
	formulas := map[int]func(state byte, m int) float64{
		1: func(s byte, m int) float64 { return logCount(s, m) - 16.0/17*logCount(s) },
		3: func(s byte, m int) float64 { return logCount(s, Reach, m) - 16.0/17*logCount(s, Reach) },
		4: func(s byte, m int) (sum float64) {
			for k := range m {
				sum += 2.0 / 17 * logCount(s, k, m)
			}
			return sum - 15.0/17*logCount(s, m)
		},
	}
	copy(states, "XXXXXXXX")
	copy(states[len(states)-Reach:], "XXXXXXXX")
	chain := protein.Chain{Sequence: protein.Sequence{Residues: protein.Residues(residues)}, States: protein.States(states), ThreeState: true}
	for version, term := range formulas {
		want := 0.0
		for m := range window {
			want += term('H', m) - term('C', m)
		}
		row := evaltest.Predict(t, fit(t, Options{Version: version, Plain: true}, []protein.Chain{chain}), query, protein.Three).Row(Reach)
		if got := math.Log(float64(row[0] / row[2])); math.Abs(got-want) > 0.01 {
			t.Errorf("version %d: the log odds of helix are %.4f, want %.4f", version, got, want)
		}
	}
}

func TestLanesAgreeWithPlainSums(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	codes := appendCodes(nil, evaltest.Simulate(3, 1)[0].Residues+"X")
	for version, terms := range versions {
		// The extremes show that no lane overflows.
		for name, draw := range map[string]func() float64{"random": rng.NormFloat64, "highest": func() float64 { return 3 }, "lowest": func() float64 { return -3 }} {
			exact := make([]float64, terms.cells())
			for cell := range exact {
				exact[cell] = draw()
			}
			weights, _ := quantise(exact)
			got := make([]float32, len(codes)-2*Reach+2*filterReach)
			newPlane(terms, weights, 1, filter{}).inform(codes, got)
			for i := range len(codes) - 2*Reach {
				want := 0
				for place := range window {
					want += int(weights[singleCell(place, int(codes[i+place]))])
				}
				for index, p := range terms.pairs {
					want += int(weights[pairCell(index, int(codes[i+p.first]), int(codes[i+p.second]))])
				}
				if got[i+filterReach] != float32(want) {
					t.Fatalf("version %d, %s weights, residue %d: got %v, want %d", version, name, i, got[i+filterReach], want)
				}
			}
		}
	}
}

func TestOnlyUsableLabelsAreCounted(t *testing.T) {
	train, extra := evaltest.Simulate(1, 30), evaltest.Simulate(2, 30)
	masked, reduced := slices.Clone(extra), slices.Clone(extra)
	for i, chain := range extra {
		masked[i].States = protein.States(strings.Repeat("X", len(chain.States)))
		reduced[i].States, reduced[i].ThreeState = chain.States.Reduce(protein.Standard), true
	}
	predict := func(alphabet protein.Alphabet, more []protein.Chain) sequence.Prediction {
		return evaltest.Predict(t, fit(t, Options{Version: 3}, slices.Concat(train, more)), extra[0].Residues, alphabet)
	}
	if !reflect.DeepEqual(predict(protein.Three, masked), predict(protein.Three, nil)) {
		t.Error("masked residues changed the model")
	}
	if !reflect.DeepEqual(predict(protein.Eight, reduced), predict(protein.Eight, nil)) {
		t.Error("three-state chains changed the eight-state tables")
	}
	if !reflect.DeepEqual(predict(protein.Three, reduced), predict(protein.Three, extra)) {
		t.Error("three-state chains did not count in the three-state tables")
	}
	if _, err := fit(t, Options{}, reduced).Predict(extra[0].Sequence, protein.Eight); !errors.Is(err, sequence.ErrThreeStatesOnly) {
		t.Errorf("eight states from three-state chains: got %v", err)
	}
}

func TestFitRefuses(t *testing.T) {
	chains := evaltest.Simulate(1, 5)
	if _, err := (Options{Version: 2}).Fit(t.Context(), chains); err == nil {
		t.Error("version 2 was accepted")
	}
	if _, err := (Options{}).Fit(t.Context(), nil); err == nil {
		t.Error("no chains were accepted")
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Options{}).Fit(cancelled, chains); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}

func TestCB513(t *testing.T) {
	train, test := evaltest.Chains(t, "train.3line"), evaltest.Chains(t, "cb513.3line")
	for version, least := range map[int]float64{1: 0.60, 3: 0.62, 4: 0.63} {
		if q3 := evaltest.Accuracy(t, fit(t, Options{Version: version}, train), test, protein.Three); q3 < least {
			t.Errorf("version %d: Q3 is %.4f, want at least %.2f", version, q3, least)
		}
	}
}

func BenchmarkPredict(b *testing.B) {
	chains := evaltest.Simulate(1, 300)
	for _, version := range []int{1, 3, 4} {
		model := fit(b, Options{Version: version}, chains)
		for _, alphabet := range []protein.Alphabet{protein.Three, protein.Eight} {
			b.Run(fmt.Sprintf("gor%d/%s", version, alphabet), func(b *testing.B) {
				residues := 0
				for i := 0; b.Loop(); i++ {
					prediction, _ := model.Predict(chains[i%len(chains)].Sequence, alphabet)
					residues += len(prediction.States)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(residues), "ns/residue")
			})
		}
	}
}

func BenchmarkFit(b *testing.B) {
	chains := evaltest.Simulate(1, 800)
	for b.Loop() {
		fit(b, Options{}, chains)
	}
}
