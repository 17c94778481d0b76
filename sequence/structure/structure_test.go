package structure

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pleat/sequence/protein"
)

// residue is a backbone along x, bonded to those at the next and previous place.
func residue(name string, number, place int) string {
	var text strings.Builder
	for k, atom := range []string{"N", "CA", "C", "O"} {
		fmt.Fprintf(&text, "ATOM  %5d  %-3s %-4sA%4d    %8.3f%8.3f%8.3f  1.00%6.2f           %c\n",
			4*place+k+1, atom, name, number, 3.6*float64(place)+1.2*float64(min(k, 2)), float64(k/3), 0.0, 20.0+float64(k), atom[0])
	}
	return text.String()
}

// peptide numbers the residues from 1. A - stands for one with no coordinates.
func peptide(names string) string {
	var text strings.Builder
	for i, name := range strings.Fields(names) {
		if name != "-" {
			text.WriteString(residue(name, i+1, i))
		}
	}
	return text.String()
}

func seqres(names string) string { return "SEQRES   1 A    0  " + names + "\n" }

func hetero(text string) string { return strings.ReplaceAll(text, "ATOM  ", "HETATM") }

// overwrite puts text in every line, from a column counted from 1.
func overwrite(lines string, column int, text string) string {
	return regexp.MustCompile(fmt.Sprintf(`(?m)^(.{%d}).{%d}`, column-1, len(text))).ReplaceAllString(lines, "${1}"+text)
}

func mustRead(t *testing.T, text string) *Structure {
	t.Helper()
	s, err := Read(strings.NewReader(text), "test")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// summary gives each chain's sequence, with the unresolved residues in lower case.
func summary(s *Structure) string {
	var chains []string
	for _, c := range s.Chains {
		letters := []byte(strings.ToLower(string(c.Sequence)))
		for _, r := range c.Residues {
			if r.Complete {
				letters[r.Place] = c.Sequence[r.Place]
			}
		}
		chains = append(chains, c.ID+":"+string(letters))
	}
	return strings.Join(chains, " ")
}

func TestPDBAsProgramsWriteIt(t *testing.T) {
	plain := peptide("MET LYS VAL")
	unnamed := overwrite(plain, 22, " ")
	for name, c := range map[string]struct{ text, want string }{
		"no header":            {plain, "A:MKV"},
		"Windows, blank first": {"\ufeff\r\n" + strings.ReplaceAll(plain, "\n", "\r\n"), "A:MKV"},
		"54 columns":           {strings.TrimSpace(regexp.MustCompile(`(?m)^(.{54}).*`).ReplaceAllString(plain, "$1")), "A:MKV"},
		"force-field names":    {peptide("NALA HSD CYX HISE") + strings.Replace(residue("CGLY", 5, 4), "O   CGLY", "OC1 CGLY", 1), "A:AHCHG"},
		"no ids, TER":          {unnamed + "TER\n" + unnamed, "A:MKV B:MKV"},
		"no ids, renumbered":   {unnamed + overwrite(unnamed, 47, "   9.000"), "A:MKV B:MKV"},
		"segments":             {overwrite(unnamed, 73, "PROA") + overwrite(overwrite(residue("GLY", 4, 9), 22, " "), 73, "PROB"), "A:MKV B:G"},
		"TER at a gap":         {plain + "TER\n" + residue("GLY", 6, 9), "A:MKVxxG"},
		"frames":               {plain + "END\n" + plain + "END\n", "A:MKV"},
		"insertion code":       {plain + overwrite(residue("VAL", 3, 3), 27, "A"), "A:MKVV"},
		"base 36":              {residue("GLY", 9999, 0) + overwrite(residue("GLY", 0, 1), 23, "A000"), "A:GG"},
		"one id, renumbered":   {plain + overwrite(plain, 47, "   9.000"), "A:MKV B:MKV"},
		"no ids, OXT":          {strings.Replace(overwrite(residue("MET", 1, 0), 22, " "), " O  ", " OXT", 1) + overwrite(residue("GLY", 2, 9), 22, " "), "A:M B:G"},
		"one id, two segments": {overwrite(residue("MET", 1, 0)+residue("LYS", 9, 1), 73, "PROA") + overwrite(residue("GLY", 4, 9), 73, "PROB"), "A:MK B:G"},
		"fusion partner":       {residue("MET", 1, 0) + residue("LYS", 1001, 1) + residue("GLY", 4, 9), "A:MKG"},
		"two-letter ids":       {plain + "TER\n" + overwrite(peptide("MET HIS VAL"), 21, "AA") + overwrite(plain, 21, "BA"), "A:MKV AA:MHV BA:MKV"},
		"four-letter names":    {peptide("HISA LYSN HIS1"), "A:HKH"},
		"patch names":          {strings.Replace(plain, "MET", "TER", 2), "A:MKV"},
		"atoms out of turn":    {plain[:79] + plain[2*79:] + plain[79:2*79], "A:MKV"},
		"second conformation":  {overwrite(plain, 17, "A") + overwrite(overwrite(plain, 17, "B"), 47, "   3.000"), "A:MKV"},
		"unmarked alternates":  {regexp.MustCompile(`.*\n`).ReplaceAllString(plain, "$0$0"), "A:MKV"},
		"one number":           {overwrite(peptide("GLY GLY GLY"), 23, "****"), "A:GGG"},
		"spacing lost":         {regexp.MustCompile(` +`).ReplaceAllString(plain, " "), "A:MKV"},
		"tabs, no ids":         {regexp.MustCompile(` +`).ReplaceAllString(unnamed, "\t"), "A:MKV"},
		"water, no END":        {seqres("MET LYS VAL") + plain + "TER\n" + hetero(residue("HOH", 9, 9))[3*79:], "A:MKV"},
		"hybrid-36 at a gap":   {residue("GLY", 9999, 0) + overwrite(residue("GLY", 0, 5), 23, "A002"), "A:GxxG"},
		"selenomethionine":     {plain + hetero(residue("MSE", 4, 3)), "A:MKVM"},
		"named parent":         {"MODRES 1ABC ZZZ A    4  TYR\n" + plain + hetero(residue("ZZZ", 4, 3)+residue("QQQ", 5, 4)), "A:MKVYX"},
		"free amino acid":      {plain + "TER\n" + hetero(residue("GLU", 90, 20)+residue("SAH", 91, 30)), "A:MKV"},
		"tag and gap":          {seqres("ACE HIS HIS MET LYS GLY GLY VAL TRP") + peptide("MET LYS - - VAL") + "END\n", "A:hhMKggVw"},
		"numbering decides":    {seqres("MET LYS GLY GLY GLY GLY VAL") + peptide("MET LYS - - GLY - VAL") + "END\n", "A:MKggGgV"},
		"mutation":             {seqres("HIS MET LYS TRP ALA TRP TYR VAL") + peptide("MET LYS TRP SER TRP TYR VAL") + "END\n", "A:hMKWAWYV"},
		"wrong SEQRES":         {seqres("GLY GLY GLY GLY") + plain + "END\n", "A:MKV"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := summary(mustRead(t, c.text)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestLastAlternateLocationWinsAndHydrogensAreDropped(t *testing.T) {
	side := func(name, alternate, y string) string {
		line, _, _ := strings.Cut(residue("SER", 1, 0), "\n")
		return overwrite(overwrite(line[:66], 13, name+alternate), 39, y) + "\n"
	}
	text := overwrite(residue("PRO", 1, 0), 17, "A") + overwrite(overwrite(residue("SER", 1, 0), 17, "B"), 47, "   0.500") +
		side(" OG ", "B", "   2.000") + side(" OG ", "C", "   3.000") + side("1HB ", " ", "   4.000")
	if r := mustRead(t, text).Chains[0].Residues; len(r) != 1 || r[0].Letter != 'S' || r[0].CA.Z != 0.5 || len(r[0].Side) != 1 || r[0].Side[0].Y != 3 {
		t.Errorf("got %+v", r)
	}
}

func TestModels(t *testing.T) {
	text := "MODEL        1\n" + peptide("ALA") + "ENDMDL\nMODEL        2\n" + peptide("GLY") + "ENDMDL\n"
	if s, err := (Options{Model: 2}).Read(strings.NewReader(text), "test"); err != nil || summary(s) != "A:G" || s.Models != 2 {
		t.Errorf("got %+v, %v", s, err)
	}
	if _, err := (Options{Model: 3}).Read(strings.NewReader(text), "test"); err == nil {
		t.Error("a third model was found")
	}
}

func TestConfidenceIsToldFromBFactors(t *testing.T) {
	with := func(first, second string) string {
		return overwrite(residue("ALA", 1, 0), 61, first) + overwrite(residue("GLY", 2, 1), 61, second)
	}
	for text, want := range map[string]float64{
		with(" 91.00", " 40.00"): 91, with("  0.75", "  0.40"): 75,
		"TITLE     ALPHAFOLD MONOMER\n" + with(" 45.00", " 40.00"):                                       45,
		"EXPDTA    X-RAY DIFFRACTION\nREMARK 200 STARTING MODEL: ALPHAFOLD\n" + with(" 91.00", " 40.00"): 0,
		with("  0.00", "  0.00"): 0, peptide("ALA GLY"): 0,
	} {
		if s := mustRead(t, text); s.Predicted != (want > 0) || s.Predicted && s.Chains[0].Residues[0].BFactor != want {
			t.Errorf("predicted is %v for\n%s", s.Predicted, text)
		}
	}
}

// asCIF has the residues of peptide("- LYS - VAL"), in an odd order of columns.
func asCIF() string {
	text := `# A comment
data_test
_struct.title
;Two lines
of loop_ text
;
_exptl.method 'X-RAY's DIFFRACTION'
#
loop_
_entity_poly_seq.entity_id _entity_poly_seq.num _entity_poly_seq.mon_id
1 1 MET 1 2 LYS 1 2 ARG 1 3 GLY 1 4 VAL
#
loop_
`
	for item := range strings.FieldsSeq("Cartn_x Cartn_y Cartn_z label_atom_id label_comp_id label_seq_id label_asym_id label_entity_id label_alt_id B_iso_or_equiv") {
		text += "_atom_site." + item + "\n"
	}
	for line := range strings.Lines(peptide("- LYS - VAL")) {
		f := strings.Fields(line)
		text += fmt.Sprintf("%s %s %s\t%q %s %s\nA 1 . %s\n", f[6], f[7], f[8], f[2], f[3], f[5], f[10])
	}
	return text + "#\n"
}

func TestCIFEqualsPDB(t *testing.T) {
	cif, pdb := mustRead(t, asCIF()), mustRead(t, seqres("MET LYS GLY VAL")+peptide("- LYS - VAL")+"END\n")
	if summary(cif) != "A:mKgV" || !reflect.DeepEqual(cif.Chains, pdb.Chains) || cif.Title != "Two lines of loop_ text" || cif.Method != "X-RAY's DIFFRACTION" {
		t.Errorf("got %+v, want %+v", cif, pdb)
	}
}

func TestCIFModelsSortedByChain(t *testing.T) {
	text := "data_x\nloop_\n"
	for item := range strings.FieldsSeq("label_asym_id pdbx_PDB_model_num label_atom_id label_comp_id label_seq_id Cartn_x Cartn_y Cartn_z") {
		text += "_atom_site." + item + "\n"
	}
	for _, part := range []string{"A 1", "A 2", "B 1", "B 2"} {
		for k, name := range []string{"N", "CA", "C", "O"} {
			text += fmt.Sprintf("%s %s GLY 1 %d 0 0\n", part, name, k)
		}
	}
	if s := mustRead(t, text); summary(s) != "A:G B:G" || s.Models != 2 {
		t.Errorf("got %s in %d models", summary(s), s.Models)
	}
}

func TestPlainDecimalsEqualStrconvs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		text := fmt.Sprintf("%.*f", random.IntN(6), 3000*random.NormFloat64())
		single, _ := strconv.ParseFloat(text, 32)
		double, _ := strconv.ParseFloat(text, 64)
		if got, err := parsePosition([]byte(text), []byte("0"), []byte("1e0")); err != nil || got.X != single || parseBFactor([]byte(text)) != double {
			t.Fatalf("%s is read as %v, %v", text, got.X, err)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	pdb := seqres("MET LYS VAL") + peptide("MET LYS VAL")
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(pdb + "END\n")); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for _, text := range []string{pdb + "END", strings.TrimSpace(asCIF()), packed.String()} {
		mustRead(t, text)
		for cut := range len(text) {
			if _, err := Read(strings.NewReader(text[:cut]), "test"); err == nil {
				t.Fatalf("accepted %q", text[:cut])
			}
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	plain := peptide("MET LYS VAL")
	for text, want := range map[string]string{
		strings.Join(regexp.MustCompile(`.* CA .*\n`).FindAllString(plain, -1), ""): "test: it has only C-alpha atoms",
		overwrite(overwrite(plain, 18, " DA"), 14, "C4'"):                           "no protein",
		hetero(overwrite(overwrite(plain, 18, " CA"), 13, "CA  ")):                  "no protein",
		regexp.MustCompile(`.* O   .*\n`).ReplaceAllString(plain, "") + "END\n":     "no residue has all of",
		plain[:len(plain)-79]:                    "middle of a residue",
		plain[:len(plain)-40]:                    "test:12: the file is cut short",
		overwrite(plain, 39, "     nan"):         `test:1: the y coordinate is "nan"`,
		">name\nMKV\n":                           "not a PDB or mmCIF file",
		"data_x\nloop_\n_atom_site.fract_x\n1\n": "lacks Cartesian coordinates",
		"\x00\x01":                               "binary",
	} {
		if _, err := Read(strings.NewReader(text), "test"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAlignRecoversAnEditedConstruct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sequence := func(n int) protein.Residues {
		letters := make([]byte, n)
		for i := range letters {
			letters[i] = protein.AminoAcids[random.IntN(len(protein.AminoAcids))]
		}
		return protein.Residues(letters)
	}
	for range 30 {
		chain := sequence(150)
		a, err := Align("MHHHHHH"+chain[:30]+"U"+chain[31:60]+chain[75:110]+"GSGSGS"+chain[110:], chain)
		got := []int{a.Places[3], a.Places[7+30], a.Places[7+45], a.Places[7+75], a.Places[len(a.Places)-1]}
		if err != nil || !a.Related || !slices.Equal(got, []int{Unaligned, 30, 45, 90, 149}) {
			t.Fatalf("%s: %+v, %v", chain, a, err)
		}
		if a, _ := Align(sequence(150), chain); a.Related {
			t.Fatalf("a random sequence is related to %s", chain)
		}
	}
}

func fuzzRead(t *testing.T, text string) {
	s, err := Read(strings.NewReader(text), "fuzz")
	if err != nil {
		return
	}
	for _, c := range s.Chains {
		previous := -1
		for _, r := range c.Residues {
			if r.Place <= previous || r.Place >= len(c.Sequence) {
				t.Fatalf("place %d follows %d in %s", r.Place, previous, c.Sequence)
			}
			previous = r.Place
		}
	}
}

func FuzzPDB(f *testing.F) {
	f.Add(seqres("MET LYS GLY VAL") + peptide("MET LYS - VAL") + "END\n")
	f.Add("ATOM 1 N GLY A 1 0.000 0.000 0.000 1.00 90.00\n")
	f.Fuzz(fuzzRead)
}

func FuzzCIF(f *testing.F) {
	f.Add(asCIF())
	f.Fuzz(fuzzRead)
}
