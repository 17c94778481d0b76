package analysis

import (
	"context"
	"encoding"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pleat/cd"
	"pleat/eval/evaltest"
	"pleat/hmm/membrane"
	"pleat/internal/cdtest"
	"pleat/sequence"
	"pleat/sequence/protein"
)

// conform checks what every method of a table promises: fitting leaves the
// samples alone, and a model gives the same answer on any goroutine and from its
// file. answer also checks what is particular to the task.
func conform[S, M, Y any](t *testing.T, table Methods[S, M], samples func() []S, answer func(*testing.T, M) Y) {
	for _, method := range table {
		t.Run(method.Name, func(t *testing.T) {
			given := samples()
			supply := Supply[S, M]{Data: []string{"made up"}, Load: func(context.Context, ...string) ([]S, error) { return given, nil }}
			if method.Cost != nil {
				supply.Data = nil
			}
			model := must(table.Ready(t.Context(), method, supply)).Model
			var answers [3]Y
			var group sync.WaitGroup
			for i := range answers {
				group.Go(func() { answers[i] = answer(t, model) })
			}
			group.Wait()
			if !reflect.DeepEqual(answers[0], answers[1]) || !reflect.DeepEqual(answers[0], answers[2]) || !reflect.DeepEqual(given, samples()) {
				t.Error("the answers differ, or the samples were changed")
			}
			if method.Kind == "" {
				return
			}
			file := must(any(model).(encoding.BinaryMarshaler).MarshalBinary())
			if opened := must(table.Open(file)); opened.Name != method.Name || !reflect.DeepEqual(answer(t, opened.Model), answers[0]) {
				t.Errorf("its file opened as %s, or answers differently", opened.Name)
			}
			if _, err := table.Open(file[:len(file)-1]); err == nil {
				t.Error("a truncated file opened")
			}
		})
	}
}

func TestEveryCDMethodConforms(t *testing.T) {
	conform(t, CDMethods, func() []cd.Reference { return cdtest.References(30, 1) }, func(t *testing.T, model cd.Estimator) cd.Estimate {
		s := cdtest.Spectrum(0.4, 0.2).Cut(cd.Range{Low: 190, High: 240})
		e, err := model.Predict(s)
		if err != nil || e.Fit.Range() != s.Range() || !e.Fractions.Of(protein.Helix).Holds(0.4) {
			t.Errorf("got %+v, %v", e, err)
			return e
		}
		sum := 0.0
		for i, f := range e.Fractions {
			if i < len(protein.Summary) {
				sum += f.Value
			}
			if f.Class != protein.Classes[i] || !slices.IsSorted([]float64{0, f.Low, f.Value, f.High, 1}) {
				t.Errorf("got %+v", f)
			}
		}
		if _, err := model.Predict(s.Cut(cd.Range{Low: 210, High: 240})); err == nil || math.Abs(sum-1) > 1e-9 {
			t.Errorf("the fractions sum to %v, and 210-240 nm gave %v", sum, err)
		}
		return e
	})
}

func TestEverySequenceMethodConforms(t *testing.T) {
	conform(t, SequenceMethods, func() []protein.Chain { return evaltest.Simulate(1, 40) }, func(t *testing.T, model sequence.Predictor) (all []sequence.Prediction) {
		for _, residues := range []protein.Residues{"M", "XUOBZJ", evaltest.Simulate(2, 1)[0].Residues} {
			p, err := model.Predict(protein.Sequence{Residues: residues}, protein.Three)
			if all = append(all, p); err != nil || len(p.States) != len(residues) || len(p.Probabilities) != 3*len(residues) {
				t.Errorf("%s: got %+v, %v", residues, p, err)
				continue
			}
			for i := range len(residues) {
				if row := p.Row(i); math.Abs(float64(row[0]+row[1]+row[2])-1) > 1e-4 || protein.Three.Index(p.States[i]) < 0 {
					t.Errorf("%s: residue %d is %c with %v", residues, i+1, p.States[i], row)
				}
			}
		}
		return all
	})
}

func TestEveryMembraneMethodConforms(t *testing.T) {
	const inside, helix, outside = "MKRKSKRNQ", "LLIVALLFAVILLGLVAIFLL", "DSEPNGTDSEQG"
	topology := strings.Repeat("I", len(inside)) + strings.Repeat("M", len(helix)) + strings.Repeat("O", len(outside))
	chain := membrane.Chain{Sequence: protein.Sequence{Residues: inside + helix + outside}, Topology: membrane.Topology(topology)}
	conform(t, MembraneMethods, func() []membrane.Chain { return slices.Repeat([]membrane.Chain{chain}, 20) }, func(t *testing.T, model membrane.Predictor) (all []membrane.Prediction) {
		for _, residues := range []protein.Residues{"M", "XUOBZJ", chain.Residues} {
			p, err := model.Predict(residues)
			if all = append(all, p); err != nil || len(p.Topology) != len(residues) || !(p.Confidence >= 0 && p.Confidence <= 1) {
				t.Errorf("%s: got %+v, %v", residues, p, err)
			}
		}
		if got := all[2].Topology; string(slices.Compact([]byte(got))) != "IMO" { // training lets boundaries move
			t.Errorf("the chain that it learnt from is %s", got)
		}
		return all
	})
}
