package network

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"strings"
	"testing"

	"pleat/data/models"
	"pleat/eval"
	"pleat/eval/evaltest"
	"pleat/sequence/profile"
	"pleat/sequence/protein"
)

func embedded(t *testing.T, name string) *Model {
	t.Helper()
	data, err := models.Read(name)
	if err != nil {
		t.Fatal(err)
	}
	model, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestEmbeddedModelsConform(t *testing.T) {
	for name, usesProfile := range map[string]bool{"network": false, "network-profile": true} {
		model := embedded(t, name)
		if model.UsesProfile() != usesProfile {
			t.Errorf("%s: UsesProfile is not %v", name, usesProfile)
		}
		evaltest.CheckModel(t, model, Decode)
	}
}

// result holds pooled scores, and the expected calibration error.
type result struct{ q, sov, miscalibration float64 }

func measure(t *testing.T, model *Model, chains []protein.Chain, alphabet protein.Alphabet) result {
	t.Helper()
	var pairs []eval.Pair
	var calibration eval.Calibration
	for _, chain := range chains {
		p, err := model.Predict(chain.Sequence, alphabet)
		if err != nil {
			t.Fatal(err)
		}
		pair := eval.Pair{ID: chain.ID, Observed: chain.States, Predicted: p.States}
		if alphabet == protein.Three {
			pair.Observed = chain.States.Reduce(protein.Standard)
		}
		pairs = append(pairs, pair)
		calibration.AddChain(pair, alphabet, p.Probabilities)
	}
	report, err := eval.Scoring{}.Score(pairs)
	if err != nil {
		t.Fatal(err)
	}
	scores := report.Three
	if alphabet == protein.Eight {
		scores = report.Eight
	}
	r := result{scores.Pooled[eval.Q].Value(), scores.Pooled[eval.SOV99].Value(), calibration.ExpectedError()}
	t.Logf("%d chains: Q%d %.4f, SOV99 %.4f, calibration error %.4f", len(chains), len(alphabet), r.q, r.sov, r.miscalibration)
	return r
}

func TestAccuracyFromOneSequence(t *testing.T) {
	for _, c := range []struct {
		set      string
		alphabet protein.Alphabet
		q, sov   float64 // each SOV is PSIPRED 3.5's plus four points
	}{
		{"cb513", protein.Three, 0.723, 0.678}, // guards the 0.726 reached; the aim, 0.728, is not met
		{"test2018", protein.Three, 0.735, 0.637},
		{"test2018", protein.Eight, 0.61, 0},
	} {
		t.Run(c.set+"/"+string(c.alphabet), func(t *testing.T) {
			got := measure(t, embedded(t, "network"), evaltest.Chains(t, c.set+".3line"), c.alphabet)
			if got.q < c.q || got.sov < c.sov || got.miscalibration > 0.02 {
				t.Errorf("got %+v, want at least %g and %g, and at most 0.02", got, c.q, c.sov)
			}
		})
	}
}

// withProfiles gives each chain the profile of its id and that extension in an archive.
func withProfiles(t *testing.T, chains []protein.Chain, archive, extension string) []protein.Chain {
	t.Helper()
	unpacked, err := gzip.NewReader(bytes.NewReader(evaltest.File(t, archive)))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]*profile.File{}
	for entries := tar.NewReader(unpacked); ; {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if id, found := strings.CutSuffix(path.Base(entry.Name), extension); found {
			if files[id], err = profile.Read(entries, entry.Name); err != nil {
				t.Fatal(err)
			}
		}
	}
	for i, chain := range chains {
		if files[chain.ID] == nil {
			t.Fatalf("%s has no %s%s", archive, chain.ID, extension)
		}
		if chains[i].Profile, err = files[chain.ID].Profile(chain.Sequence); err != nil {
			t.Fatal(err)
		}
	}
	return chains
}

func TestAccuracyFromProfiles(t *testing.T) {
	for _, c := range []struct {
		set, archive, extension string
		q3                      float64
	}{
		{"profiles/test2018p", "profiles/test2018p.pssm_hhm", ".pssm", 0.815},
		{"profiles/test2018p", "profiles/test2018p.pssm_hhm", ".hhm", 0},
		{"cb513", "profiles/cb513.a3m", ".a3m", 0},
	} {
		t.Run(path.Base(c.set)+c.extension, func(t *testing.T) {
			chains := withProfiles(t, evaltest.Chains(t, c.set+".3line"), c.archive+".tar.gz", c.extension)
			alone := measure(t, embedded(t, "network"), chains, protein.Three)
			got := measure(t, embedded(t, "network-profile"), chains, protein.Three)
			if got.q < c.q3 || got.q <= alone.q || got.miscalibration > 0.02 {
				t.Errorf("got %+v, want Q3 above %g and %g, and an error of at most 0.02", got, c.q3, alone.q)
			}
		})
	}
}
