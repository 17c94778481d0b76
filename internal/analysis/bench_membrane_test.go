package analysis

import (
	"errors"
	"math"
	"strings"
	"testing"

	"pleat/eval"
	"pleat/hmm/membrane"
)

func TestTopologyMetricsByHand(t *testing.T) {
	// Each letter stands for ten residues. The last protein gets no answer.
	cases := [][2]string{
		{"IMOO", "IMOO"}, {"IMOO", "OMII"}, {"IMOO", "SOOO"},
		{"SOMI", "OOMI"},
		{"IIII", "IIII"}, {"IIII", "IIMO"},
		{"SOOO", "SPBO"},
		{"SPBO", "SPBO"},
		{"IMOO", ""},
	}
	stretch := func(labels string) (long membrane.Topology) {
		for _, label := range labels {
			long += membrane.Topology(strings.Repeat(string(label), 10))
		}
		return long
	}
	chains, outcomes := make([]membrane.Chain, len(cases)), make([]eval.Outcome[membrane.Prediction], len(cases))
	for i, c := range cases {
		chains[i].Topology, outcomes[i].Answer.Topology = stretch(c[0]), stretch(c[1])
	}
	outcomes[len(cases)-1].Err = errors.New("no path")
	got := map[string]float64{}
	for _, s := range must(scoreTopologies("m", chains, outcomes)).statistics {
		got[s.name] = s.of.Of(len(cases))
	}
	for metric, want := range map[string]float64{
		"accuracy": 3.0 / 9, "accuracy_tm": 0.25, "accuracy_sp_tm": 0, "accuracy_beta": 1, "crossings_right": 0.6, "membrane_found": 0.6,
		"false_membrane_glob": 0.5, "false_membrane_sp": 1, "barrels_found": 1, "false_barrels": 0.125, "cleavage_exact": 2.0 / 3, "q3": 23.0 / 36,
	} {
		if value, ok := got[metric]; !ok || math.Abs(value-want) > 1e-12 {
			t.Errorf("%s is %g, want %g", metric, value, want)
		}
	}
}
