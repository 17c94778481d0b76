package instrument

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pleat/cd"
)

func realText(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("PLEAT_DATA")
	if dir == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "cd", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRealFilesGiveTheirExpectedValues(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(realText(t, "instrument/EXPECTED.tsv")), "\n")[1:]
	if len(lines) < 20 {
		t.Fatalf("only %d files are listed", len(lines))
	}
	for _, line := range lines {
		cells := strings.Split(line, "\t")
		m := read(t, realText(t, "instrument/"+cells[0]))
		scan := m.Samples[0].Scans[0]
		last := len(scan.X) - 1
		for i, got := range []float64{float64(len(scan.X)), scan.X[0], scan.Signal[0], scan.X[last], scan.Signal[last]} {
			if want, err := strconv.ParseFloat(cells[3+i], 64); err != nil || math.Abs(got-want) > 1e-6 {
				t.Errorf("%s: value %d is %v, want %s", cells[0], i+1, got, cells[3+i])
			}
		}
		// A table with no heading states no unit, whatever its source was in.
		if want := strings.HasPrefix(cells[2], "mdeg") && cells[0] != "olis_twin_scan1.txt"; want != (m.Unit == cd.Millidegrees) || !want && m.Unit != "" {
			t.Errorf("%s: the unit is %q, want %s", cells[0], m.Unit, cells[2])
		}
	}
}

func TestRealFilesHaveTheirShapes(t *testing.T) {
	for name, want := range map[string][3]int{ // samples, repeats, conditions
		"chirascan_repeats.csv": {1, 2, 0}, "chirascan_melt.csv": {17, 1, 17}, "jasco_melt_excel_resaved.csv": {5, 1, 5}, "olis.ols": {1, 3, 0},
		"matrix_lysozyme_melt.csv": {27, 1, 27}, "matrix_urea_titration.csv": {36, 1, 0}, "aviv_3scans.dat": {1, 3, 1},
	} {
		m := read(t, realText(t, "instrument/"+name))
		if got := [3]int{len(m.Samples), len(m.Samples[0].Scans), len(m.Conditions)}; got != want {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
}

func TestRealTwinsAgree(t *testing.T) {
	for _, c := range []struct {
		one, other string
		tolerance  float64
	}{
		{"instrument/jasco_binary.jws", "instrument/jasco_binary_twin.csv", 5e-6 + 1e-12}, // half of the last digit that is printed
		{"instrument/olis.ols", "instrument/olis_twin_scan1.txt", 1e-9},
		{"instrument/pcddb_aldolase.gen", "pcddb/smp180/CD0000001000.pcd", 1e-5},
	} {
		a, b := read(t, realText(t, c.one)).Samples[0].Scans[0].Ascending(), read(t, realText(t, c.other)).Samples[0].Scans[0].Ascending()
		if !floats.Equal(a.X, b.X) || floats.Distance(a.Signal, b.Signal, math.Inf(1)) > c.tolerance || !floats.EqualApprox(a.Voltage, b.Voltage, 1e-5) {
			t.Errorf("%s differs from %s", c.one, c.other)
		}
	}
	// CDtool averaged the three scans into its .gen.
	mean, _, err := cd.Average(read(t, realText(t, "instrument/aviv_3scans.dat")).Samples[0].Scans)
	if want := read(t, realText(t, "instrument/cdtool_old.gen")).Samples[0].Scans[0].Ascending(); err != nil || !floats.EqualApprox(mean.Signal, want.Signal, 1e-5) {
		t.Errorf("the mean of the Aviv scans is not CDtool's: %v", err)
	}
}

func TestEveryPCDDBEntryIsPrepared(t *testing.T) {
	realText(t, "instrument/EXPECTED.tsv")
	root := filepath.Join(os.Getenv("PLEAT_DATA"), "cd")
	paths, err := filepath.Glob(filepath.Join(root, "pcddb/*/*.pcd"))
	if err != nil || len(paths) < 100 {
		t.Fatalf("%d entries: %v", len(paths), err)
	}
	for _, path := range paths {
		m := read(t, realText(t, strings.TrimPrefix(path, root)))
		prepared, err := cd.Processing{}.Prepare(m, m.Samples[0])
		if rms := prepared.Spectrum.Cut(cd.Required).RMS(); err != nil || prepared.ShapeOnly || prepared.Scans != 1 || rms < 0.2 || rms > 30 {
			t.Errorf("%s: RMS %.3g, %d scans, %v", path, rms, prepared.Scans, err)
		}
		if strings.Contains(path, "smp180") && len(m.Sequence) < 10 {
			t.Errorf("%s: the sequence is %q", path, m.Sequence)
		}
	}
}

// (-10.724 - 2.8289) mdeg × 110 g/mol / (32980 × 1.3 mg/ml × 0.01 cm)
func TestRealLysozymeInDeltaEpsilon(t *testing.T) {
	sample, baseline := read(t, realText(t, "instrument/isa_sample.d01")), read(t, realText(t, "instrument/isa_baseline.d01"))
	p := cd.Processing{Baseline: &baseline, Cuvette: cd.Cuvette{Concentration: cd.Concentration{MgPerML: 1.3}, PathCM: 0.01}}
	prepared, err := p.Prepare(sample, sample.Samples[0])
	if err != nil || math.Abs(prepared.Spectrum.At(222)+3.477) > 5e-4 {
		t.Errorf("got %v, %v", prepared.Spectrum, err)
	}
}
