package classic

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pleat/cd"
	"pleat/data/sets"
	"pleat/sequence/protein"
)

var update = flag.Bool("update", false, "write bounds.tsv again")

func dataDir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("PLEAT_DATA")
	if dir == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	return dir
}

func load(t testing.TB, name string) []cd.Reference {
	t.Helper()
	references, err := sets.Store{Dir: dataDir(t)}.References(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return references
}

// numbersAfter returns the numbers that follow each match of a pattern in one of CDPro's files.
func numbersAfter(t *testing.T, file, pattern string) [][]float64 {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dataDir(t), "cd/cdpro/known_answers", file))
	if err != nil {
		t.Fatal(err)
	}
	var lists [][]float64
	for _, match := range regexp.MustCompile(pattern+`([-.\d\s]+)`).FindAllSubmatch(text, -1) {
		var list []float64
		for field := range strings.FieldsSeq(string(match[1])) {
			value, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatal(err)
			}
			list = append(list, value)
		}
		lists = append(lists, list)
	}
	return lists
}

func TestAnswersOfTheOriginalPrograms(t *testing.T) {
	spectra, ranges := numbersAfter(t, "INPUT", `LIMITS\)`), numbersAfter(t, "INPUT", `Factor`)
	answers := numbersAfter(t, "ProtSS.SMP", `Fractions +:`)
	for k, c := range []struct {
		method    Method
		tolerance float64
	}{{SELCON3, 0.015}, {CONTINLL, 0.01}, {CDSSTR, 0.025}} {
		for i, set := range []string{"smp50", "sp43", "smp56"} {
			e, err := fit(t, Options{Method: c.method, Seed: 1}, load(t, set)).PredictPoint(cd.Spectrum{High: int(ranges[i][0]), Values: spectra[i]})
			if err != nil {
				t.Fatal(err)
			}
			for class, want := range answers[3*k+i] {
				if got := e.Fractions.Of(protein.Six[class]); math.Abs(got.Value-want) > c.tolerance {
					t.Errorf("%s on %s: %v is %.3f, want %.3f", c.method, set, got.Class, got.Value, want)
				}
			}
			// CDPro's own listing for the first spectrum.
			if i == 0 && c.method == SELCON3 && (e.Nearest[0].Name != "LDH" || math.Abs(e.Nearest[0].RMSD-0.8554) > 1e-3 || math.Abs(e.Segments().Helices-4.2) > 0.1) {
				t.Errorf("nearest %+v, segments %+v", e.Nearest, e.Segments())
			}
		}
	}
}

// The limits are the RMSDs of independent Python implementations, plus 0.005.
func TestLeaveOneOutOnSP175(t *testing.T) {
	references := load(t, "sp175")
	for method, limits := range map[Method][2]float64{SELCON3: {0.082, 0.089}, CDSSTR: {0.087, 0.080}, CONTINLL: {0.072, 0.080}} {
		m := fit(t, Options{Method: method, Seed: 1}, references)
		var squares [2]float64
		fellBack := 0
		for _, r := range references {
			e, err := m.PredictPoint(r.Spectrum)
			if err != nil {
				t.Fatalf("%s on %s: %v", method, r.Name, err)
			}
			fellBack += strings.Count(strings.Join(e.Warnings, ""), "fell back to SELCON2")
			for k := range squares {
				squares[k] += math.Pow(e.Fractions[k].Value-r.Composition.Of(protein.Summary[k]), 2)
			}
		}
		if method == SELCON3 && fellBack != 7 {
			t.Errorf("SELCON3 fell back %d times, and SSCalcPy's does 7 times", fellBack)
		}
		for k, limit := range limits {
			rmsd := math.Sqrt(squares[k] / float64(len(references)))
			if t.Logf("%s %v %.4f", method, protein.Summary[k], rmsd); rmsd > limit {
				t.Errorf("%s: the %v RMSD is above %g", method, protein.Summary[k], limit)
			}
		}
	}
}

// TestStoredBoundsAreCurrent finds every line, and recomputes one for each method.
func TestStoredBoundsAreCurrent(t *testing.T) {
	var written strings.Builder
	for _, set := range []string{"sp175", "smp180", "idp175"} {
		for _, method := range methods {
			m := fit(t, Options{method, 1, runtime.NumCPU()}, load(t, set))
			for _, r := range cd.CalibrationRanges(m.span) {
				switch {
				case r.High < m.span.High:
				case *update:
					written.WriteString(m.boundsKey(r))
					for _, bound := range m.leaveOneOut(r) {
						fmt.Fprintf(&written, "%.4f\t", bound)
					}
					written.WriteString(set + "\n")
				case !strings.Contains(storedBounds, m.boundsKey(r)) || floats.Min(m.boundsFor(r)) <= 0:
					t.Errorf("%s on %s has no bounds for %v; run go generate", method, set, r)
				case set == "sp175" && r.Low == 200:
					// Rounding differs between processors, and can tip a solution over a rule.
					if stored, fresh := m.boundsFor(r), m.leaveOneOut(r); !floats.EqualApprox(stored, fresh, 1e-3) {
						t.Errorf("%s: stored %.4f, computed %.4f; run go generate", method, stored, fresh)
					}
				}
			}
		}
	}
	if *update {
		if err := os.WriteFile("bounds.tsv", []byte(written.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func BenchmarkSP175(b *testing.B) {
	references := load(b, "sp175")
	for _, method := range methods {
		b.Run(string(method), func(b *testing.B) {
			m := fit(b, Options{Method: method, Seed: 1}, references)
			for i := 0; b.Loop(); i++ {
				if _, err := m.Predict(references[i%len(references)].Spectrum); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
