package modes

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rotating returns rows that are one damped oscillation, each in its own phase, plus noise.
func rotating(rows int, times []float64, noise float64) Matrix {
	rng := rand.New(rand.NewPCG(1, 1))
	m := Matrix{Rows: make([]Row, rows), Values: mat.NewDense(rows, len(times), nil)}
	for _, t := range times {
		m.Columns = append(m.Columns, strconv.FormatFloat(t, 'f', -1, 64))
	}
	for i := range rows {
		phase := 2 * math.Pi * rng.Float64()
		for j, t := range times {
			m.Values.Set(i, j, math.Pow(0.98, t)*math.Cos(2*math.Pi*t/9+phase)+noise*rng.NormFloat64())
		}
	}
	return m
}

var uneven = []float64{0, 0.5, 2, 3.5, 5, 7, 9, 11.5}

func TestGramDecompositionEqualsTheSVD(t *testing.T) {
	tall := rotating(300, uneven, 0.1).Values
	var tiny mat.Dense
	tiny.Scale(1e-200, tall)
	for name, a := range map[string]*mat.Dense{"tall": tall, "wide": mat.DenseCopyOf(tall.T()), "square": mat.DenseCopyOf(tall.Slice(0, 8, 0, 8)), "tiny": &tiny} {
		want, d := must(Decompose(a)), must(decomposeGram(a))
		for k, m := range d.Leading(len(want)) {
			if math.Abs(m.Share-want[k].Share) > 1e-12 || floats.Distance(m.Amplitudes, want[k].Amplitudes, 2) > 1e-9*m.Value || !floats.EqualApprox(m.Pattern, want[k].Pattern, 1e-9) {
				t.Errorf("%s: mode %d has the value %v, want %v, or another shape", name, k+1, m.Value, want[k].Value)
			}
		}
		if got := d.Significant(); got != Significant(want) {
			t.Errorf("%s: %d modes are significant, want %d", name, got, Significant(want))
		}
	}
}

func TestModesOfEqualValueStillSumToTheMatrix(t *testing.T) {
	diagonal := mat.DenseCopyOf(mat.NewDiagDense(6, []float64{2, 5, 2, 0, 5, 2}))
	var svd mat.SVD
	var turn, turned mat.Dense
	svd.Factorize(rotating(6, uneven[:6], 1).Values, mat.SVDThin)
	svd.UTo(&turn)
	turned.Mul(diagonal, &turn)
	for _, a := range []*mat.Dense{diagonal, &turned} {
		d := must(decomposeGram(a))
		if !floats.EqualApprox(d.Values, []float64{5, 5, 2, 2, 2, 0}, 1e-12) || d.Rank() != 5 {
			t.Errorf("got %v", d.Values)
		}
		for i := range 6 {
			if row := Reconstruct(d.Leading(6), i); !floats.EqualApprox(row, a.RawRowView(i), 1e-9) {
				t.Errorf("the modes give %v, want %v", row, a.RawRowView(i))
			}
		}
	}
}

func TestNormalisedRowsAndColumnsHaveEqualLengths(t *testing.T) {
	a := rotating(72, uneven, 0.3).Values
	Preparation{Normalise: true}.Standardise(a)
	for j := range uneven {
		if row, column := mat.Norm(a.RowView(j), 2), mat.Norm(a.ColView(j), 2); math.Abs(row-1) > 1e-12 || math.Abs(column-3) > 1e-8 {
			t.Errorf("row %d has length %v, and the column %v", j, row, column)
		}
	}
	if last := must(NewDecomposition(a)).Values[len(uneven)-1]; last != 0 {
		t.Errorf("centring left a last singular value of %v", last)
	}
}

func TestMissingValues(t *testing.T) {
	m := rotating(40, uneven, 0)
	hidden := m.Values.At(3, 4)
	mean := (mat.Sum(m.Values.RowView(3)) - hidden) / 7
	m.Values.Set(3, 4, math.NaN())
	for filling, want := range map[Filling]float64{RowMean: mean, LowRank: hidden, Drop: m.Values.At(4, 4)} {
		got := Matrix{Rows: slices.Clone(m.Rows), Columns: m.Columns, Values: mat.DenseCopyOf(m.Values)}
		_, err := Preparation{Missing: filling, Rank: 2}.Complete(t.Context(), &got)
		if err != nil || math.Abs(got.Values.At(3, 4)-want) > 1e-3 {
			t.Errorf("%s: got %v, %v, want %v", filling, got.Values.At(3, 4), err, want)
		}
	}
}

func TestSignalStandsAboveShuffling(t *testing.T) {
	m, p := rotating(400, uneven, 0.2), Preparation{Normalise: true}
	a := mat.DenseCopyOf(m.Values)
	p.Standardise(a)
	found, shuffled := must(Decompose(a)), must(p.Shuffled(a, m.Values, rand.New(rand.NewPCG(1, 1))))
	if found[1].Value < 1.3*shuffled[0] || found[2].Value > shuffled[2] || math.Abs(floats.Dot(shuffled, shuffled)-400) > 1e-6 {
		t.Errorf("got %v beside %v", Values(found), shuffled)
	}
}

func TestOnlyTheModeOfAnOddColumnGoesWithIt(t *testing.T) {
	m := rotating(400, uneven, 0)
	if s := must(Preparation{}.Without(m, []int{2, 7}, must(Decompose(m.Values))[:2])); math.Abs(s.Overlap-1) > 1e-9 || !slices.Equal(s.Without, []string{"2", "11.5"}) {
		t.Errorf("an exact oscillation gave %+v", s)
	}
	for i := range m.Rows {
		m.Values.Set(i, 3, float64(20*(i%2)-10))
	}
	leading := must(Decompose(m.Values))[:2]
	if with, without := must(Preparation{}.Without(m, []int{0}, leading)), must(Preparation{}.Without(m, []int{3}, leading)); with.Cosines[0] < 0.999 || without.Values[0] > leading[0].Value/5 {
		t.Errorf("got %+v and %+v", with, without)
	}
}

func TestTranslationRecoversAnOscillatorFromUnevenTimes(t *testing.T) {
	m := rotating(50, uneven, 0)
	got := must(Translate(t.Context(), must(Decompose(m.Values))[:2], must(ParseTimes(m.Columns)), 1))
	if e := got.Eigenvalues[0]; got.Step != 0.5 || got.Cost > 1e-12 || got.Interpolates || math.Abs(e.Period-9) > 1e-5 || math.Abs(e.Modulus-math.Sqrt(0.98)) > 1e-6 {
		t.Errorf("got %+v", got)
	}
	m = rotating(50, []float64{0, 1, 2, 3, 4, 5}, 1)
	if full := must(Translate(t.Context(), must(Decompose(m.Values))[:5], must(ParseTimes(m.Columns)), 1)); full.Cost > 1e-18 || !full.Interpolates {
		t.Errorf("got %+v", full)
	}
}

func TestParseTimes(t *testing.T) {
	got := must(ParseTimes([]string{"E0", "2 h", "E15MIN", "control", "0,5hr"}))
	if want := (Times{[]int{0, 2, 4, 1}, []float64{0, 0.25, 0.5, 2}, "h"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, headings := range [][]string{{"1", "2", "2"}, {"a", "b", "1"}, {"1h", "2h", "30"}} {
		if got, err := ParseTimes(headings); err == nil {
			t.Errorf("%q gave %v", headings, got)
		}
	}
}

func TestRealSingularValuesAreThePublishedOnes(t *testing.T) {
	dir := os.Getenv("PLEAT_DATA")
	if dir == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	load := func(name, columns string, log bool, keep func(Row) bool) Matrix {
		text := must(os.ReadFile(filepath.Join(dir, "expression", name)))
		m := must(Layout{Labels: Detect, Columns: strings.Fields(columns)}.Read(strings.NewReader(string(text)), name))
		m.KeepRows(func(row Row, _ []float64) bool { return keep == nil || keep(row) })
		must(Preparation{Log: log, Missing: Drop}.Complete(t.Context(), &m))
		return m
	}
	cdc15 := load("spellman_cdc15_800.tsv", "10 30 50 70 90 110 130 150 170 190 210 230 250 270 290", false, func(row Row) bool { return row.Labels[0] != "YEL077C" })
	checked := 0
	for _, c := range []struct {
		m         Matrix
		published string
		cost      float64 // of two modes
	}{
		{cdc15.WithColumns(must(cdc15.Places([]string{"10:230"}))), "15.81 13.10 8.68 7.34 5.45 5.00 4.51 4.26 3.66 3.33 3.08", 0.0518},
		{cdc15, "14.47 12.37 10.45 6.80 6.71 4.52 4.36 4.15 3.89 3.39 3.05 2.89 2.75 2.57", 0},
		{load("chu_sporulation_ratios.tsv", "0:11.5", true, func(row Row) bool { return row.Labels[1] != "NA" }), "15.20 10.53 7.18 5.67 5.43 4.67", 0.1807},
		{load("chu_sporulation_ratios.tsv", "0:11.5", true, nil), "49.54 37.40 29.88 23.43 22.36 17.97", 0},
		{load("iyer_fig2massg.txt", "E0HR:EUNSYN", true, nil), "14.10 12.49 5.65 5.47 5.12 4.65 4.01 3.19 3.03 2.67 2.31 2.17", 0.2455},
	} {
		Preparation{Normalise: true}.Standardise(c.m.Values)
		found := must(NewDecomposition(c.m.Values)).Leading(len(c.m.Columns))
		for k, want := range strings.Fields(c.published) {
			if checked++; strconv.FormatFloat(found[k].Value, 'f', 2, 64) != want {
				t.Errorf("%s: value %d is %v, want %s", c.m.File, k+1, found[k].Value, want)
			}
		}
		if c.cost > 0 {
			if got := must(Translate(t.Context(), found[:2], must(ParseTimes(c.m.Columns)), 1)).Cost; math.Abs(got-c.cost) > 1e-4 {
				t.Errorf("%s: the cost is %v, want %v", c.m.File, got, c.cost)
			}
		}
	}
	if checked != 49 {
		t.Errorf("checked %d values", checked)
	}
}

func BenchmarkNormaliseAndDecompose60000By100(b *testing.B) {
	m := rotating(60_000, floats.Span(make([]float64, 100), 0, 99), 0.3)
	for b.Loop() {
		a := mat.DenseCopyOf(m.Values)
		Preparation{Normalise: true}.Standardise(a)
		must(NewDecomposition(a)).Leading(3)
	}
}
