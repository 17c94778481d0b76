package membrane

import (
	"reflect"
	"strings"
	"testing"
)

// runs spells a topology from labels and their lengths.
func runs(labels string, lengths ...int) (t Topology) {
	for i, n := range lengths {
		t += Topology(strings.Repeat(labels[i:i+1], n))
	}
	return t
}

func TestCompare(t *testing.T) {
	hairpin := runs("IMOMI", 10, 20, 10, 20, 40)
	receptor := runs("SOMI", 20, 40, 20, 20)
	for name, c := range map[string]struct {
		truth, predicted Topology
		want             Agreement
	}{
		"five residues shared":    {hairpin, runs("IMOMI", 10, 20, 25, 20, 25), Agreement{true, true, true}},
		"four residues shared":    {hairpin, runs("IMOMI", 10, 20, 26, 20, 24), Agreement{false, true, true}},
		"upside down":             {hairpin, runs("OMIMO", 10, 20, 10, 20, 40), Agreement{true, false, true}},
		"two helices merged":      {hairpin, runs("IMO", 10, 50, 40), Agreement{false, true, true}},
		"strands for helices":     {hairpin, runs("PBOBP", 10, 20, 10, 20, 40), Agreement{false, false, true}},
		"starting in the helix":   {hairpin, runs("MOMI", 30, 10, 20, 40), Agreement{true, true, true}},
		"signal peptide missed":   {receptor, runs("OMI", 60, 20, 20), Agreement{true, true, false}},
		"cleavage site elsewhere": {receptor, runs("SOMI", 25, 35, 20, 20), Agreement{true, true, true}},
		"soluble has no side":     {runs("I", 100), runs("O", 100), Agreement{true, true, true}},
	} {
		if got := Compare(c.truth, c.predicted); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestClass(t *testing.T) {
	for topology, want := range map[Topology]Class{"III": Globular, "SSO": Secreted, "OMI": Helical, "SOMI": SignalHelical, "SPBOBP": Barrel} {
		if got := topology.Class(); got != want {
			t.Errorf("%s is %s, want %s", topology, got, want)
		}
	}
}

var chainLayouts = []string{
	">a | TM\nMKLLAVDE\nIIMMMMOO\n",
	"\ufeff# my set\r\n>a\r\nmklla\r\nvde*\r\n\r\niiMMM\r\nMoo\r\n",
	">a\n  MKLLA\n# iiMMM\n  VDE\n# Moo",
	">a\n# from a paper\nMKLL AVDE\nIIMM MMOO\n",
}

func TestLayoutsReadAlike(t *testing.T) {
	for _, text := range chainLayouts {
		chains, err := ReadChains(strings.NewReader(text), "f")
		want := []Chain{{Topology: "IIMMMMOO"}}
		if want[0].ID, want[0].Residues = "a", "MKLLAVDE"; err != nil || !reflect.DeepEqual(chains, want) {
			t.Errorf("%q: got %+v, %v", text, chains, err)
		}
	}
}

func TestReadChainsNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "f: the file holds no labelled chain",
		"MKL\nIIM\n":                  "f:1: want a >name line",
		">a\nMKL\nIIM\n>b\nMKL\n":     `f:4: record "b": it has no labels`,
		">a\nMKL\nIIM\n>b\nMKL\nII\n": `f:4: record "b": it has 3 residues and 2 labels`,
		">a\nMKL\nHHC\n":              "label 1 is 'H'",
	} {
		if _, err := ReadChains(strings.NewReader(text), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadChains(f *testing.F) {
	for _, text := range chainLayouts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		chains, _ := ReadChains(strings.NewReader(text), "f")
		for _, c := range chains {
			if len(c.Residues) == 0 || len(c.Residues) != len(c.Topology) || !Compare(c.Topology, c.Topology).Whole() {
				t.Errorf("got %+v", c)
			}
		}
	})
}
