package analysis

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"pleat/cd"
	"pleat/eval"
	"pleat/eval/evaltest"
	"pleat/internal/cdtest"
	"pleat/sequence"
	"pleat/sequence/protein"
)

func figure(t *testing.T, s Scored, metric string) eval.Estimate {
	t.Helper()
	i := slices.IndexFunc(s.Figures, func(f Figure) bool { return f.Metric == metric })
	if i < 0 {
		t.Fatalf("%s has no %s", s.Method, metric)
	}
	return s.Figures[i].Estimate
}

// spy reports each test chain whose family it was trained on. A chain's family is its id's first word.
type spy struct {
	sequence.Predictor
	families map[string]bool
	leaks    *atomic.Int32
}

func (s spy) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	if s.families[seq.ID[:3]] {
		s.leaks.Add(1)
	}
	return s.Predictor.Predict(seq, alphabet)
}

func TestNoModelSeesItsTestChainsOrTheirRelatives(t *testing.T) {
	var data BenchData[protein.Chain]
	for i, chain := range evaltest.Simulate(1, 30) {
		for k, into := range []*[]protein.Chain{&data.Tested, &data.Tested, &data.Extra} {
			relative := chain
			relative.ID, relative.Cluster = fmt.Sprintf("%03d-%d", i, k), ""
			relative.Residues = evaltest.Mutate(uint64(3*i+k), chain.Residues, 0.15)
			*into = append(*into, relative)
		}
	}
	data.Extra = append(data.Extra, data.Tested[:10]...) // plain copies too
	for _, protocol := range []eval.Protocol{eval.Jackknife, eval.NFold(5), eval.HoldOut} {
		for _, random := range []bool{false, true} {
			var leaks atomic.Int32
			method := sequenceMethod{Name: "spy", Fit: func(_ context.Context, train []protein.Chain, _ Settings) (sequence.Predictor, error) {
				s := spy{must(must(SequenceMethods.Select("chou-fasman"))[0].Shipped()), map[string]bool{}, &leaks}
				for _, chain := range train {
					s.families[chain.ID[:3]] = true
				}
				return s, nil
			}}
			b := SequenceBench{Bench: Bench{Protocol: protocol, RandomFolds: random}, Methods: []sequenceMethod{method}, Alphabet: protein.Three}
			if result := must(b.Run(t.Context(), data)); (leaks.Load() > 0) != random || result.Extra != 30 {
				t.Errorf("%s, random %v: %d leaks, %d extra chains", protocol, random, leaks.Load(), result.Extra)
			}
		}
	}
}

func TestRelativesStayApartWhenClustersAreKnownInPart(t *testing.T) {
	for name, c := range map[string]struct {
		prefixes [3]string // of the clusters of two tested relatives and an extra one
		inFile   bool
	}{
		"only the tested have them":    {prefixes: [3]string{"a", "a", ""}},
		"only some tested have them":   {prefixes: [3]string{"a", "", "a"}},
		"each set has its own names":   {prefixes: [3]string{"a", "a", "b"}},
		"a file lists only the tested": {prefixes: [3]string{"a", "a", ""}, inFile: true},
	} {
		var data BenchData[protein.Chain]
		clusters := map[string]string{}
		for i, chain := range evaltest.Simulate(1, 10) {
			for k, into := range []*[]protein.Chain{&data.Tested, &data.Tested, &data.Extra} {
				relative := chain
				relative.ID, relative.Cluster = fmt.Sprint(i, "-", k), ""
				relative.Residues = evaltest.Mutate(uint64(3*i+k), chain.Residues, 0.15)
				if c.prefixes[k] != "" {
					relative.Cluster = fmt.Sprint(c.prefixes[k], i)
					clusters[relative.ID] = relative.Cluster
				}
				*into = append(*into, relative)
			}
		}
		b := Bench{Protocol: eval.Jackknife}
		if c.inFile {
			b.Clusters = clusters
		}
		p := must(newPlan(t.Context(), b, data, chainItem))
		for _, fold := range p.folds {
			family := p.samples[fold.Test[0]].ID[0]
			if len(p.folds) != 10 || len(fold.Test) != 3 || slices.ContainsFunc(fold.Test, func(i int) bool { return p.samples[i].ID[0] != family }) {
				t.Errorf("%s: one of %d folds holds out %v", name, len(p.folds), fold.Test)
			}
		}
	}
}

func TestShuffledFractionsScoreAtChance(t *testing.T) {
	references := cdtest.References(60, 1)
	b := CDBench{Bench: Bench{Protocol: eval.NFold(5)}, Methods: CDMethods[:1]}
	honest := must(b.Run(t.Context(), BenchData[cd.Reference]{Tested: references})).Methods[0]
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(references), func(i, j int) {
		references[i].Composition, references[j].Composition = references[j].Composition, references[i].Composition
	})
	shuffled := must(b.Run(t.Context(), BenchData[cd.Reference]{Tested: references})).Methods[0]
	// Helix is uniform on 0–0.75, so guessing its mean errs by 0.217.
	if figure(t, honest, "helix_rmsd").Value > 0.06 || figure(t, shuffled, "helix_rmsd").Value < 0.19 || figure(t, shuffled, "helix_r").Low > 0 {
		t.Errorf("true labels give %+v, and shuffled ones %+v", honest.Figures[:2], shuffled.Figures[:2])
	}
}

func TestBenchIsTheSameOnAnyNumberOfThreads(t *testing.T) {
	var results [2][]Figure
	for i, threads := range []int{1, 3} {
		b := SequenceBench{
			Bench:   Bench{Protocol: eval.NFold(4), Settings: Settings{Seed: 7, Threads: threads}},
			Methods: must(SequenceMethods.Select("gor1", "chou-fasman")), Alphabet: protein.Three,
		}
		result := must(b.Run(t.Context(), BenchData[protein.Chain]{Tested: evaltest.Simulate(2, 40)}))
		results[i] = slices.Concat(result.Methods[0].Figures, result.Differences[0].Figures)
		if want := figure(t, result.Methods[1], "q3").Value - figure(t, result.Methods[0], "q3").Value; figure(t, result.Differences[0], "q3").Value != want {
			t.Errorf("the paired difference is not %v", want)
		}
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Errorf("got %v and %v", results[0], results[1])
	}
}
