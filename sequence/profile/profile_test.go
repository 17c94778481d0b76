package profile

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"pleat/eval/evaltest"
	"pleat/internal/input"
	"pleat/sequence/protein"
)

// cells lists a value for each letter of order: those given, or else the default.
func cells(order, format string, otherwise any, given map[rune]any) string {
	var out strings.Builder
	for _, letter := range order {
		value, ok := given[letter]
		if !ok {
			value = otherwise
		}
		fmt.Fprintf(&out, format, value)
	}
	return out.String()
}

func percentages(given map[rune]any) string { return cells(protein.AminoAcids, "%4v", 0, given) }

func pssmRow(position int, residue rune, given map[rune]any) string {
	return fmt.Sprintf("%5d %c  %s %s  0.56 0.00\n", position, residue, cells(protein.AminoAcids, "%3v", -10, nil), percentages(given))
}

func hhmRow(position int, residue rune, given map[rune]any) string {
	return fmt.Sprintf("%c %d    %s%[2]d\n       0\t*\t*\t*\t*\t*\t*\t1000\t0\t0\n\n", residue, position, cells(hhmOrder, "%v\t", "*", given))
}

const hhmOrder = "ACDEFGHIKLMNPQRSTVWY"

func spaced(letters string) string { return strings.Join(strings.Split(letters, ""), "  ") }

// Each file says that MKV is conserved, but for R in half of the homologues.
var examples = map[Format]string{
	PSSM: "\nLast position-specific scoring matrix computed\n   " + spaced(protein.AminoAcids+protein.AminoAcids) + "\n" +
		pssmRow(1, 'M', nil) + pssmRow(2, 'K', map[rune]any{'K': 49, 'R': 49}) + pssmRow(3, 'V', map[rune]any{'V': 100}) +
		"\n   K   Lambda\nStandard Ungapped 0.1387 0.3201\n",
	HHM: "HHsearch 1.5\nNAME  query protein\nSEQ\n>query\nMKV\n#\nHMM    " + spaced(hhmOrder) + "\n       M->M\tM->I\n       0\t*\n" +
		hhmRow(1, 'M', map[rune]any{'M': 0}) + hhmRow(2, 'K', map[rune]any{'K': 1000, 'R': 1000}) + hhmRow(3, 'V', map[rune]any{'V': 0}) + "//\n",
	A3M:          "#3\t1\n>ss_pred\nCCC\n>ss_conf\n998\n>query\nMKV\n>other one\nMggRV\n\x00",
	AlignedFASTA: ">query\nm--k\nv\n>other\nMGGR\nV\n",
	Stockholm:    "# STOCKHOLM 1.0\n#=GS query DE text\n\nquery M..K\nother MggR\n#=GR other PP 9***\n\nquery V\nother V\n//\n",
	Clustal:      "CLUSTAL O(1.2.4) multiple sequence alignment\n\nquery M--K 2\nother MGGR 4\n      *  :\n\nquery V 3\nother V 5\n      *\n",
}

var query = protein.Sequence{ID: "query", Residues: "MKV"}

func read(t *testing.T, text string) *File {
	t.Helper()
	file, err := Read(strings.NewReader(text), "file")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func wantShare(t *testing.T, p protein.Profile, i int, letter byte, want float64) {
	t.Helper()
	if got := float64(p[i][protein.Index(letter)]); math.Abs(got-want) > 1e-6 {
		t.Errorf("residue %d is %.4f %c, want %.4f", i+1, got, letter, want)
	}
}

func wantMKV(t *testing.T, p protein.Profile, err error) {
	t.Helper()
	if err != nil || len(p) != 3 {
		t.Fatalf("got %d rows, %v", len(p), err)
	}
	wantShare(t, p, 0, 'M', 1)
	wantShare(t, p, 1, 'K', 0.5)
	wantShare(t, p, 1, 'R', 0.5)
	wantShare(t, p, 2, 'V', 1)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestFormatsAgree(t *testing.T) {
	for format, text := range examples {
		t.Run(string(format), func(t *testing.T) {
			for _, text := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n")} {
				file := read(t, text)
				if file.Format() != format || file.Query().Residues != "MKV" {
					t.Errorf("read %s of %s", file.Format(), file.Query().Residues)
				}
				p, err := file.Profile(protein.Sequence{Residues: "MKX"})
				wantMKV(t, p, err)
				_, err = file.Profile(protein.Sequence{ID: "a", Residues: "MAV"})
				wantError(t, err, "has K at residue 2 and the sequence A")
				_, err = file.Profile(protein.Sequence{ID: "a", Residues: "MKVL"})
				wantError(t, err, "has 3 residues and the sequence 4")
			}
		})
	}
}

func TestQueryNeedNotBeFirst(t *testing.T) {
	p, err := read(t, ">other\nMGGRV\n>mine\nM--KV\n").Profile(query)
	wantMKV(t, p, err)
}

// Henikoff and Henikoff's example, whose weights are 4, 4, 3 and 4 fifteenths.
func TestPositionBasedWeights(t *testing.T) {
	p := read(t, ">1\nGYVGS\n>2\nGFDGF\n>3\nGYDGF\n>4\nGYQGG\n").Query().Profile
	wantShare(t, p, 2, 'V', 4.0/15)
	wantShare(t, p, 2, 'D', 7.0/15)
	wantShare(t, p, 1, 'Y', 11.0/15)
}

func TestCopiesCountAsOne(t *testing.T) {
	wantShare(t, read(t, ">q\nAAAA\n"+strings.Repeat(">copy\nGGGG\n", 50)).Query().Profile, 0, 'A', 0.5)
}

func TestReadRefuses(t *testing.T) {
	for want, text := range map[string]string{
		"the file is empty":                    "\n",
		"not a profile":                        "MKV\n",
		`file:3: row "b" has 2 columns`:        ">a\nMKV\n>b\nMK\n",
		`file:2: '?' in row "a"`:               ">a\nM?V\n",
		"has 0 residues":                       ">a\n---\n",
		"before its closing //":                strings.TrimSuffix(examples[Stockholm], "//\n"),
		"cut short":                            strings.TrimSuffix(examples[HHM], "//\n"),
		"file:5: want the row of residue 2":    strings.Replace(examples[PSSM], "    2 K", "    3 K", 1),
		`"490" is not a whole percentage`:      strings.Replace(examples[PSSM], " 49", " 490", 1),
		"file:2: the row has 20 numbers":       spaced(protein.AminoAcids) + "\n1 M" + strings.Repeat(" 0.5", 20),
		"no rows":                              spaced(protein.AminoAcids),
		`"-1000" is not an emission`:           strings.Replace(examples[HHM], "\t1000\t*", "\t-1000\t*", 1),
		"own name and one line in every block": strings.Replace(examples[Stockholm], "other V\n", "", 1),
	} {
		_, err := Read(strings.NewReader(text), "file")
		wantError(t, err, want)
	}
}

func TestFolder(t *testing.T) {
	files := fstest.MapFS{
		"query.fasta": {Data: []byte(">query\nMKV\n")},
		"query.hhm":   {Data: []byte(examples[HHM])},
		"P1.a3m":      {Data: []byte(examples[A3M])},
		"a.1_2.PSSM":  {Data: []byte(examples[PSSM])},
		"bad.sto":     {Data: []byte("nonsense")},
	}
	folder, err := NewFolder(files, "dir")
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"query", "sp|P1|NAME", "a.1/2"} {
		p, err := folder.Profile(protein.Sequence{ID: id, Residues: "MKV"})
		wantMKV(t, p, err)
	}
	_, err = folder.Profile(protein.Sequence{ID: "absent"})
	wantError(t, err, "such as absent.pssm")
	_, err = folder.Profile(protein.Sequence{ID: "bad"})
	wantError(t, err, "bad.sto: this is not a profile")
	_, err = NewFolder(fstest.MapFS{"notes.txt": {}}, "dir")
	wantError(t, err, "holds no profile")
}

var labelled = ">query\nMKV\nCHH\n" + percentages(nil) + "\n" + percentages(map[rune]any{'K': 50, 'R': 50}) + "\n" + percentages(map[rune]any{'V': 99}) + "\n"

func TestReadChains(t *testing.T) {
	chains, err := protein.ReadChains(strings.NewReader(labelled+">bare\nGG\nCC\n"), "file")
	if err != nil || len(chains) != 2 || chains[0].States != "CHH" || chains[1].Profile != nil {
		t.Fatalf("got %v, %v", chains, err)
	}
	wantMKV(t, chains[0].Profile, nil)
	for want, more := range map[string]string{
		"3 residues and 4 rows":                   percentages(nil),
		"file:7: record \"query\": the row has 2": "1 2",
		`file:7: record "b": it has 2`:            ">b\nGG\nC\n",
	} {
		_, err := protein.ReadChains(strings.NewReader(labelled+more), "file")
		wantError(t, err, want)
	}
}

func TestAGzipBombIsRefusedWithoutBeingHeld(t *testing.T) {
	var megabyte bytes.Buffer
	w := gzip.NewWriter(&megabyte)
	if _, err := w.Write(bytes.Repeat([]byte("A"), 1<<20)); err != nil || w.Close() != nil {
		t.Fatal("packing failed")
	}
	bomb := bytes.NewReader(bytes.Repeat(megabyte.Bytes(), input.MaxFile>>20+1))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Read(bomb, "file")
	runtime.ReadMemStats(&after)
	wantError(t, err, "larger than the limit")
	if held := after.TotalAlloc - before.TotalAlloc; held > 64<<20 {
		t.Errorf("allocated %d bytes", held)
	}
}

func wantRowsSumToOne(t *testing.T, seq protein.Sequence) {
	t.Helper()
	if len(seq.Profile) != len(seq.Residues) {
		t.Fatalf("%s: %d rows for %d residues", seq.ID, len(seq.Profile), len(seq.Residues))
	}
	for i, row := range seq.Profile {
		sum := 0.0
		for _, value := range row {
			sum += math.Abs(float64(value))
		}
		if !(math.Abs(sum-1) < 1e-4) {
			t.Fatalf("%s: row %d sums to %v", seq.ID, i+1, sum)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range examples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := Read(strings.NewReader(text), "file"); err == nil {
			wantRowsSumToOne(t, file.Query())
			if _, err := file.Profile(file.Query()); err != nil {
				t.Error(err)
			}
		}
	})
}

func FuzzReadChains(f *testing.F) {
	f.Add(labelled)
	f.Fuzz(func(t *testing.T, text string) {
		chains, _ := protein.ReadChains(strings.NewReader(text), "file")
		for _, chain := range chains {
			if chain.Profile != nil {
				wantRowsSumToOne(t, chain.Sequence)
			}
		}
	})
}

func sample(t *testing.T, name string) *File {
	t.Helper()
	return read(t, string(evaltest.File(t, "profiles/samples/"+name)))
}

func TestRealSamples(t *testing.T) {
	for name, residues := range map[string]int{
		"3w4s_A.pssm": 273, "jpred_24699.pssm": 151, "5LOSA.hhm": 118, "2q2k_A_bfd.a3m": 70, "2q2k_A_uniref90.sto": 70,
		"openfold_bfd.a3m": 73, "openfold_mgnify.sto": 73, "PF05371_seed.sto": 52,
	} {
		seq := sample(t, name).Query()
		if wantRowsSumToOne(t, seq); len(seq.Residues) != residues {
			t.Errorf("%s: %d residues, want %d", name, len(seq.Residues), residues)
		}
	}
	_, err := Read(bytes.NewReader(evaltest.File(t, "profiles/samples/2yevB.nonstandard.pssm")), "file")
	wantError(t, err, "the row has 22 numbers")
}

// hhmake wrote the profile of this alignment with its own filter and weights.
func TestWeightsBringAnAlignmentCloserToHHMake(t *testing.T) {
	theirs, file := sample(t, "hhsuite_query.hhm").Query(), sample(t, "hhsuite_query.a3m")
	weighted, err := file.Profile(theirs)
	if err != nil {
		t.Fatal(err)
	}
	var sharedWeighted, sharedPlain float32
	for i, want := range theirs.Profile {
		plain := make(protein.Profile, 1)
		for _, r := range file.alignment {
			if k := protein.Index(r.letters[i]); k != protein.Unknown {
				plain[0][k]++
			}
		}
		plain.Normalise(theirs.Residues[i:])
		for k := range want {
			sharedWeighted += min(want[k], weighted[i][k]) / float32(len(weighted))
			sharedPlain += min(want[k], plain[0][k]) / float32(len(weighted))
		}
	}
	if sharedWeighted <= max(sharedPlain, 0.75) {
		t.Errorf("hhmake's profile shares %.3f of its mass with ours, and %.3f with plain counts", sharedWeighted, sharedPlain)
	}
}

func TestEveryTestChainMatchesItsProfile(t *testing.T) {
	for archive, set := range map[string]string{"cb513.a3m": "cb513", "test2018p.pssm_hhm": "profiles/test2018p", "jpred_blind.pssm": "profiles/jpred_blind"} {
		sequences := map[string]protein.Sequence{}
		for _, chain := range evaltest.Chains(t, set+".3line") {
			sequences[chain.ID] = chain.Sequence
		}
		unpacked, err := input.Unpack(bytes.NewReader(evaltest.File(t, "profiles/"+archive+".tar.gz")))
		if err != nil {
			t.Fatal(err)
		}
		files, matched := tar.NewReader(unpacked), 0
		for header, err := files.Next(); !errors.Is(err, io.EOF); header, err = files.Next() {
			name := path.Base(header.Name)
			file, err := Read(files, name)
			if err == nil {
				_, err = file.Profile(sequences[strings.TrimSuffix(name, path.Ext(name))])
			}
			if matched++; err != nil {
				t.Error(err)
			}
		}
		if matched < len(sequences) {
			t.Errorf("%s has %d profiles for %d chains", archive, matched, len(sequences))
		}
	}
}

func TestRealTrainingSet(t *testing.T) {
	chains, err := protein.ReadChains(bytes.NewReader(evaltest.File(t, "profiles/proteinnet_train.freq.gz")), "file")
	if err != nil || len(chains) != 4956 {
		t.Fatalf("got %d chains, %v", len(chains), err)
	}
	for _, chain := range chains {
		wantRowsSumToOne(t, chain.Sequence)
	}
}

func TestRecogniseTellsProfilesFromSequences(t *testing.T) {
	const residues = "A R N D C Q E G H I L K M F P S T W Y V\n"
	for start, want := range map[string]Format{
		"# STOCKHOLM 1.0\na/1-3 MKV\n":         Stockholm,
		"\nLast position\n" + residues + "1 M": PSSM,
		">a\nMKVL\n>b\nMKaaVL\n>c\nM":          A3M,
		">a\nMKVL\n>b\nM-VL\n":                 AlignedFASTA,
		">a\nMKVL*\n>b\nMRVL*\n":               "",
		">a\nMKVL\n>b\nMRV\n":                  "",
		">a\nmkvl\n>b\nmrv\n":                  "",
		">a\nMKVLA\n-HHH-\n>b\nMRVLA\n-HHH-\n": "",
		residues:                               "",
	} {
		if got := Recognise(start); got != want {
			t.Errorf("%q: got %q, want %q", start, got, want)
		}
	}
}
