package protein

import (
	"slices"
	"strings"
	"testing"
)

const (
	someResidues = "MKTAYIAKQRQISFVKSHFSRQLEERLG"
	someStates   = "CCEEEEECCCHHHHHHHCCCEEEECCCC"
	goodRecord   = ">good\n" + someResidues + "\n" + someStates + "\n"
)

func TestASlipInTheLabelsIsRefusedByName(t *testing.T) {
	for labels, want := range map[string]string{
		someStates[1:]:                  "it has 28 residues and 27 labels",
		someStates + "C":                "it has 28 residues and 29 labels",
		someStates[:27] + "V":           "label 28 is 'V'",
		strings.ToLower(someStates[2:]): "it has 28 residues and 26 labels",
		"-EEEEE---HHHHHHH---EEEE----":   "it has 28 residues and 27 labels",
		"LEEEEELLLHHHHHHHLLLEEEELLLL":   "it has 28 residues and 27 labels",
		"  EEEEE   HHHHHHH   EEEE":      "it has 28 residues and 24 labels",
		"XCSEEEETTSHHHHHHHGGGTTSCBCC":   "it has 28 residues and 27 labels",
		"iiiiiMMMMMMMMMMMMMMMMoooooo":   "it has 28 residues and 27 labels",
		"iiiiiMMMMMMMMNMMMMMMMooooooo":  "label 14 is 'N'",
	} {
		record := ">bad\n" + someResidues + "\n" + labels + "\n"
		if got := readAll(record, nil); len(got) != 1 || !strings.HasPrefix(got[0], `!f:1: record "bad": `+want) {
			t.Errorf("%q alone: got %q, want %q", labels, got, want)
		}
		got := readAll(goodRecord+record+goodRecord, nil)
		if len(got) != 3 || !strings.HasPrefix(got[1], `!f:4: record "bad": `+want) || got[2] != "good:"+someResidues {
			t.Errorf("%q: got %q, want %q", labels, got, want)
		}
	}
	for _, wrapped := range []string{
		"MKTAYIAKQRQISF\nVKSHFSRQLEERLG\nCCEEEEECCCHHHH\nHHHCCCEEEECCC",
		"MKTAYIAKQRQISF\nCCEEEEECCCHHHH\nVKSHFSRQLEERLG\nHHHCCCEEEECCC",
		"MKTAYIAKQ\nRQISFVKSH\nFSRQLEERL\nG\nCCEEEEECC\nCHHHHHHHC\nCCEEEECCC",
	} {
		if got := readAll(">a\n"+wrapped, nil); len(got) != 1 || !strings.Contains(got[0], "28 residues and 27 labels") {
			t.Errorf("%q: got %q", wrapped, got)
		}
	}
}

func TestOtherRecordsTellWhatAPeptideCannot(t *testing.T) {
	for _, peptide := range [][2]string{{"MK", "CC"}, {"A", "C"}, {"GSGSGSG", "CCCCCCC"}, {"HHHHHH", "CCCCCC"}, {"MKVLA", "STTSS"}, {"LEELLEE", "?HHHHH?"}} {
		record, want := ">p\n"+peptide[0]+"\n"+peptide[1]+"\n", "p:"+peptide[0]
		if got := readAll(record+goodRecord+record+">plain\nMKV\n", nil); !slices.Equal(got, []string{want, "good:" + someResidues, want, "plain:MKV"}) {
			t.Errorf("%q: got %q", peptide, got)
		}
	}
	if got := readAll(goodRecord+">p\nMKVLA\nCHHC\n", nil); len(got) != 2 || !strings.Contains(got[1], "5 residues and 4 labels") {
		t.Errorf("got %q", got)
	}
}

func TestLowComplexityIsNotLabels(t *testing.T) {
	for _, tail := range []string{
		"LEHHHHHH", "EEEEEEEEEEEEEEEEEEAEEELLL", "GGGGSGGGGSGGGGSLEHHHHHHHHHH", "HHHHHHHHHHHHHHHHHHHHHHHH", "EEEEEEEEEEDEEEEEEELEEEEEEE", "GPPGPPGPPGPPGPPGPPGPPGPPGPP",
		"SSSSSSSTTTTSSSSSSPPPPSSSS", "XXXXXXXXXXXXXXXXXXXXXXXXXX", "-----------GS-------------", "SCCGGCCSSCCGSCSCCGGSCCS", "PIIPIISIIMPISPIIPSIIPSIIP",
	} {
		want := "a:" + someResidues + strings.ReplaceAll(tail, "-", "")
		if got := readAll(">a\n"+someResidues+"\n"+tail+"\n", nil); !slices.Equal(got, []string{want}) {
			t.Errorf("%q: got %q", tail, got)
		}
	}
}

func TestHasStates(t *testing.T) {
	for text, want := range map[string]bool{
		">p\nMKVLEGRDWY\nCHHHTTEEEC\n>q\nA": true,
		">p\nMKVLEGRDWY\nCHHHZCEEEC\n":      true,
		">p\nMKVLEGRDWY\nCHHHCCEEE\n":       true,
		">p\nMK\nCC\n" + goodRecord:         true,
		">p\nMKVLEGRDWY\nIIIMMMMOOO\n":      false,
		">p\nMKVLEGRDWY\nHHHHHH\n":          false,
		">p\nMKVLEGRDWY\nGGSGGSGGSG\n":      false,
		">p\nMKVLEGRDWY\n":                  false,
		"MKVLEGRDWY\n":                      false,
	} {
		if HasStates(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
