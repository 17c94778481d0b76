package vsm

import (
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// corpus returns small counts, so that many documents tie.
func corpus(seed uint64, documents int) (all [][]float64) {
	rng := rand.New(rand.NewPCG(seed, 0))
	for range documents {
		counts := make([]float64, 6)
		for range 1 + rng.IntN(8) {
			counts[min(rng.IntN(6), rng.IntN(6))]++
		}
		all = append(all, counts)
	}
	return all
}

func TestEntropyWeights(t *testing.T) {
	// The words are in one document, in all alike, in half of them, and in none.
	got := entropyWeights([][]float64{{3, 2, 1, 0}, {0, 2, 1, 0}, {0, 2, 0, 0}, {0, 2, 0, 0}})
	if want := []float64{1, 0, 0.5, 0}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLatentCosinesEqualThoseOfTheSVD(t *testing.T) {
	documents := corpus(1, 50)
	plain, w := must(NewSpace(documents, 0)), mat.NewDense(6, 50, nil)
	w.Apply(func(i, j int, _ float64) float64 {
		return plain.weights[i] * documents[j][i] / floats.Sum(documents[j])
	}, w)
	var svd mat.SVD
	var v mat.Dense
	svd.Factorize(w, mat.SVDThin)
	svd.VTo(&v)
	for rank, kept := range map[int]int{0: 6, 6: 6, 3: 3} {
		space := must(NewSpace(documents, rank))
		row := func(j int) []float64 {
			return Unit(floats.MulTo(make([]float64, kept), v.RawRowView(j)[:kept], svd.Values(nil)[:kept]))
		}
		for j := range documents {
			if got, want := floats.Dot(space.Vector(documents[0]), space.Vector(documents[j])), floats.Dot(row(0), row(j)); math.Abs(got-want) > 1e-9 {
				t.Fatalf("rank %d, document %d: got %v, want %v", rank, j, got, want)
			}
		}
	}
}

func TestNearestEqualsSortingEverything(t *testing.T) {
	references, queries := corpus(2, 1100), append(corpus(3, 60), make([]float64, 6))
	for _, vector := range slices.Concat(references, queries) {
		Unit(vector)
	}
	index := NewIndex(references)
	for _, k := range []int{1, 25, 200, 2000} {
		for q, got := range index.Nearest(queries, k) {
			var all []Neighbour
			for place, reference := range references {
				all = append(all, Neighbour{place, math.Round(1e9*floats.Dot(queries[q], reference)) / 1e9})
			}
			slices.SortStableFunc(all, func(a, b Neighbour) int { return cmp.Compare(b.Cosine, a.Cosine) })
			if !slices.Equal(got, all[:min(k, len(all))]) {
				t.Fatalf("k %d, query %d: got %v", k, q, got)
			}
		}
	}
}

var vocabularies = []string{
	"# two words\nsmall G A A\r\nring: fwy\n",
	"A title\nresidues,word,note\nGAA,small,x\nFWY,ring,y",
	"word,residues,note\nsmall,\"G, A, A\",very small\nring,F W Y\n",
	"aa;small;ring\nG;1;0\nA;2;0\nf;0;1\nW;0;1\nY;0;1\n",
}

func TestReadVocabulary(t *testing.T) {
	for _, text := range vocabularies {
		if v := must(ReadVocabulary(strings.NewReader(text), "dir/own.txt")); v.Name != "own" || !slices.Equal(v.Count("GAFXKW"), []float64{3, 2}) {
			t.Errorf("%q: got %+v", text, v)
		}
	}
	for text, want := range map[string]string{"a GA\nb G1\n": "f:2: '1' is not", "a GA\na F\n": "repeated", "a GA\n": "needs 2"} {
		if _, err := ReadVocabulary(strings.NewReader(text), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestRealChemicalGroupsEqualTheirTable(t *testing.T) {
	dir := os.Getenv("PLEAT_DATA")
	if dir == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	want := must(ReadVocabulary(strings.NewReader(string(must(os.ReadFile(filepath.Join(dir, "segments/chemical_groups_derived.tsv"))))), "f"))
	if got, _ := BuiltIn("chem"); !reflect.DeepEqual(got.Counts, want.Counts) {
		t.Errorf("got %v, want %v", got.Counts, want.Counts)
	}
}

func FuzzReadVocabulary(f *testing.F) {
	for _, text := range vocabularies {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := ReadVocabulary(strings.NewReader(text), "f"); err == nil && len(v.Count("ACDX")) != len(v.Words) {
			t.Errorf("got %+v", v)
		}
	})
}

func BenchmarkNearestOf15000(b *testing.B) {
	references := corpus(1, 15_000)
	for _, vector := range references {
		Unit(vector)
	}
	index := NewIndex(references)
	for b.Loop() {
		index.Nearest(references[:480], 25)
	}
}
