package analysis

import (
	"os"
	"testing"

	"pleat/data/sets"
	"pleat/hmm"
	"pleat/hmm/membrane"
	"pleat/hmm/templates"
)

func TestTMHMMTemplateOnSet160(t *testing.T) {
	if os.Getenv("PLEAT_DATA") == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	chains := must(must(sets.DefaultStore()).Topologies(t.Context(), "set160"))
	start, right := must(templates.Model(templates.TMHMM)), 0
	for fold := 1; fold <= 10; fold++ {
		var examples []hmm.Example
		for _, c := range chains {
			if c.Fold != fold {
				examples = append(examples, hmm.Example{ID: c.ID, Residues: c.Residues, Labels: string(c.Topology)})
			}
		}
		decoder := HMMDecoder{Model: must(start.Design().Training.Fit(t.Context(), start, examples)).Model, Decoder: start.Design().Decoder}
		for _, c := range chains {
			if c.Fold == fold && membrane.Compare(c.Topology, membrane.Topology(must(decoder.Decode(c.Sequence)).Labels)).Whole() {
				right++
			}
		}
	}
	if t.Logf("%d of %d topologies are right", right, len(chains)); float64(right) < 0.72*float64(len(chains)) {
		t.Error("want 72%")
	}
}
