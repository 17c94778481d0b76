package neighbours

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pleat/eval/evaltest"
	"pleat/internal/modelfile"
	"pleat/sequence"
	"pleat/sequence/choufasman"
	"pleat/sequence/gor"
	"pleat/sequence/protein"
)

func fit(t testing.TB, chains []protein.Chain) *Model {
	t.Helper()
	model, err := Options{}.Fit(t.Context(), chains)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func fitBase(t *testing.T, chains []protein.Chain) sequence.Predictor {
	t.Helper()
	base, err := gor.Options{Version: 1}.Fit(t.Context(), chains)
	if err != nil {
		t.Fatal(err)
	}
	return base
}

// Guessing the commonest state scores about 0.4.
func TestWindowsPredictUnrelatedChains(t *testing.T) {
	model, test := fit(t, evaltest.Simulate(1, 400)), evaltest.Simulate(2, 20)
	evaltest.CheckModel(t, model, Decode)
	if q3, q8 := evaltest.Accuracy(t, model, test, protein.Three), evaltest.Accuracy(t, model, test, protein.Eight); q3 < 0.65 || q8 < 0.55 {
		t.Errorf("Q3 is %.3f and Q8 %.3f", q3, q8)
	}
}

func TestOnlyUsableLabelsVote(t *testing.T) {
	chain := evaltest.Simulate(1, 1)[0]
	half := len(chain.States) / 2
	chain.States = protein.States(strings.Repeat("X", half) + strings.Repeat("E", len(chain.States)-half))
	chain.ThreeState = true
	model := fit(t, []protein.Chain{chain})
	evaltest.CheckModel(t, model, Decode)
	if _, err := model.Predict(chain.Sequence, protein.Eight); !errors.Is(err, sequence.ErrThreeStatesOnly) {
		t.Errorf("eight states from a three-state library: got %v", err)
	}
	if got, unseen := evaltest.Predict(t, model, chain.Residues, protein.Three), evaltest.Predict(t, model, "A", protein.Three); !slices.Equal(got.Row(0), unseen.Row(0)) {
		t.Errorf("a masked residue voted: got %v, want %v", got.Row(0), unseen.Row(0))
	}

	// A three-state homologue says which of three, and leaves the rest to the base.
	base := fitBase(t, evaltest.Simulate(2, 50))
	before, after := evaltest.Predict(t, base, chain.Residues, protein.Eight), evaltest.Predict(t, model.Lift(base), chain.Residues, protein.Eight)
	if !slices.Equal(after.Probabilities[:8*half], before.Probabilities[:8*half]) {
		t.Error("masked residues of a homologue changed the prediction")
	}
	if was, is := strings.Count(string(before.States[half:]), "E"), strings.Count(string(after.States[half:]), "E"); is <= was {
		t.Errorf("a homologue that is all strand took the strand from %d residues to %d", was, is)
	}

	chain.States = protein.States(strings.Repeat("X", len(chain.States)))
	if _, err := (Options{}).Fit(t.Context(), []protein.Chain{chain}); err == nil {
		t.Error("a library without labels was accepted")
	}
}

func TestLift(t *testing.T) {
	library := evaltest.Simulate(1, 100)
	relatives := slices.Clone(library[:20])
	for i := range relatives {
		relatives[i].Residues = evaltest.Mutate(uint64(i), relatives[i].Residues, 0.4)
	}
	rules, err := choufasman.Published(1978)
	if err != nil {
		t.Fatal(err)
	}
	for name, base := range map[string]sequence.Predictor{"GOR": fitBase(t, evaltest.Simulate(2, 50)), "Chou-Fasman": rules} {
		lifted := fit(t, library).Lift(base)
		if before, after := evaltest.Accuracy(t, base, relatives, protein.Three), evaltest.Accuracy(t, lifted, relatives, protein.Three); before > 0.8 || after < 0.9 {
			t.Errorf("%s: Q3 went from %.3f to %.3f", name, before, after)
		}
		_, found, err := lifted.PredictWithHomologues(relatives[3].Sequence, protein.Three)
		if err != nil || len(found) != 1 || found[0].ID != library[3].ID || found[0].Identity < 0.5 || found[0].Identity > 0.75 || found[0].Coverage < 0.9 {
			t.Errorf("%s: found %+v, %v", name, found, err)
		}
		for _, stranger := range evaltest.Simulate(3, 20) {
			got, found, err := lifted.PredictWithHomologues(stranger.Sequence, protein.Three)
			if err != nil || found != nil || !reflect.DeepEqual(got, evaltest.Predict(t, base, stranger.Residues, protein.Three)) {
				t.Errorf("%s: %s has no homologue, yet got %+v, %v", name, stranger.ID, found, err)
			}
		}
	}
}

func TestDecodeRefusesInconsistentFiles(t *testing.T) {
	for _, s := range []settings{{"HEC", []entry{{Length: 2}}}, {protein.Standard, []entry{{Length: 3}}}, {protein.Standard, []entry{{Length: -1}}}} {
		data, err := modelfile.Encode(Kind, s, modelfile.Bytes("residues", []byte("MK")), modelfile.Bytes("states", []byte("HH")))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Decode(data); !errors.Is(err, modelfile.ErrDamaged) {
			t.Errorf("%+v: got %v", s, err)
		}
	}
}

func TestOnRealChains(t *testing.T) {
	train, test := evaltest.Chains(t, "train.3line"), evaltest.Chains(t, "cb513.3line")[:100]
	model, base := fit(t, train), fitBase(t, train)
	plain := evaltest.Accuracy(t, base, test, protein.Three)
	if q3 := evaltest.Accuracy(t, model, test, protein.Three); q3 < plain+0.02 {
		t.Errorf("Q3 is %.4f, and GOR I's %.4f", q3, plain)
	}
	// The training set was cleared of CB513's homologues.
	if q3 := evaltest.Accuracy(t, model.Lift(base), test, protein.Three); q3 < plain-0.001 {
		t.Errorf("the library lowered Q3 from %.4f to %.4f", plain, q3)
	}
}
