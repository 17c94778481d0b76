package choufasman

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"pleat/eval/evaltest"
	"pleat/sequence/protein"
)

func published(t testing.TB, year int) *Model {
	t.Helper()
	model, err := Published(year)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func fit(t *testing.T, chains ...protein.Chain) *Model {
	t.Helper()
	model, err := Options{}.Fit(t.Context(), chains)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestPublished(t *testing.T) {
	glutamate := protein.Index('E')
	for year, want := range map[int][2]float64{1974: {1.53, 0.26}, 1978: {1.51, 0.37}} {
		model := published(t, year)
		if p := model.Table()[glutamate]; [2]float64{p.Helix, p.Strand} != want {
			t.Errorf("%d: Glu is %v, want %v", year, p, want)
		}
		evaltest.CheckModel(t, model, Decode)
	}
	if _, err := Published(1989); err == nil {
		t.Error("1989 was accepted")
	}
}

// The expectations were worked out from the table of 1978.
func TestRules(t *testing.T) {
	model := published(t, 1978)
	t.Run("three formers of six do not nucleate a helix", func(t *testing.T) {
		if got := model.Explain("ERERER").Candidates; len(got) != 0 {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("a nucleus grows until four residues average less than 1", func(t *testing.T) {
		// H is exactly 1.00, so HHHH goes on; HHHP stops.
		got := model.Explain("EEEEHHHHHPP").Candidates
		if len(got) != 1 || got[0].Span != (Span{0, 9}) || !slices.Equal(got[0].Nuclei, []Span{{0, 6}}) || got[0].Rejected != "" {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("a helix that is a better strand is rejected", func(t *testing.T) {
		e := model.Explain("VIVIVI")
		if len(e.Candidates) != 2 || e.Candidates[0].Rejected != helixRule.outranked || e.States != "EEEEEE" {
			t.Errorf("got %+v", e)
		}
	})
	t.Run("the larger mean wins an overlap", func(t *testing.T) {
		e := model.Explain("EEEEEEEEVVVVV")
		if len(e.Overlaps) != 1 || e.Overlaps[0].Span != (Span{6, 13}) || e.Overlaps[0].Winner != Strand || e.States != "HHHHHHEEEEEEE" {
			t.Errorf("got %+v", e)
		}
	})
	t.Run("a turn overrides a helix", func(t *testing.T) {
		e := model.Explain("AAAAAANPDGAAAAAA")
		i := slices.IndexFunc(e.Turns, func(turn Turn) bool { return turn.Start == 6 })
		if i < 0 || math.Abs(e.Turns[i].Bend-0.161*0.301*0.179*0.152) > 1e-12 || e.States[6:10] != "CCCC" || e.States[:4] != "HHHH" {
			t.Errorf("got %+v", e)
		}
	})
}

func TestExplanationAccountsForEveryResidue(t *testing.T) {
	model := published(t, 1978)
	rapid.Check(t, func(t *rapid.T) {
		e := model.Explain(protein.Residues(rapid.StringOfN(rapid.RuneFrom([]rune(protein.AminoAcids+"X")), 0, 120, -1).Draw(t, "residues")))
		for i, state := range []byte(e.States) {
			holds := func(s Span) bool { return s.Start <= i && i < s.End }
			var claims []byte
			for _, c := range e.Candidates {
				if holds(c.Span) && c.Rejected == "" {
					claims = append(claims, stateOf[c.Structure])
				}
			}
			overlap := slices.IndexFunc(e.Overlaps, func(o Overlap) bool { return holds(o.Span) })
			want := append(claims, 'C')[0]
			if slices.ContainsFunc(e.Turns, func(turn Turn) bool { return holds(turn.Span) }) {
				want = 'C'
			} else if overlap >= 0 {
				want = stateOf[e.Overlaps[overlap].Winner]
			}
			if state != want || (overlap >= 0) != (string(claims) == "HE") {
				t.Fatalf("residue %d is %c with claims %q in %+v", i, state, claims, e)
			}
		}
	})
}

func TestFitCounts(t *testing.T) {
	var chain protein.Chain
	chain.Residues = protein.Residues(strings.Repeat("AAAAVVNPGSWW", 1000))
	chain.States = protein.States(strings.Repeat("HHHCEECTTCXX", 1000))
	model := fit(t, chain)
	evaltest.CheckModel(t, model, Decode)
	of := func(letter byte) Propensities { return model.Table()[protein.Index(letter)] }
	for name, values := range map[string][2]float64{
		"helix of A":      {of('A').Helix, 0.75 / 0.3},
		"strand of V":     {of('V').Strand, 1 / 0.2},
		"turn of N":       {of('N').Turn, 1 / 0.4},
		"P second":        {of('P').Bend[1], 1},
		"P third":         {of('P').Bend[2], 0},
		"W, only masked":  {of('W').Helix, 1},
		"K, never listed": {of('K').Strand, 1},
	} {
		if math.Abs(values[0]-values[1]) > 0.01 {
			t.Errorf("%s: got %.3f, want %.3f", name, values[0], values[1])
		}
	}

	chain.ThreeState = true
	if got := fit(t, chain).Table()[0].Bend; got != table1978[0].Bend {
		t.Errorf("three-state chains gave the bend frequencies %v", got)
	}
	if _, err := (Options{}).Fit(t.Context(), nil); err == nil {
		t.Error("no chains were accepted")
	}
}

func TestOnRealChains(t *testing.T) {
	refitted, test := fit(t, evaltest.Chains(t, "train.3line")...), evaltest.Chains(t, "cb513.3line")
	for name, model := range map[string]*Model{"1974": published(t, 1974), "1978": published(t, 1978), "refitted": refitted} {
		if q3 := evaltest.Accuracy(t, model, test, protein.Three); q3 < 0.50 || q3 > 0.55 {
			t.Errorf("%s: Q3 on CB513 is %.4f, want 0.50 to 0.55", name, q3)
		}
	}
	var old, fresh []float64
	for k, p := range refitted.Table() {
		old, fresh = append(old, table1978[k].Helix, table1978[k].Strand, table1978[k].Turn), append(fresh, p.Helix, p.Strand, p.Turn)
	}
	if r := stat.Correlation(old, fresh, nil); r < 0.85 {
		t.Errorf("refitted propensities correlate with those of 1978 at only %.2f", r)
	}
}
