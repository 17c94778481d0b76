package modes

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var layouts = []string{
	"gene\t0\t5\t10\na\t1\t2.5\t3\nb\t4\tNA\t6\n",
	"A title\n\nid;kind;0;5;10;note\r\na;x;1;2,5;3;fine\r\nb;;4;;6;odd\r\n",
	"\"0\" \"5\" \"10\"\n\"a\" 1 2.5 3\n\"b\" 4 NaN 6\n",
	"wavelength,0,5,10\n190,1,2.5,3\n191,4,,6\nTotal,5,2.5,9\n",
	"n,name,clone,0,5,10\n1,a,77,1,2.5,3\n2,b,x9,4,-,6\n",
}

func TestReadFindsLabelsAndHeadings(t *testing.T) {
	for i, text := range layouts {
		layout := Layout{Labels: Detect}
		if i == len(layouts)-1 {
			layout.Labels = 3
		}
		m, err := layout.Read(strings.NewReader(text), "f")
		if err != nil || !slices.Equal(m.Columns, []string{"0", "5", "10"}) || !floats.Same(m.Values.RawMatrix().Data, []float64{1, 2.5, 3, 4, math.NaN(), 6}) {
			t.Errorf("%q: got %+v, %v", text, m, err)
		}
	}
	for _, text := range []string{"1 2\n3 4\n", "p 1 3 2\nq 3 4 1\n", "a,b\n1,2\n3,4\n"} {
		if m := must(Layout{Labels: Detect}.Read(strings.NewReader(text), "f")); len(m.Rows) != 2 || m.Values.At(0, 0) != 1 {
			t.Errorf("%q: got %+v", text, m)
		}
	}
}

// writers holds one matrix as each program writes it, and the headings to be read.
var writers = map[string]struct{ text, columns string }{
	"write.table, row numbers": {"\"x\" \"y\" \"z\" \"w\"\n\"1\" 1.5 7 3 2\n\"2\" 4 0.5 6 1\n", "x y z w"},
	"write.table, numeric ids": {"a\tb\tc\td\n7157\t1.5\t7\t3\t2\n672\t4\t0.5\t6\t1\n", "a b c d"},
	"write.table, text column": {"gene a b c d\n1 p 1.5 7 3 2\n2 q 4 0.5 6 1\n", "a b c d"},
	"write.csv2":               {"\"\";\"0\";\"5\";\"10\";\"20\"\n\"p\";1,5;7;3;2\n\"q\";4;0,5;6;1\n", "0 5 10 20"},
	"unheaded notes":           {"gene,a,b,c,d\np,1.5,7,3,2,odd\nq,4,0.5,6,1,fine\n", "a b c d"},
	"numeric ids":              {"GeneID,a,b,c,d\n7157,1.5,7,3,2\n672,4,0.5,6,1\n", "a b c d"},
	"ids last":                 {"lipid,sample,length,d,EntrezID\n1.5,7,3,2,7157\n4,0.5,6,1,672\n", "lipid sample length d"},
	"no labels":                {"sample_a,sample_b,c,d\n1.5,7,3,2\n4,0.5,6,1\n", "sample_a sample_b c d"},
	"pandas, no index":         {"0,1,2,3\n1.5,7,3,2\n4,0.5,6,1\n", "0 1 2 3"},
	"pandas, saved twice":      {",Unnamed: 0,a,b,c,d\n0,0,1.5,7,3,2\n1,1,4,0.5,6,1\n", "a b c d"},
	"pandas, two levels":       {"strain,wt,wt,ko,ko\ntime,0,10,0,10\ngene,,,,\np,1.5,7,3,2\nq,4,0.5,6,1\n", "wt 0 wt 10 ko 0 ko 10"},
	"numpy":                    {"# made today\n# a b c d\n1.5e+00 7 3 2\n4 5e-01 6 1\n", "a b c d"},
	"replicates":               {"Sym,0,0,10,10\np,1.5,7,3,2\nq,4,0.5,6,1\n", "0 0 10 10"},
	"units":                    {"gene,0,5,10,20\n,min,min,min,min\np,1.5,7,3,2\nq,4,0.5,6,1\n", "0 min 5 min 10 min 20 min"},
	"summaries":                {"gene,a,b,c,d,Mean\np,1.5,7,3,2,3.4\nMAX,4,0.5,6,1,2.9\nMean,2,3,4,1,3\nSD,1,4,2,1,1\n\nSource: ours\n", "a b c d"},
	"HTSeq":                    {"p\t1.5\t7\t3\t2\nq\t4\t0.5\t6\t1\n__no_feature\t90\t80\t70\t95\n", "1 2 3 4"},
	"featureCounts":            {"# Program\nGeneid\tChr\tStart\tEnd\tStrand\tLength\ta\tb\tc\td\np\tII\t5\t90\t+\t86\t1.5\t7\t3\t2\nq\tIV\t1\t70\t+\t70\t4\t0.5\t6\t1\n", "a b c d"},
	"PCL":                      {"YORF\tNAME\tGWEIGHT\ta\tb\tc\td\nEWEIGHT\t\t\t1\t1\t1\t1\np\tx\t1\t1.5\t7\t3\t2\nq\ty\t1\t4\t0.5\t6\t1\n", "a b c d"},
	"GCT":                      {"#1.2\n2\t4\nName\tDescription\ta\tb\tc\td\np\tna\t1.5\t7\t3\t2\nq\tna\t4\t0.5\t6\t1\n", "a b c d"},
	"GEO": {"!Series_title\t\"A course\"\n!Sample_title\ta\tb\tc\td\n!Sample_taxid\t9606\t9606\t9606\t9606\n!series_matrix_table_begin\n" +
		"\"ID_REF\"\tG1\tG2\tG3\tG4\n7892501\t1.5\t7\t3\t2\n7892509\t4\t0.5\t6\t1\n!series_matrix_table_end\n", "G1 G2 G3 G4"},
}

func TestReadTakesTheMatrixThatEachProgramMeans(t *testing.T) {
	for name, w := range writers {
		m, err := Layout{Labels: Detect}.Read(strings.NewReader(w.text), "f")
		if err != nil || strings.Join(m.Columns, " ") != w.columns || !slices.Equal(m.Values.RawMatrix().Data, []float64{1.5, 7, 3, 2, 4, 0.5, 6, 1}) {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
}

func TestAFirstRowOfDataIsNotTakenForHeadings(t *testing.T) {
	for _, text := range []string{
		"1 2 3 4\n5 6 7 8\n9 10 11 12\n",
		"p 1.1 2.5 3.2\nq 2.2 2.9 4.1\nr 0.1 0.2 0.7\n",
		"p 0 0 0\nq 2.2 1.9 4.1\nr 0.1 0.9 0.7\n",
		"id,0,5,10\np,#DIV/0!,NA,NA\nq,1,3,2\nr,5,4,6\n",
		"id,0,5,10\np,,,\nq,1,3,2\nr,5,4,6\n",
	} {
		if m, err := (Layout{Labels: Detect}).Read(strings.NewReader(text), "f"); err != nil || len(m.Rows) != 3 || m.Rows[0].Line > 2 {
			t.Errorf("%q: got %+v, %v", text, m, err)
		}
	}
}

func TestReadingInPiecesEqualsReadingWhole(t *testing.T) {
	for _, late := range []string{"", "2,5", "odd"} { // in a column that is blank until then
		text := "!Series_title;\"A course\"\r\ngene;note;0;5;10;20\r\n"
		for i := range 400 {
			gap := ""
			if i == 390 {
				gap = late
			}
			if text += fmt.Sprintf("g%d;\"two\nlines\";%d,5;%s;%d;-1,25\r\n", i, i, gap, i%7); i%50 == 0 {
				text += "# a comment\r\n\r\n"
			}
		}
		data, layout := []byte(text+"Mean;;1;;2;3\r\nSource: ours"), Layout{Labels: Detect}
		want := must(layout.read(data, "f", len(data)))
		for _, piece := range []int{1, 7, 40, 300} {
			got, err := layout.read(data, "f", piece)
			if err != nil || len(got.Rows) != 400 || !reflect.DeepEqual(got.Rows, want.Rows) || !slices.Equal(got.Columns, want.Columns) || !floats.Same(got.Values.RawMatrix().Data, want.Values.RawMatrix().Data) {
				t.Errorf("%q in pieces of %d: got %d rows of %v, %v", late, piece, len(got.Rows), got.Columns, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range layouts {
		f.Add(text)
	}
	for _, w := range writers {
		f.Add(w.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Layout{Labels: Detect}.read([]byte(text), "f", 1+len(text)%8)
		if err != nil {
			return
		}
		if rows, columns := m.Values.Dims(); rows != len(m.Rows) || columns != len(m.Columns) || len(m.Rows[0].Labels) != len(m.Headings) {
			t.Errorf("got %+v", m)
		}
		if times, err := ParseTimes(m.Columns); err == nil && !slices.IsSorted(times.Values) {
			t.Errorf("got %v", times)
		}
	})
}
