package homology

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pleat/eval/evaltest"
	"pleat/internal/kernel"
	"pleat/sequence/protein"
)

func residuesOf(chains []protein.Chain) []protein.Residues {
	residues := make([]protein.Residues, len(chains))
	for i, chain := range chains {
		residues[i] = chain.Residues
	}
	return residues
}

func unrelated(seed uint64, n int) []protein.Residues { return residuesOf(evaltest.Simulate(seed, n)) }

func newIndex(t rapid.TB, library ...protein.Residues) *Index {
	t.Helper()
	index, err := NewIndex(library)
	if err != nil {
		t.Fatal(err)
	}
	return index
}

func TestSearchAlignsAcrossAGap(t *testing.T) {
	library := unrelated(1, 100)
	hits := newIndex(t, library...).Search(library[7][:40]+"PPPP"+library[7][40:80], SameFamily, 5)
	if len(hits) != 1 || hits[0].Target != 7 || !slices.Equal(hits[0].Blocks, []Block{{0, 0, 40}, {44, 40, 40}}) {
		t.Fatalf("got %+v", hits)
	}
	want := -(gapOpen + 4*gapExtend)
	for _, code := range encode(library[7][:80])[wallWidth:][:80] {
		want += substitution(code, code)
	}
	if h := hits[0]; h.Score != want || h.Identity != 80.0/84 || h.QueryCoverage != 1 || h.TargetCoverage != 80/float64(len(library[7])) || h.EValue > 1e-20 {
		t.Errorf("got %+v, want a score of %d", h, want)
	}
}

func TestSearchRanksAndLimits(t *testing.T) {
	query := unrelated(2, 1)[0]
	index := newIndex(t, append([]protein.Residues{evaltest.Mutate(1, query, 0.5), query, evaltest.Mutate(2, query, 0.2)}, unrelated(1, 100)...)...)
	for limit, want := range map[int][]int{9: {1, 2, 0}, 2: {1, 2}, 0: nil} {
		var got []int
		for _, hit := range index.Search(query, SameFamily, limit) {
			got = append(got, hit.Target)
		}
		if !slices.Equal(got, want) {
			t.Errorf("limit %d: got %v, want %v", limit, got, want)
		}
	}
}

func TestLikenessIsNotHomology(t *testing.T) {
	const tag = "MGSSHHHHHHSSGLVPRGSHMASMTGGQQMG"
	others := unrelated(1, 2)
	for name, pair := range map[string][2]protein.Residues{
		"the same tag":         {tag + others[0], tag + others[1]},
		"the same composition": {"EEKKEKEEKEKKKEEKEKEEEKKEKKEEKEKKEEEKEKKKEKEEKKEE", "KEKKEEKEEEKKKEKEKKEEEKEKKEKEEKKKEEKEEKEKKKEEEKKE"},
		"nothing known":        {protein.Residues(strings.Repeat("X", 80)), protein.Residues(strings.Repeat("X", 80))},
		"nothing at all":       {"", ""},
	} {
		if hits := newIndex(t, pair[0]).Search(pair[1], Criteria{MaxEValue: 1e-3}, 1); len(hits) > 0 {
			t.Errorf("%s: got %+v", name, hits)
		}
	}
}

func TestLongSequencesAreAlignedInPieces(t *testing.T) {
	var long protein.Residues
	for _, part := range unrelated(3, 40) {
		long += part
	}
	paired := 0
	for _, hit := range newIndex(t, "MKU", long).Search(long, SameFamily, 9) {
		for i, j := range hit.Pairs() {
			if paired++; i != j || hit.Target != 1 {
				t.Fatalf("got %+v", hit)
			}
		}
	}
	if paired != len(long) {
		t.Errorf("%d of %d residues were paired", paired, len(long))
	}
}

func TestBestStretchHoldsBiogosAlignment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string) []uint8 {
			codes := encode(protein.Residues(rapid.StringOfN(rapid.RuneFrom([]rune("WCAPX")), 1, 90, -1).Draw(t, name)))
			return codes[wallWidth : len(codes)-wallWidth]
		}
		query, target := draw("query"), draw("target")
		_, want := alignLocally(query, target)
		s, within := bestStretch(query, target), 0
		if s.score > 0 {
			_, within = alignLocally(query[s.queryFrom:s.queryTo], target[s.targetFrom:s.targetTo])
		}
		if s.score != want || within != want {
			t.Fatalf("got %+v, with %d within it; want %d", s, within, want)
		}
	})
}

// Sequences this short lie wholly within the band.
func TestBandedScoreAgreesWithBiogo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		short := rapid.StringOfN(rapid.RuneFrom([]rune("WCAPX")), 1, 20, -1)
		query, index := encode(protein.Residues(short.Draw(t, "query"))), newIndex(t, protein.Residues(short.Draw(t, "target")))
		p := index.pieces[0]
		query, bands := query[wallWidth:len(query)-wallWidth], []kernel.Band{{Target: index.text[p.start:p.end]}}
		_, want := alignLocally(query, bands[0].Target)
		kernel.ScoreBands(bands, query, blosum62, gaps)
		if got := bands[0].Score; got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestNearestWindows(t *testing.T) {
	library := unrelated(1, 300)
	query, found := evaltest.Mutate(1, library[5], 0.1), 0
	for i, windows := range newIndex(t, library...).NearestWindows(query, 3) {
		for rank, w := range windows {
			want := 0
			for offset := -WindowReach; offset <= WindowReach; offset++ {
				want += substitution(codeAt(query, i+offset), codeAt(library[w.Target], w.Centre+offset))
			}
			if w.Score != want || rank >= 3 || rank > 0 && (w.Score > windows[rank-1].Score || w == windows[rank-1]) {
				t.Fatalf("position %d: got %v, want a score of %d at rank %d", i, windows, want, rank)
			}
		}
		if len(windows) > 0 && windows[0].Target == 5 && windows[0].Centre == i {
			found++
		}
	}
	if found < len(query)/2 {
		t.Errorf("the source was nearest at %d of %d positions", found, len(query))
	}
}

func codeAt(residues protein.Residues, i int) uint8 {
	if i < 0 || i >= len(residues) {
		return unknown
	}
	return uint8(protein.Index(residues[i]))
}

func TestCluster(t *testing.T) {
	s := unrelated(1, 4)
	// The fusion links two families; the short copies are joined for being identical.
	sequences := []protein.Residues{s[0], s[1], s[2], evaltest.Mutate(1, s[0], 0.4), "MK", s[3], s[1] + s[3], "MK", ""}
	for _, threads := range []int{1, 4} {
		if got, err := Cluster(t.Context(), sequences, threads); err != nil || !slices.Equal(got, []int{0, 1, 2, 0, 4, 1, 1, 4, 8}) {
			t.Errorf("%d threads: got %v, %v", threads, got, err)
		}
	}
	if got, err := Overlapping(t.Context(), sequences[2:], []protein.Residues{s[0], "MK"}, 0); err != nil || !slices.Equal(got, []int{1, 2, 5}) {
		t.Errorf("overlapping: got %v, %v", got, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Cluster(cancelled, sequences, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}

func TestJoinKeepsKnownGroups(t *testing.T) {
	chains := evaltest.Simulate(1, 3)
	a, b, c := chains[0].Residues, chains[1].Residues, chains[2].Residues
	sequences := []protein.Residues{a, b, "", "", evaltest.Mutate(1, b, 0.1), c, evaltest.Mutate(2, c, 0.1)}
	for settled, want := range map[int][]int{7: {0, 0, 2, 3, 0, 5, 5}, 3: {0, 0, 2, 3, 0, 5, 6}} {
		if got, err := Join(t.Context(), sequences, []int{0, 0, 2, 3, 4, 5, 6}, settled, 1); err != nil || !slices.Equal(got, want) {
			t.Errorf("settled from %d: got %v, %v", settled, got, err)
		}
	}
}

// The reference clusters come from MMseqs2, with the criteria of SameFamily.
func TestClusterAgreesWithMMseqs(t *testing.T) {
	reference := map[string]string{}
	for _, row := range evaltest.Table(t, "train.clusters.tsv") {
		if row["fold"] == "2" && len(row["cluster_size"]) == 1 {
			reference[row["id"]] = row["cluster"]
		}
	}
	chains := slices.DeleteFunc(evaltest.Chains(t, "train.3line"), func(c protein.Chain) bool { return reference[c.ID] == "" })
	groups, err := Cluster(t.Context(), residuesOf(chains), 0)
	if err != nil {
		t.Fatal(err)
	}
	var ours, theirs, both float64
	for i := range chains {
		for j := range i {
			we, they := groups[i] == groups[j], reference[chains[i].ID] == reference[chains[j].ID]
			if we {
				ours++
			}
			if they {
				theirs++
			}
			if we && they {
				both++
			}
		}
	}
	t.Logf("of %d chains, MMseqs2 joins %.0f pairs, we join %.0f, and both %.0f", len(chains), theirs, ours, both)
	if math.Min(both/ours, both/theirs) < 0.8 {
		t.Error("the two share less than 80% of their pairs")
	}
}

func BenchmarkClusterCB513(b *testing.B) {
	sequences := residuesOf(evaltest.Chains(b, "cb513.3line"))
	for b.Loop() {
		if _, err := Cluster(b.Context(), sequences, 1); err != nil {
			b.Fatal(err)
		}
	}
}
