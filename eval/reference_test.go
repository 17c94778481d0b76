package eval

import (
	"strconv"
	"strings"
	"testing"

	"pleat/eval/evaltest"
	"pleat/sequence/protein"
)

func number(t *testing.T, text string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// The cases are the output of the authors' SOV_refine.pl, which takes any letters as states.
func TestAgreesWithSOVRefineScript(t *testing.T) {
	const letters protein.Alphabet = "ABCDEGHIST"
	rows := evaltest.Table(t, "sov_cases.tsv")
	if len(rows) != 202 {
		t.Fatalf("read %d cases, want 202", len(rows))
	}
	for _, row := range rows {
		byState := tallyStates(protein.States(row["observed"]), protein.States(row["predicted"]), letters, number(t, row["lambda"]))
		var total Tally
		for _, tally := range byState {
			total = total.Plus(tally)
		}
		for m, column := range map[Metric]string{Q: "Q", SOV99: "SOV99", SOVRefine: "SOV_refine"} {
			near(t, row["name"]+" "+column, total[m].Value(), number(t, row[column]), 0.0001)
			for cell := range strings.FieldsFuncSeq(row[column+"_by_state"], func(r rune) bool { return r == ',' }) {
				near(t, row["name"]+" "+column+" "+cell, byState[letters.Index(cell[0])][m].Value(), number(t, cell[2:]), 0.0001)
			}
		}
	}
}

func TestReproducesPeersScores(t *testing.T) {
	for _, row := range evaltest.Table(t, "peers/results.tsv") {
		set, name := row["set"]+".3line", row["peer"]+"."+row["set"]
		if row["set"] == "jpred_blind" || row["set"] == "test2018p" {
			set = "profiles/" + set
		}
		pairs, err := Match(evaltest.Chains(t, set), evaltest.Chains(t, "peers/"+name+".3line"))
		if err != nil {
			t.Fatal(name, err)
		}
		scores := mustScore(t, Scoring{}, pairs...).Three
		for column, got := range map[string]float64{
			"chains":           float64(len(scores.Chains)),
			"scored_residues":  float64(scores.Residues()),
			"Q3":               100 * scores.Pooled[Q].Value(),
			"SOV99_pooled":     100 * scores.Pooled[SOV99].Value(),
			"SOV99_chain_mean": 100 * scores.ChainMean(SOV99),
		} {
			near(t, name+" "+column, got, number(t, row[column]), 0.05)
		}
	}
}
