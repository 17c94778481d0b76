package instrument

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"pleat/cd"
	"pleat/internal/input"
)

func TestExports(t *testing.T) {
	for _, c := range exports {
		texts := []string{c.text}
		if !strings.Contains(c.text, "\x00") {
			texts = append(texts, "\ufeff"+strings.ReplaceAll(c.text, "\n", "\r\n\r\n"))
		}
		for _, text := range texts {
			if m := read(t, text); m.Format != c.name || describe(m) != c.want {
				t.Errorf("read as %s\n%s\nwant %s\n%s", m.Format, describe(m), c.name, c.want)
			}
		}
	}
}

func TestPlainTables(t *testing.T) {
	for _, c := range tables {
		t.Run(c.name, func(t *testing.T) {
			if got := describe(read(t, c.text)); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestManySpectraInRows(t *testing.T) {
	text := "name,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230\n" + strings.Repeat("a,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16\n", 100)
	if m := read(t, text); len(m.Samples) != 100 || m.Samples[99].Scans[0].X[15] != 230 {
		t.Errorf("got %.200s", describe(m))
	}
}

func TestAColumnIsReadByItsValuesOrNamedInAWarning(t *testing.T) {
	band := func(nm, centre, width float64) float64 {
		return math.Exp(-(nm - centre) * (nm - centre) / (width * width))
	}
	shapes := map[string]func(nm float64) float64{
		"helix":    func(nm float64) float64 { return 60*band(nm, 192, 7) - 30*band(nm, 208, 6) - 30*band(nm, 222, 9) },
		"coil":     func(nm float64) float64 { return -20 * band(nm, 198, 8) },
		"positive": func(nm float64) float64 { return 0.1 + band(nm, 190, 20) },
		"noise":    func(nm float64) float64 { return 8 * math.Sin(nm*nm) },
		"level":    func(nm float64) float64 { return -1 - nm/1e4 },
		"zero":     func(float64) float64 { return 0 },
	}
	for _, c := range []struct{ heading, columns, read, left string }{
		{"nm,wt,L29A,dC,dC K5A", "x helix helix helix coil", "wt|L29A|dC|dC K5A", ""},
		{"nm,dC,SD mutant,Abs-tag,HT-wt,low temp", "x coil helix helix coil helix", "dC|SD mutant|Abs-tag|HT-wt|low temp", ""},
		{"wt,nm,mutant", "helix x coil", "wt|mutant", ""},
		{"nm,wt,SD,mutant,SD", "x helix positive coil positive", "wt|mutant", `"SD"`},
		{"nm,CD,Abs,DC,residual", "x helix positive level noise", "CD", `"Abs", "DC", "residual"`},
		{"nm,wt,mutant,failed", "x helix coil zero", "wt|mutant", `"failed"`},
		{"nm,HT,wt", "x positive helix", "wt", `"HT"`},
		{"nm,wt,mutant,,", "x helix coil text", "wt|mutant", "column 4"},
	} {
		text := c.heading
		for nm := 260.0; nm >= 190; nm-- {
			var cells []string
			for _, column := range strings.Fields(c.columns) {
				switch column {
				case "x":
					cells = append(cells, fmt.Sprint(nm))
				case "text":
					cells = append(cells, "ok")
				default:
					cells = append(cells, fmt.Sprintf("%.4f", shapes[column](nm)))
				}
			}
			text += "\n" + strings.Join(cells, ",")
		}
		m := read(t, text)
		var names []string
		for _, s := range m.Samples {
			names = append(names, s.Name)
		}
		if _, left, _ := strings.Cut(strings.Join(m.Warnings, "\n"), ": "); strings.Join(names, "|") != c.read || left != c.left {
			t.Errorf("%s: read %q with %q, want %s without %s", c.heading, names, m.Warnings, c.read, c.left)
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	good := olis("Scan Number", 1, 4, 2, 5, 3, 6)
	for _, c := range []struct{ text, want string }{
		{"", "f: no spectrum found"},
		{">protein\nMKVL\n", "f: no spectrum found"},
		{"222 -1\n221 NaN\n220 -3\n", `f:2: column 2 holds "NaN"`},
		{"223,1,1\n222,-1,1\n221,NA,2\n220,-3,3\n", `f:3: column 2 holds "NA"`},
		{"PK\x03\x04 mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "f: this is an OpenDocument file"},
		{"224,1\n223,0\n222,-1\n22l,-2\n220,-3\n", `f:4: column 1 holds "22l"`},
		{"224,1\n22e,0\n222,-1\n221,-2\n220,-3\n", `f:2: column 1 holds "22e"`},
		{"nm,CD\n,0.5\n222,-1\n221,-2\n220,-3\n", "f:2: column 1 is empty"},
		{"#DIV/0!,0.5\n222,-1\n221,-2\n220,-3\n", `f:1: column 1 holds "#DIV/0!"`},
		{"223 1\n222 (1.5)\n221 2\n220 3\n", `f:2: column 2 holds "(1.5)"`},
		{"nm,CD\n0.222,-1\n0.221,-2\n0.220,-3\n", "f: the x axis is said to be wavelength"},
		{"223     -3\n222  -1  -4\n221  -2  -5\n220  -3  -6\n", "f:1: this row has 2 columns and others have 3"},
		{"222,-1,5\n221,-0,25\n220,3,05\n", "f:1: commas seem to be both"},
		{"nm,CD\n222,-1,5\n221,-2,25\n220,3,15\n", "f:2: commas seem to be both"},
		{"222 -1\n221 -2\n221 -7\n220 -3\n", "f:3: 221 is also on line 2"},
		{"222 -1\n221 1e200\n220 -3\n", "f: point 2 (221, 1e+200) is not a number that an instrument measures"},
		{"nm,a mdeg,b mdeg,c MRE\n222,-1,-1,-1\n221,-2,-2,-2\n220,-3,-3,-3\n", "f: the columns are in both mre and mdeg"},
		{"XUNITS\tNANOMETERS\nYUNITS\tABSORBANCE\nXYDATA\n222\t1\n221\t2\n220\t3\n", "f: no channel is CD"},
		{chirascanHead + "Wavelength,\nHV\n222,301\n221,302\n220,303\n", "f: there is no CircularDichroism block"},
		{"PCDDB DATA FILE\nPCDDBID CD1\n", "f: the DATA table is missing"},
		{good[:len(good)-60], "f: this Olis file is cut short"},
		{strings.Replace(good, "millidegrees", "volts", 1), "f: no data set in this Olis file"},
		{jws(600)[:6000], "f: this binary file is damaged"},
		{compoundFile("Workbook", make([]byte, 4096), make([]byte, 4096)), "f: this binary file is not a JASCO .jws"},
		{"\x00\x01\x02", "f: this is a binary file"},
	} {
		if _, err := Read(strings.NewReader(c.text), "f"); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%.60q gives %v, want %s", c.text, err, c.want)
		}
	}
}

func TestEverySheetOfAWorkbookIsRead(t *testing.T) {
	book := excelize.NewFile()
	errs := []error{book.SetCellValue("Sheet1", "A1", "notes")}
	for k, sheet := range []string{"wt", "mutant"} {
		_, err := book.NewSheet(sheet)
		errs = append(errs, err, book.SetSheetCol(sheet, "B2", &[]any{"nm", 222, 221, 220}), book.SetSheetCol(sheet, "C2", &[]any{"CD [mdeg]", -1.5, -2, k}))
	}
	data, err := book.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	want := `wavelength mdeg "wt" 3(222:-1.5 220:0) "mutant" 3(222:-1.5 220:1)`
	if got := describe(read(t, data.String())); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConditionIn(t *testing.T) {
	for name, want := range map[string]float64{"25": 25, "-5": -5, "25.5 °C": 25.5, "25\xb0C": 25, "lysozyme_25C": 25, "T25C": 25, "298K": 298, "urea-2,5M": 2.5} {
		if got, _, ok := ConditionIn(name); !ok || got != want {
			t.Errorf("%q gives %v", name, got)
		}
	}
	for _, name := range []string{"L99M", "batch 2", "150mM", "3Cys", ""} {
		if got, _, ok := ConditionIn(name); ok {
			t.Errorf("%q gives %v", name, got)
		}
	}
}

// fuzz starts from the fixtures of some formats. Whatever is read must be safe to process.
func fuzz(f *testing.F, formats ...string) {
	for _, c := range exports {
		if slices.Contains(formats, c.name) {
			f.Add([]byte(c.text))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Read(bytes.NewReader(data), "f")
		if _, located := errors.AsType[*input.ParseError](err); err != nil && !located {
			t.Fatalf("%v does not name the file", err)
		}
		if m.Conditions != nil && len(m.Conditions) != len(m.Samples) {
			t.Fatalf("%d conditions for %d samples", len(m.Conditions), len(m.Samples))
		}
		for _, sample := range m.Samples {
			if prepared, err := (cd.Processing{}).Prepare(m, sample); err == nil && !(prepared.Spectrum.RMS() > 0) {
				t.Fatalf("prepared %v", prepared.Spectrum)
			}
		}
	})
}

func FuzzJASCO(f *testing.F)     { fuzz(f, "JASCO text") }
func FuzzJWS(f *testing.F)       { fuzz(f, "JASCO .jws") }
func FuzzChirascan(f *testing.F) { fuzz(f, "Chirascan") }
func FuzzAviv(f *testing.F)      { fuzz(f, "Aviv", "Aviv 60DS") }
func FuzzBioLogic(f *testing.F)  { fuzz(f, "BioLogic") }
func FuzzOlis(f *testing.F)      { fuzz(f, "Olis") }
func FuzzISA(f *testing.F)       { fuzz(f, "ISA") }
func FuzzPCDDB(f *testing.F)     { fuzz(f, "PCDDB .pcd", "CDtool .gen") }

func FuzzPlain(f *testing.F) {
	for _, c := range tables {
		f.Add([]byte(c.text))
	}
	f.Add([]byte("225 -1\n220 -3\n215 -2\n210 -3\n205 -1\n"))
	fuzz(f)
}

func BenchmarkRead(b *testing.B) {
	var rows strings.Builder
	for i := range 351 {
		fmt.Fprintf(&rows, "%.4f\t%.6f\t%.3f\n", 260-0.2*float64(i), math.Sin(float64(i)/50), 300+float64(i*i)/400)
	}
	for name, text := range map[string]string{"JASCO": jascoHead + rows.String(), "plain": rows.String()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read(b, text)
			}
		})
	}
}
