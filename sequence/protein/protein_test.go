package protein

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

func TestMassOfKnownPeptides(t *testing.T) {
	// Glycine, leucine enkephalin and angiotensin II, from their formulas.
	for residues, want := range map[Residues]float64{"G": 75.07, "YGGFL": 555.62, "DRVYIHPF": 1046.18} {
		if got := residues.Mass(); math.Abs(got-want) > 0.03 {
			t.Errorf("%s weighs %.2f, want %.2f", residues, got, want)
		}
	}
}

func TestReductions(t *testing.T) {
	for name, want := range map[string]States{"standard": "HHHEECCCX", "jpred": "HCCEECCCX", "CASP": "HHCEECCCX", "strict": "HCCECCCCX"} {
		r, err := ParseReduction(name)
		if got := States("HGIEBTSCX").Reduce(r); got != want || err != nil {
			t.Errorf("%s gives %s, %v", name, got, err)
		}
	}
}

func TestCompositionCountsEndsAsDistorted(t *testing.T) {
	// Helices of 7 (H and G joined) and 3; strands of 4 and 1; B, S and X are other.
	got := States("HHHHGGGCIIITEEEEBESX").Composition()
	if want := (Composition{3. / 20, 7. / 20, 2. / 20, 3. / 20, 1. / 20, 4. / 20}); !floats.EqualApprox(got[:], want[:], 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCompositionAgreesWithCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching("[HGIEBTSCX]{1,60}").Draw(t, "states")
		c := States(s).Composition()
		for class, letters := range map[Class]string{Helix: "HGI", Sheet: "E", Turn: "T", Other: "BSCX"} {
			count := 0
			for _, letter := range letters {
				count += strings.Count(s, string(letter))
			}
			if want := float64(count) / float64(len(s)); math.Abs(c.Of(class)-want) > 1e-12 {
				t.Fatalf("%v is %v, want %v", class, c.Of(class), want)
			}
		}
	})
}

func TestReadChains(t *testing.T) {
	want := Chain{Sequence: Sequence{ID: "a", Residues: "MKVLEG"}, States: "CHHTXC", Cluster: "k"}
	for _, text := range []string{
		">a cluster=k\nMKVLEG\nCHHTXC\n",
		"\xef\xbb\xbf# note\r\n> a cluster=k\r\n\r\nmkvleg*\r\n-hht?l",
		">a cluster=k\nMKVL\nEG\nCHHT\nXC\n",
		">a cluster=k\nMKVLEG\n HHTX \n",
		">a cluster=k\nMKVL\nCHHT\nEG\nXC\n",
		">a cluster=k\nMKVL\nEG\nCHHTXC\n",
		">a cluster=k\n  MKVL\n# CHHT\n  EG\n# XC\n",
		">a cluster=k\n# test\nMKVLEG\nCHHTXC\n",
		"\u200b>a\u00a0cluster=k\n1 MKV\u200bLEG 6\nCHHTXC\t\n",
		"\">a cluster=k\"\n\"MKVLEG\"\n\"CHHTXC\"\n",
		">a cluster=k\nMKV LEG\nCHH TXC\n",
	} {
		if got, err := ReadChains(strings.NewReader(text), "f"); err != nil || !reflect.DeepEqual(got, []Chain{want}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	got, err := ReadChains(strings.NewReader(">a\nMK\nHC\n>b states=8\nMK\nHC\n>\nG\nC\n"), "f")
	if err != nil || got[2].ID != "sequence3" || !got[0].ThreeState || got[1].ThreeState {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReadChainsRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "f: the file holds no labelled chain",
		"MKV\nHHH\n":            "f:1: want a >name line",
		">a\nMK\nHH\n>b\nMKV\n": `f:4: record "b": it has no labels`,
		">a\nMKV\nHH\n":         `f:1: record "a": it has 3 residues and 2 labels`,
		">a\nMKVLEG\nMKVLEG\n":  `f:1: record "a": label 1 is 'M'`,
		">a\nMK@\nHHH\n":        `f:1: record "a": residue 3 is '@'`,
		">a\nMKV LEG\nCHH TX\n": `f:1: record "a": it has 6 residues and 5 labels`,
		">a\n*\n\u00a0*\n":      `f:1: record "a": it has no residues`,
	} {
		if _, err := ReadChains(strings.NewReader(text), "f"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadChains(f *testing.F) {
	f.Add(">a states=8\nMKV\nH-C\n>b\nMK\nV\nHH\nE\n")
	f.Add("; c\n>\n  MK\n# Ht\n1 V*\n# ?\n>p\nM\nC\n" + strings.Repeat("5 ", 20))
	f.Fuzz(func(t *testing.T, text string) {
		chains, _ := ReadChains(strings.NewReader(text), "f")
		for _, c := range chains {
			if len(c.Residues) != len(c.States) || len(c.Residues) == 0 || c.Profile != nil && len(c.Profile) != len(c.Residues) {
				t.Errorf("read %+v", c)
			}
		}
	})
}
