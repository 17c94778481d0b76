package eval

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"pleat/sequence/protein"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.5f, want %.5f ± %g", what, got, want, tolerance)
	}
}

func mustScore(t rapid.TB, s Scoring, pairs ...Pair) Report {
	t.Helper()
	report, err := s.Score(pairs)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// The values are those of Table 1 in Liu and Wang (2018).
func TestPublishedExamples(t *testing.T) {
	for predicted, want := range map[protein.States][2]float64{
		"CHCHCHCHCHCC": {0.125, 0.149},
		"CHHHCHHHCHHC": {0.406, 0.371},
		"CCCHHHHHCCCC": {0.632, 0.567},
		"CCCHHHHHHHHC": {0.944, 0.937},
	} {
		pooled := mustScore(t, Scoring{}, Pair{"a", "CHHHHHHHHHHC", predicted}).Three.Pooled
		near(t, string(predicted)+" SOV99", pooled[SOV99].Value(), want[0], 0.0006)
		near(t, string(predicted)+" SOV_refine", pooled[SOVRefine].Value(), want[1], 0.0006)
	}
}

func TestMaskEndsSegmentsAndIsNotScored(t *testing.T) {
	scores := mustScore(t, Scoring{}, Pair{"a", "HHHXXHHH", "HHHHEHHH"}, Pair{"unresolved", "XX", "HH"}).Three
	if scores.Residues() != 6 || len(scores.Chains) != 1 {
		t.Errorf("scored %d residues of %d chains, want 6 of 1", scores.Residues(), len(scores.Chains))
	}
	for _, m := range Metrics {
		near(t, scores.Name(m), scores.Pooled[m].Value(), 1, 0)
	}
}

func TestAbstainingIsWrong(t *testing.T) {
	near(t, "Q3", mustScore(t, Scoring{}, Pair{"a", "HHHH", "HXXX"}).Three.Pooled[Q].Value(), 0.25, 0)
}

func TestPooledAndChainMeanDiffer(t *testing.T) {
	scores := mustScore(t, Scoring{}, Pair{"a", "HHHHHH", "HHHHHH"}, Pair{"b", "EE", "CC"}).Three
	near(t, "pooled", scores.Pooled[Q].Value(), 0.75, 0)
	near(t, "mean", scores.ChainMean(Q), 0.5, 0)
}

func TestReduction(t *testing.T) {
	pair := Pair{"a", "GGIB", "HHHE"}
	for reduction, want := range map[protein.Reduction]float64{"": 1, protein.CASP: 0.75, protein.JPred: 0.25, protein.Strict: 0} {
		near(t, string(reduction), mustScore(t, Scoring{Reduction: reduction}, pair).Three.Pooled[Q].Value(), want, 0)
	}
}

func TestEightStatesNeedBothSides(t *testing.T) {
	plain := Pair{"a", "HHCC", "HHCC"}
	for _, pair := range []Pair{{"b", "GGTT", "HHCC"}, {"b", "HHCC", "GGTT"}} {
		if mustScore(t, Scoring{}, plain, pair).Eight != nil {
			t.Errorf("%v was scored in eight states", pair)
		}
	}
	near(t, "Q8", mustScore(t, Scoring{}, plain, Pair{"b", "GGTT", "GGSS"}).Eight.Pooled[Q].Value(), 0.75, 0)
}

func TestScoreRefuses(t *testing.T) {
	for want, pair := range map[string]Pair{
		"3 states are observed and 2": {"a", "HHH", "HH"},
		"'Z' is not one":              {"a", "HH", "HZ"},
		"nothing to score":            {"a", "XX", "HH"},
	} {
		if _, err := (Scoring{}).Score([]Pair{pair}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", pair, err, want)
		}
	}
}

func TestScoreProperties(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 60).Draw(t, "n")
		states := rapid.StringOfN(rapid.RuneFrom([]rune("HHEECX")), n, n, -1)
		observed, predicted := "H"+states.Draw(t, "observed"), "C"+states.Draw(t, "predicted")
		score := func(a, b string) *Scores {
			return mustScore(t, Scoring{}, Pair{"a", protein.States(a), protein.States(b)}).Three
		}
		forward, backward, perfect := score(observed, predicted), score(reversed(observed), reversed(predicted)), score(observed, observed)
		for _, m := range Metrics {
			value := forward.Pooled[m].Value()
			if value < 0 || value > 1+1e-12 || perfect.Pooled[m].Value() != 1 || math.Abs(value-backward.Pooled[m].Value()) > 1e-12 {
				t.Fatalf("%s: %v, backward %v, perfect %v", forward.Name(m), value, backward.Pooled[m], perfect.Pooled[m])
			}
		}
	})
}

func reversed(s string) string {
	out := make([]byte, len(s))
	for i := range out {
		out[i] = s[len(s)-1-i]
	}
	return string(out)
}

func TestConfusion(t *testing.T) {
	const observed, predicted = "HHHHEEECCC", "HHHCEECCHH"
	c := mustScore(t, Scoring{}, Pair{"a", observed, predicted}).Three.Confusion
	near(t, "accuracy", c.Accuracy(), 0.6, 1e-12)
	near(t, "helix recall", c.Recall(0), 0.75, 1e-12)
	near(t, "helix precision", c.Precision(0), 0.6, 1e-12)
	isHelix := func(states string) []float64 {
		x := make([]float64, len(states))
		for i := range x {
			x[i] = float64(strings.Count(states[i:i+1], "H"))
		}
		return x
	}
	near(t, "helix Matthews", c.Matthews(0), stat.Correlation(isHelix(observed), isHelix(predicted), nil), 1e-12)
}
