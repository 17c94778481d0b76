package psipred

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pleat/eval/evaltest"
	"pleat/sequence"
	"pleat/sequence/protein"
)

type writer func([]byte, protein.Sequence, sequence.Prediction) ([]byte, error)

func write(t rapid.TB, w writer, seq protein.Sequence, p sequence.Prediction) string {
	t.Helper()
	text, err := w(nil, seq, p)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(t rapid.TB, text string) []Record {
	t.Helper()
	records, err := Read(strings.NewReader(text), "file")
	if err != nil {
		t.Fatal(err)
	}
	return records
}

const (
	ss2   = "# PSIPRED VFORMAT (pleat) a\n\n   1 M C   1.000  0.000  0.000\n   2 K H   0.250  0.625  0.125\n"
	horiz = "# PSIPRED HFORMAT (pleat) a\n\nConf: 93\nPred: CH\n  AA: MK\n      \n\n"
)

func TestLayouts(t *testing.T) {
	seq, p := protein.Sequence{ID: "a", Residues: "MK"}, sequence.FromProbabilities(protein.Three, []float32{0, 0, 1, 0.625, 0.125, 0.25})
	for want, w := range map[string]writer{ss2: AppendSS2, horiz: AppendHoriz} {
		if got := write(t, w, seq, p); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		if _, err := w(nil, seq, sequence.Prediction{Alphabet: protein.Eight}); !errors.Is(err, ErrEightStates) {
			t.Errorf("eight states: got %v", err)
		}
	}
}

func TestRoundTripOfSeveralRecords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var stream string
		var want []Record
		for i, chain := range evaltest.Simulate(rapid.Uint64().Draw(t, "seed"), 3) {
			chain.Residues = chain.Residues[:rapid.IntRange(1, 100).Draw(t, "length")]
			var probabilities []float32
			for range len(chain.Residues) {
				helix := rapid.Float32Range(0, 1).Draw(t, "helix")
				probabilities = append(probabilities, helix, (1-helix)/3, (1-helix)*2/3)
			}
			p := sequence.FromProbabilities(protein.Three, probabilities)
			chain.States = p.States
			stream += write(t, []writer{AppendSS2, AppendHoriz}[i%2], chain.Sequence, p)
			want = append(want, Record{Chain: chain, Probabilities: probabilities})
		}
		got := read(t, stream)
		for i, w := range want {
			if len(got) != len(want) || got[i].ID != w.ID || got[i].Residues != w.Residues || got[i].States != w.States {
				t.Fatalf("got %v, want %v", got, want)
			}
			for k, value := range got[i].Probabilities {
				if math.Abs(float64(value-w.Probabilities[k])) > 0.002 {
					t.Fatalf("probability %d is %v, want %v", k, value, w.Probabilities[k])
				}
			}
		}
	})
}

func TestReadChainsTakesAnyFormat(t *testing.T) {
	headless := strings.TrimPrefix(ss2, "# PSIPRED VFORMAT (pleat) a")
	for text, want := range map[string]string{
		ss2: "[a]", horiz: "[a]", ">a\nMK\nCH\n": "[a]",
		headless + headless: "[ ]",
		">b\n" + strings.Replace(horiz, " a\n", "\n", 1):         "[b]",
		strings.NewReplacer(".", ",", "\n", "\r\n").Replace(ss2): "[a]",
	} {
		chains, err := ReadChains(strings.NewReader(text), "file")
		var ids []string
		for _, chain := range chains {
			if ids = append(ids, chain.ID); chain.Residues != "MK" || chain.States != "CH" {
				t.Errorf("%q: got %v", text, chain)
			}
		}
		if err != nil || fmt.Sprint(ids) != want {
			t.Errorf("%q: got the ids %v, %v", text, ids, err)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for want, text := range map[string]string{
		"holds no prediction":          "# PSIPRED VFORMAT (x)\n",
		"file:4: want residue 2":       strings.Replace(ss2, "2 K", "3 K", 1),
		`file:4: "NAN" is not a score`: strings.Replace(ss2, "0.250", "nan", 1),
		"file:4: want a .ss2 line":     strings.TrimSuffix(ss2, "0.125\n"),
		"file:5: so far":               strings.Replace(horiz, "CH", "C", 1),
		"0 residues, 2 states":         strings.Replace(horiz, "  AA: MK", "", 1),
		"a state other than":           strings.Replace(horiz, "CH", "CZ", 1),
	} {
		if _, err := Read(strings.NewReader(text), "file"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Given PSIPRED's own scores, the writers must give PSIPRED's own files.
func TestRewritesRealFiles(t *testing.T) {
	header, incidental := regexp.MustCompile(`\A.*\n`), regexp.MustCompile(`(?m) +$|^Conf:.*`)
	for _, name := range []string{"psipred35_1crn", "psipred35_1ubq", "psipred_example", "s4pred_1qys"} {
		theirSS2, theirHoriz := string(evaltest.File(t, "profiles/samples/"+name+".ss2")), string(evaltest.File(t, "profiles/samples/"+name+".horiz"))
		r := read(t, theirSS2)[0]
		p := sequence.Prediction{Alphabet: protein.Three, States: r.States}
		for line := range strings.Lines(theirSS2) {
			var helix, strand, coil float32
			if _, err := fmt.Sscan(line[min(len(line), 8):], &coil, &helix, &strand); err == nil {
				p.Probabilities = append(p.Probabilities, helix, strand, coil)
			}
		}
		ourHoriz := write(t, AppendHoriz, r.Sequence, p)
		for ours, theirs := range map[string]string{write(t, AppendSS2, r.Sequence, p): theirSS2, ourHoriz: theirHoriz} {
			layout := func(text string) string { return incidental.ReplaceAllString(header.ReplaceAllString(text, ""), "") }
			if layout(ours) != layout(theirs) {
				t.Errorf("%s: got\n%s\nwant\n%s", name, ours, theirs)
			}
		}
		// Scores rounded to three decimals can move a digit by one. S4PRED's two files are of different versions.
		ours, theirs := read(t, ourHoriz)[0].Conf, read(t, theirHoriz)[0].Conf
		for i := range len(theirs) {
			if math.Abs(float64(ours[i])-float64(theirs[i])) > 1 && strings.HasPrefix(name, "psipred") {
				t.Fatalf("%s: the digits are\n%s, want\n%s", name, ours, theirs)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(ss2 + horiz)
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := Read(strings.NewReader(text), "file")
		for _, r := range records {
			if n := len(r.Residues); n == 0 || len(r.States) != n || r.Probabilities != nil && len(r.Probabilities) != 3*n {
				t.Errorf("got %+v", r)
			}
		}
	})
}

func BenchmarkAppendSS2(b *testing.B) {
	seq := evaltest.Simulate(1, 1)[0].Sequence
	p := sequence.FromProbabilities(protein.Three, make([]float32, 3*len(seq.Residues)))
	var buffer []byte
	for b.Loop() {
		buffer, _ = AppendSS2(buffer[:0], seq, p)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(seq.Residues)), "ns/residue")
}
