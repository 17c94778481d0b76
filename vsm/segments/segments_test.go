package segments

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"pleat/sequence/protein"
	"pleat/vsm"
)

func chain(residues protein.Residues, states protein.States) protein.Chain {
	return protein.Chain{Sequence: protein.Sequence{ID: "c", Residues: residues}, States: states}
}

func TestSpansFollowThePapersReduction(t *testing.T) {
	want := []protein.Segment{{State: 'H', Start: 0, End: 3}, {State: 'C', Start: 3, End: 6}, {State: 'E', Start: 7, End: 9}}
	if got := Spans("HHGITSXEB", ""); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVotesAndLeavingOneOut(t *testing.T) {
	chains := []protein.Chain{chain("AAAGGGAAVGGAVVV", "HHHCCCEEECCCEEE")}
	for k, want := range map[int]byte{1: 'H', 2: 'H', 3: 'H', 5: 'E'} { // ties go to the nearest member
		library, err := LibraryOptions{Vocabulary: vsm.AminoAcids(), K: k}.Fit(t.Context(), chains)
		if err != nil {
			t.Fatal(err)
		}
		calls, _ := library.Classify(protein.Sequence{Residues: "GAAAA"}, []protein.Segment{{Start: 1, End: 5}})
		if call := calls[0]; call.State != want || len(call.Neighbours) != k || call.Neighbours[0].Residues != "AAA" || call.Neighbours[0].Cosine != 1 {
			t.Errorf("k %d: got %+v", k, call)
		}
		for i, call := range library.LeaveOneOut() {
			for _, n := range call.Neighbours {
				if *n.Reference == library.References()[i] {
					t.Errorf("k %d: segment %d is its own neighbour", k, i)
				}
			}
		}
	}
}

func TestTypicalWords(t *testing.T) {
	words := TypicalWords([]protein.Chain{chain("GGSPAAGGSPAAGG", "CCCHHHCCCHHHCC")}, "", 1, 2)
	// P is both of the two first residues of helices, and nowhere else among 14.
	want := Word{Place: "helix-start", Text: "|P", Count: 2, Total: 2, Enrichment: 7, Score: 2 * (2*math.Log(7) + 12*math.Log(14.0/12))}
	for _, got := range words {
		if math.Abs(got.Score-want.Score) < 1e-9 {
			if got.Score = want.Score; got == want && words[0].Text == "A" {
				return
			}
		}
	}
	t.Errorf("got %+v, want %+v among them", words, want)
}

func TestRanges(t *testing.T) {
	want := []protein.Segment{{State: 'X', Start: 0, End: 3}, {State: 'X', Start: 4, End: 5}}
	for name, text := range map[string]string{
		"csv":          "id,start,end\r\np,1,3\r\nq,2,9\r\np,5,5",
		"list":         "p 1-3, 5..5\n",
		"titled":       "Made in 2020\nend\tid\tkind\tstart\n3.0\tp\tx\t1\n5\tp\ty\t5\n",
		"notes":        "protein,note,from,to\np,helix 1 2,1,3\np,,5,5\n",
		"merged":       "id,start,end\np,1,3\n,5,5\nq,2,9\n",
		"pandas":       ",chain,start,end\n0,p,1,3\n1,p,5,5\n",
		"R":            "\"id\" \"start\" \"end\"\n\"1\" \"p\" 1 3\n\"2\" \"p\" 5 5\n",
		"regions":      "p:1-3\n>p 5 5 helix\n",
		"no ids":       "1-3\n5-5\n",
		"no id column": "start;end\n1;3\n5;5\n",
		"gff":          "##gff-version 3\np\tus\tBeta strand\t1\t3\t.\t.\t.\t.\np\tus\tTurn\t5\t5\t.\t.\t.\tNote=a b\n",
		"f.bed":        "track name=v2\np\t0\t3\th1\t900\np\t4\t5\n",
	} {
		ranges, err := ReadRanges(strings.NewReader(text), name)
		if got, _ := ranges.Of(protein.Sequence{ID: "p", Residues: "ACDEF"}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"0-3", "5-2", "4", "1-x"} {
		if got, err := ParseRanges(text); err == nil {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

func FuzzReadRanges(f *testing.F) {
	f.Add("id start end\np 1-3,5-5\n")
	f.Fuzz(func(t *testing.T, text string) {
		ranges, _ := ReadRanges(strings.NewReader(text), "f")
		spans, _ := ranges.Of(protein.Sequence{ID: "p", Residues: "ACDEF"})
		for _, span := range spans {
			if span.Start < 0 || span.Len() < 1 || span.End > 5 {
				t.Errorf("got %v", span)
			}
		}
	})
}
