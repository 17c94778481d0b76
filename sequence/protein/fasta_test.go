package protein

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// readAll returns "id:residues" for each record and "!message" for each error.
func readAll(text string, set func(*FASTAReader)) []string {
	r, err := NewFASTAReader(strings.NewReader(text), "f")
	if err != nil {
		return []string{"!" + err.Error()}
	}
	if set != nil {
		set(r)
	}
	var got []string
	for {
		seq, err := r.Read()
		switch _, skippable := errors.AsType[*RecordError](err); {
		case errors.Is(err, io.EOF):
			return got
		case err == nil:
			got = append(got, seq.ID+":"+string(seq.Residues))
		case skippable:
			got = append(got, "!"+err.Error())
		default:
			return append(got, "!"+err.Error())
		}
	}
}

func TestFASTAAsPeopleSaveIt(t *testing.T) {
	const want = "MKVLEGRDWYIFPQ"
	for name, text := range map[string]string{
		"clean":           ">a note\nMKVLEGRDWYIFPQ\n",
		"no last newline": ">a\nMKVLEGRDWYIFPQ",
		"BOM and CRLF":    "\xef\xbb\xbf>a\r\nMKVLEGR\r\nDWYIFPQ\r\n",
		"CR only":         ">a\rMKVLEGRDWY\rIFPQ\r",
		"space after >":   "\n\n> a note\n\nMKVLEGRDWYIFPQ\n\n",
		"comments":        "; first\n>a\n; 2 more\nMKVLEGRDWYIFPQ\n",
		"numbered":        ">a\n   1 mkvlegrdwy\n  11 ifpq*\n//\n",
		"a peptide":       ">a\nAc-MKVLEGRDWYIFPQ-NH2\n",
		"a free peptide":  ">a\nH-MKVLEGRDWYIFPQ-OH\n",
		"pasted":          ">a\nMKVLE\u00a0GRDWY\u200bIFPQ\n",
		"aligned":         ">a\n--MKVLEG..RDWYIFPQ-\n",
		"quoted cells":    "\">a x, y\"\n\"MKVLEGRDWYIFPQ\"\n",
		"PIR":             ">P1;a\nstructure:a:1:A\nMKVLEGRDWYIFPQ*\n",
		"3line":           ">a\nMKVLEGRDWYIFPQ\nCHHHHHTTEEEECC\n",
		"wrapped 3line":   ">a\nMKVLEGRDWY\nIFPQ\nCHHHHHTTEE\nEECC\n",
		"labels between":  ">a\nMKVLEGR\nCHHHHHT\nDWYIFPQ\nTEEEECC\n",
		"labels last":     ">a\nMKVLEGRDWY\nIFPQ\nCHHHHHTTEEEECC\n",
		"no-break space":  ">a\u00a0x\nMKVLEGRDWYIFPQ\n",
		"long title":      ">a " + strings.Repeat("title", 20_000) + "\nMKVLEGRDWYIFPQ\n",
		"3line and *":     ">a\nMKVLEGRDWYIFPQ*\nCHHHHHTTEEEECC\n",
		"spaces as coil":  ">a\nMKVLEGRDWYIFPQ\n HHHHH  EEEE  \n",
		"other coils":     ">a\nMKVLEGRDWYIFPQ\n_HHHHH~~EEEE__\n",
		"topology":        ">a | TM\nMKVLEGRDWYIFPQ\niiiMMMMMMMoooo\n",
		"3line of loops":  ">a\nMKVLEGRDWYIFPQ\nCBSTTSSTTTSSSC\n",
	} {
		if got := readAll(text, nil); !slices.Equal(got, []string{"a:" + want}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	for text, want := range map[string]string{
		"mkvle grdwy\nifpq\n":            "sequence1:" + want,
		"mkvle grdwy ifpq*\n":            "sequence1:" + want,
		">b\nMKVLEG\nCHHHHC\n":           "b:MKVLEG",
		">a\nUOBZJX\n":                   "a:UOBZJX",
		">a\nMKVLEGRDWY\nGGSGGSGGSG\n":   "a:MKVLEGRDWYGGSGGSGGSG",
		">a\nMKVLEGRDWY\nHHHHHH\n":       "a:MKVLEGRDWYHHHHHH",
		">a\n" + strings.Repeat("A", 29): "a:" + strings.Repeat("A", 29),
	} {
		if got := readAll(text, nil); !slices.Equal(got, []string{want}) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// biogo alone drops an unterminated last line that just fills its buffer.
func TestLinesAtBufferSizes(t *testing.T) {
	for _, n := range []int{4095, 4096, 8192, 65535, 65536, 65537, MaxResidues} {
		residues := strings.Repeat("W", n)
		if got := readAll(">a\n"+residues, nil); !slices.Equal(got, []string{"a:" + residues}) {
			t.Errorf("a last line of %d residues was not read whole", n)
		}
	}
}

func TestABadRecordIsNamedAndTheRestGoOn(t *testing.T) {
	for body, want := range map[string]string{
		"":                                     `f:3: record "bad": it has no residues`,
		"MKV\nLE@G":                            `f:5: record "bad": '@' is not a residue`,
		strings.Repeat("ACGT", 8):              `f:3: record "bad": this looks like DNA or RNA`,
		"Met-Lys-Val-Leu":                      `f:3: record "bad": this looks like three-letter code`,
		strings.Repeat("W", MaxResidues+1):     `f:3: record "bad": it is longer than the limit of 100000`,
		strings.Repeat("WWWWW\n", MaxResidues): `f:3: record "bad": it is longer than the limit of 100000`,
	} {
		got := readAll(">a\nMKV\n>bad\n"+body+"\n>c\nGW\n", nil)
		if len(got) != 3 || got[0] != "a:MKV" || !strings.HasPrefix(got[1], "!"+want) || got[2] != "c:GW" {
			t.Errorf("got %.200q, want %q", got, want)
		}
	}
}

// endless repeats one byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestAnEndlessLineIsRefusedWithoutBeingHeld(t *testing.T) {
	for start, want := range map[string]string{"": "f:1: ", ">": "f:1: ", ">a\n": "f:2: ", ">a\nMKV\n;": "f:3: "} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r, err := NewFASTAReader(io.MultiReader(strings.NewReader(start), endless('W')), "f")
		if err == nil {
			_, err = r.Read()
		}
		runtime.ReadMemStats(&after)
		if held := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.HasPrefix(err.Error(), want+"the line is longer") || held > 8<<20 {
			t.Errorf("after %q: got %.200v, having allocated %d bytes", start, err, held)
		}
	}
	got := readAll(">"+strings.Repeat("x", longestID+1)+"\nMKV\n>b\nGW\n", nil)
	if len(got) != 2 || !strings.Contains(got[0], "its id is longer") || got[1] != "b:GW" {
		t.Errorf("got %.200q", got)
	}
}

func TestFilesThatAreNotOneThingOrAnother(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "holds no sequence",
		"PK\x03\x04\x00":                   "binary file",
		"Lysozyme\nKVFGRCELAAAMKRHGLDN":    "no header",
		"MKVLEG\nWYIFPQRDE\nAAK\n":         "no header",
		"lyz\tKVFGRCEL\nmyo\tGLSDGEWQ\n":   "no header",
		"my protein KVFGRCELAAAMK":         "no header",
		"SIINFEKLA\nGILGFVFTL\n":           "no header",
		"   1 M C   0.999  0.001  0.001\n": "table of numbers",
		"260,0.1\n259,0.2\n":               "not a residue",
	} {
		if got := readAll(text, nil); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOverrideAndWarning(t *testing.T) {
	var warnings []string
	dna := strings.Repeat("ACGT", 8)
	got := readAll(">a\n"+dna+"\n>b\nMK*V*\n", func(r *FASTAReader) {
		r.ForceProtein, r.Warn = true, func(message string) { warnings = append(warnings, message) }
	})
	if !slices.Equal(got, []string{"a:" + dna, "b:MKXV"}) || len(warnings) != 1 || !strings.Contains(warnings[0], `record "b"`) {
		t.Errorf("got %q and warnings %q", got, warnings)
	}
}

func TestAnyWrappingReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		var want []string
		newline := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "newline")
		for i := range rapid.IntRange(1, 4).Draw(t, "records") {
			residues := rapid.StringMatching("[DKMQRVWYF]{1,150}").Draw(t, "residues")
			fmt.Fprintf(&text, ">s%d%s", i, newline)
			for line := range slices.Chunk([]byte(residues), rapid.IntRange(1, 80).Draw(t, "width")) {
				text.WriteString(string(line) + newline)
			}
			want = append(want, fmt.Sprintf("s%d:%s", i, residues))
		}
		if got := readAll(text.String(), nil); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func FuzzFASTA(f *testing.F) {
	f.Add(">a b\nMKV*\n;c\n>P1;x\ny\n1 acd-e\n")
	f.Add("MKVLEGRD\nCHHHHHHC")
	f.Add("LOCUS a\nORIGIN\n 1 mkv\n//\nID   b;\nSQ   SEQUENCE\nHis6-TEV MW 17\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, got := range readAll(text, nil) {
			if residues := got[strings.LastIndex(got, ":")+1:]; got[0] != '!' && (residues == "" || strings.Trim(residues, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "") {
				t.Errorf("read %q", got)
			}
		}
	})
}

func TestCopyLettersStopsAtEveryOtherByte(t *testing.T) {
	for b := range 256 {
		for at := range 10 {
			src, dst := []byte("AzaZmKvLEg"), make([]byte, 10)
			src[at] = byte(b)
			want := string(src[:at])
			if 'A' <= b && b <= 'Z' || 'a' <= b && b <= 'z' {
				want = string(src)
			}
			run, lower := copyLetters(dst, src)
			if string(dst[:run]) != strings.ToUpper(want) || lower != countOf(want, "abcdefghijklmnopqrstuvwxyz") {
				t.Fatalf("%q: got %q, %d in lower case", src, dst[:run], lower)
			}
		}
	}
}
