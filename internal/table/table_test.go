package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

// secondColumn returns the numbers beside each number of the first column.
func secondColumn(t *Table) ([]float64, error) {
	var values []float64
	for _, row := range t.Rows {
		if IsNumber(row.Cell(0)) {
			value, err := t.Number(row, 1)
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
	}
	return values, nil
}

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string][]float64{
		"a title, with a comma\n200\t-1.5\n201\t2e-1\n":   {-1.5, 0.2},
		"200;-1,5\n201;1,234\n":                           {-1.5, 1.234},
		"200,-1.5,,\n\n201,+.5,,\n":                       {-1.5, 0.5},
		"  200   -1,5\n  201    0,5\n":                    {-1.5, 0.5},
		`"200","-1,5"` + "\n" + `"201","0,25"`:            {-1.5, 0.25},
		"200|−1.5\n201|–2\n":                              {-1.5, -2},
		"200\t−1.234\n201\t+2.345\n":                      {-1.234, 2.345},
		"200;-12.788\n201;-642\n202;120\n203;1.050\n":     {-12788, -642, 120, 1050},
		"200\t-12,788\n201\t-642\n202\t120\n203\t1,050\n": {-12788, -642, 120, 1050},
		"0;298\n200;-12.788\n201;1.050\n":                 {298, -12.788, 1.05},
		"200;-12\xa0345,5\n201;1\u202f234\n":              {-12345.5, 1234},
		"200\t-12,345.5\n201\t1,234\n":                    {-12345.5, 1234},
		"200;-12.345,5\n201;1.234\n":                      {-12345.5, 1234},
		"200;-12 345,5\n201;1'234\n":                      {-12345.5, 1234},
	} {
		if got, err := secondColumn(Parse(text, "f")); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestQuotes(t *testing.T) {
	for text, want := range map[string]string{
		`"a, b", "c ""d""" ,e` + "\n1,2,3":         `[{1 ["a, b" "c \"d\"" "e"]} {2 ["1" "2" "3"]}]`,
		"\"Wavelength\n(nm)\";\"CD\n(mdeg)\"\n1;2": `[{1 ["Wavelength (nm)" "CD (mdeg)"]} {4 ["1" "2"]}]`,
		"\"a b\"   \"c\"\n1 2":                     `[{1 ["a b" "c"]} {2 ["1" "2"]}]`,
		"\"a\"\t\t\"c\"\n1\t2\t3":                  `[{1 ["a" "" "c"]} {2 ["1" "2" "3"]}]`,
		"\"stray\n\"1\",2\n":                       `[{1 ["\"stray"]} {2 ["1" "2"]}]`,
		"\"new\" lamp,5\" cell\n1,2\n":             `[{1 ["\"new\" lamp" "5\" cell"]} {2 ["1" "2"]}]`,
	} {
		var rows []string
		for _, row := range Parse(text, "f").Rows {
			rows = append(rows, fmt.Sprintf("{%d %q}", row.Line, row.Cells))
		}
		if got := fmt.Sprint(rows); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestPlainNumbersAreReadAsAnyOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringMatching(`-?[0-9]{0,5}[.,]?[0-9]{0,4}([0-9]{8})?`).Draw(t, "cell")
		if got, ok := parsePlain(cell); ok {
			if want, _ := parseAny(cell); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestDoubtfulCellsAreErrors(t *testing.T) {
	for text, want := range map[string]string{
		"200\t1\n201\t1,234\n":    `f:2: "1,234" could be 1.234 or 1234`,
		"200\t1\n\n201\tNaN\n":    `f:3: column 2 holds "NaN"`,
		"200\t1\n201\t1e999\n":    `f:2: column 2 holds "1e999"`,
		"200\t1\n201\t0x10\n":     `f:2: column 2 holds "0x10"`,
		"200\t1\t1\n201\t\t1\n":   "f:2: column 2 is empty",
		"200\t1.5\n201\t1.2.3 \n": `f:2: column 2 holds "1.2.3"`,
	} {
		if _, err := secondColumn(Parse(text, "f")); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestAnyDelimiterAndMarkRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		style := rapid.SampledFrom([]string{"\t.", "\t,", ";.", ";,", ",.", " .", " ,"}).Draw(t, "delimiter and mark")
		var text string
		var want []float64
		for i, hundredths := range rapid.SliceOfN(rapid.IntRange(-1e7, 1e7), 3, 30).Draw(t, "values") {
			want = append(want, float64(hundredths)/100)
			text += strings.ReplaceAll(fmt.Sprintf("%d%c%.2f\n", 190+i, style[0], want[i]), ".", style[1:])
		}
		if got, err := secondColumn(Parse(text, "f")); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q gives %v, %v", text, got, err)
		}
	})
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, sheet := range []string{"hidden", "pasted", "empty"} {
		_, err := book.NewSheet(sheet)
		check(err)
	}
	rounded, err := book.NewStyle(&excelize.Style{NumFmt: 1})
	check(err)
	check(book.SetSheetRow("Sheet1", "A3", &[]any{200, -1.23456}))
	check(book.SetCellStyle("Sheet1", "B3", "B3", rounded))
	check(book.SetSheetRow("hidden", "A1", &[]any{1, 2}))
	check(book.SetSheetVisible("hidden", false))
	check(book.SetSheetCol("pasted", "A1", &[]any{"200;1,5", "201;2,5"}))
	data, err := book.WriteToBuffer()
	check(err)

	tables, err := Read(data.Bytes(), "f", 1<<20)
	if check(err); len(tables) != 2 || tables[0].Rows[0].Line != 3 || tables[1].File != "f[pasted]" {
		t.Fatalf("got %+v", tables)
	}
	for i, want := range [][]float64{{-1.23456}, {1.5, 2.5}} {
		if got, err := secondColumn(tables[i]); err != nil || !slices.Equal(got, want) {
			t.Errorf("sheet %s gives %v, %v", tables[i].Sheet, got, err)
		}
	}
	if _, err := Read(data.Bytes(), "f", 100); err == nil {
		t.Error("a workbook over the limit was read")
	}
	if _, err := Read(data.Bytes()[:500], "f", 1<<20); err == nil || !strings.Contains(err.Error(), "xlsx") {
		t.Errorf("half a workbook gives %v", err)
	}
}

func TestCostlyShapesAreRefused(t *testing.T) {
	for _, text := range []string{strings.Repeat("\n", 600), strings.Repeat("1,", 200) + strings.Repeat("\n1,2", 50)} {
		if _, err := Read([]byte(text), "f", 4096); err == nil || !strings.Contains(err.Error(), "more than the limit") {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("x;y\n1;\"2,5\"\n3;1.234,5\n")
	f.Add("1 −2\t3|1'000\n")
	f.Fuzz(func(t *testing.T, text string) {
		parsed := Parse(text, "f")
		for _, row := range parsed.Rows {
			for i, cell := range row.Cells {
				if value, err := parsed.Number(row, i); err == nil && (math.IsNaN(value) || math.IsInf(value, 0) || !IsNumber(cell)) {
					t.Fatalf("%q is read as %v", cell, value)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for name, row := range map[string]string{
		"points":    "gene" + strings.Repeat("\t-1.2345", 100),
		"commas":    "gene" + strings.Repeat(";-1,2345", 100),
		"exponents": "gene" + strings.Repeat(" -1.234567890123456789e+00", 100),
		"quoted":    `"gene"` + strings.Repeat(",-1.2345", 100),
	} {
		text := strings.Repeat(row+"\n", 1000)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				t := Parse(text, "f")
				for _, row := range t.Rows {
					for i := 1; i < len(row.Cells); i++ {
						if _, err := t.Number(row, i); err != nil {
							b.Fatal(err)
						}
					}
				}
			}
		})
	}
}
