package protein

import (
	"slices"
	"strings"
	"testing"
)

func TestANoteIsRefusedWithItsLine(t *testing.T) {
	refused := func(text, line string) {
		t.Helper()
		got := readAll(text+">b\nGW\n", nil)
		if len(got) != 2 || !strings.HasPrefix(got[0], "!f:"+line+`: record "a"`) || !strings.Contains(got[0], "reads as a note") || got[1] != "b:GW" {
			t.Errorf("%q: got %q", text, got)
		}
	}
	for _, note := range []string{
		"Molecular weight 17200", "MOLECULAR WEIGHT 17200", "MW 17200", "MW 17.2 kDa", "pI 6.8", "Length 28", "Sperm whale myoglobin",
		"purified in PBS", "wild type", "his tag", "Myoglobin", "mutant", "K48R", "CLONED INTO PET", "concentration 10 mg", "Extinction coefficient 15470",
	} {
		refused(">a\n"+someResidues+"\n\n"+note+"\n", "4")
		refused(">a\n"+note+"\n"+someResidues+"\n", "2")
		refused(">a\n  1 mktayiakqr qisfvkshfs\n 21 RQLEERLG\n"+note+"\n", "4")
	}
	refused(">a\n"+someResidues+"\n28 aa\n", "3")
	for _, tagged := range []string{"His6-TEV-%", "6xHis-%", "6xHis%", "H6-%", "His-%", "GST-%", "FITC-Ahx-%", "%-His6", "%-GFP", "His6 %", "% mutant", "% 17 kDa", "MG-His-TEV-%"} {
		refused(">a\n"+strings.Replace(tagged, "%", someResidues, 1)+"\n", "2")
	}
}

func TestResiduesAreNoNoteHoweverTyped(t *testing.T) {
	for _, body := range []string{
		"mhhhhhhssgMKTAYIAKQR", "Mhhhhhh enlyfqg MKTAYIAKQR", "mgsshhhhhhssg\nMKTAYIAKQR", "MKTAYIAKQR\nenlyfqg", "MKTAYIAKQR\ndykddddk",
		"MHHHHHH ENLYFQG MKTAYIAKQR", "Mktayiakqr qisfvkshfs the", "mktayiakqr\nthe", "mktayiakqr\ngcug", "uobzjx", "M K T A Y", "mkt his tev the",
		"25 MKTAYIAKQR 34\n35 QISF 38", "MKTAYIAKQR QISFVKSHFS 20\nRQL 23", "1mktayiakqr\n11qis", "M1KTAYIAKQR10QISF", "101 MKTAY",
		"1 mktayiakqr hhhhhh\n11 qisf", "        10\nMKTAYIAKQR\n        20\nQISF", "GPO GPO GPOG", "MKTUY IAKQRQ", "MKT-AYIAK-QR", "--GST-MKTAY", "MKTayIAK-Qr",
	} {
		want := strings.ToUpper(strings.Map(func(r rune) rune {
			if !isLetter(byte(r)) {
				return -1
			}
			return r
		}, body))
		if got := readAll(">a\n"+body+"\n", nil); !slices.Equal(got, []string{"a:" + want}) {
			t.Errorf("%q: got %q", body, got)
		}
	}
}

func TestDatabaseEntries(t *testing.T) {
	const (
		origin  = "ORIGIN      \n        1 mktayiakqr qisfvkshfs\n       21 rqleerlg  \n//\n"
		sq      = "SQ   SEQUENCE   28 AA;  3336 MW;  0123456789ABCDEF CRC64;\n     MKTAYIAKQR QISFVKSHFS RQLEERLG\n//\n"
		genPept = "LOCUS       XP_1    28 aa   linear   BCT 01-JAN-2020\nDEFINITION  a protein of unknown\n            ORIGIN and use\nFEATURES     Location/Qualifiers\n     Protein\n       >1..28\n"
		uniProt = "ID   TOY_ECOLI     Reviewed;     28 AA.\nAC   P00000;\nFT   HELIX    11..17\n"
	)
	for text, ids := range map[string]string{
		origin: "sequence1", sq: "sequence1", origin + sq: "sequence1 sequence2", ">mine\n" + origin + ">yours\n" + sq: "mine yours",
		genPept + origin + "\n" + uniProt + sq + goodRecord: "XP_1 TOY_ECOLI good",
	} {
		var want []string
		for id := range strings.FieldsSeq(ids) {
			want = append(want, id+":"+someResidues)
		}
		if got := readAll(text, nil); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
	if got := readAll(genPept+"//\n"+uniProt+sq, nil); len(got) != 2 || got[0] != `!f:1: record "XP_1": it has no residues` {
		t.Errorf("got %q", got)
	}
}
