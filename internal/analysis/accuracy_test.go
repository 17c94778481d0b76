package analysis

import (
	"math"
	"os"
	"slices"
	"testing"

	"pleat/cd"
	"pleat/cd/mixture"
	"pleat/cd/svd"
	"pleat/data/sets"
	"pleat/sequence/protein"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func realReferences(t *testing.T, names ...string) []cd.Reference {
	if os.Getenv("PLEAT_DATA") == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	store := must(sets.DefaultStore())
	references := must(store.References(t.Context(), names...))
	if err := store.AddSequences(t.Context(), references); err != nil {
		t.Fatal(err)
	}
	return references
}

// accuracy collects errors and coverage for each of protein.Summary.
type accuracy struct {
	count            float64
	squares, covered [len(protein.Summary)]float64
}

func (a *accuracy) add(f protein.Fractions, truth protein.Composition) {
	a.count++
	for k, class := range protein.Summary {
		a.squares[k] += math.Pow(f.Of(class).Value-truth.Of(class), 2)
		if f.Of(class).Holds(truth.Of(class)) {
			a.covered[k]++
		}
	}
}

func (a accuracy) rmsd(k int) float64     { return math.Sqrt(a.squares[k] / a.count) }
func (a accuracy) coverage(k int) float64 { return a.covered[k] / a.count }

func (a accuracy) check(t *testing.T, helix, sheet float64, calibrated bool) {
	t.Helper()
	for k, class := range protein.Summary {
		t.Logf("%v: RMSD %.4f, coverage %.3f", class, a.rmsd(k), a.coverage(k))
		if calibrated && (a.coverage(k) < 0.92 || a.coverage(k) > 0.98) {
			t.Errorf("%v: the intervals cover %.3f", class, a.coverage(k))
		}
	}
	if a.rmsd(0) > helix || a.rmsd(1) > sheet {
		t.Errorf("RMSD is %.4f for helix and %.4f for sheet, want at most %v and %v", a.rmsd(0), a.rmsd(1), helix, sheet)
	}
}

const sp175Proteins = 71

func TestDefaultCDLeaveOneOutOnSP175(t *testing.T) {
	for name, data := range map[string][]string{"alone": {"sp175"}, "with the other references": {"smp180", "disordered"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			references := realReferences(t, data...)
			var a accuracy
			for i, r := range references[:sp175Proteins] {
				model := must(mixture.Options{}.Fit(t.Context(), slices.Delete(slices.Clone(references), i, i+1)))
				a.add(must(model.Predict(r.Spectrum)).Fractions, r.Composition)
			}
			a.check(t, 0.070, 0.080, true)
		})
	}
}

// The aim for sheet is 0.10, which the model misses; see docs/cd.md. Its limit
// here only guards the figure given there. Never tune on these spectra.
func TestShippedCDOnAnotherLaboratorysSpectra(t *testing.T) {
	var native accuracy
	unfoldedSheet, unusual := 0.0, 0
	for _, r := range realReferences(t, "sdp48") {
		reading := must(must(shippedMixture()).Read(r.Spectrum))
		if r.Unfolded() {
			t.Logf("%s: sheet %.3f", r.Name, reading.Fractions.Of(protein.Sheet).Value)
			unfoldedSheet += reading.Fractions.Of(protein.Sheet).Value / 5
		} else {
			native.add(reading.Fractions, r.Composition)
		}
		if reading.Unusual {
			unusual++
		}
		if err := checkAmplitude(Spectrum{}, must(must(shippedMixture()).ReadShape(r.Spectrum)).Scale); err != nil {
			t.Errorf("%s: %v", r.Name, err)
		}
	}
	native.check(t, 0.072, 0.106, false)
	if t.Logf("unfolded: mean sheet %.3f; %d spectra called unusual", unfoldedSheet, unusual); native.count != 43 || unfoldedSheet > 0.13 {
		t.Errorf("%v native proteins; the unfolded ones have %.3f sheet", native.count, unfoldedSheet)
	}
}

func TestNoReferenceIsRefusedAndMostAreUpsideDown(t *testing.T) {
	for _, low := range []int{175, 195, 205} {
		caught, references := 0, realReferences(t, "smp180", "disordered", "smp56")
		for _, r := range references {
			vet := func(sign float64) error {
				s := Spectrum{Prepared: cd.Prepared{Spectrum: r.Spectrum.Cut(cd.Range{Low: low, High: 240}).Scale(sign)}}
				_, err := s.vet(must(shippedMixture()))
				return err
			}
			if err := vet(1); err != nil {
				t.Errorf("%s to %d nm: %v", r.Name, low, err)
			}
			if vet(-1) != nil {
				caught++
			}
		}
		if t.Logf("to %d nm, %d of %d inverted spectra are refused", low, caught, len(references)); 100*caught < 85*len(references) {
			t.Fail()
		}
	}
}

// An independent implementation of the paper gives 0.075 and 0.117 for the
// projector, and a sheet RMSD of more than 1 for the fit.
func TestPapersMethodOnRealSpectra(t *testing.T) {
	references := realReferences(t, "sp175")
	var projector, basis accuracy
	for i, r := range references {
		a := must(svd.Options{}.Database(slices.Delete(slices.Clone(references), i, i+1), cd.FarUV).Analyse(0))
		unclipped := func(raw []float64) protein.Fractions {
			return cd.NewFractions(protein.NewComposition(raw), make([]float64, 4))
		}
		projector.add(unclipped(a.Project(r.Spectrum.Values)), r.Composition)
		basis.add(unclipped(a.FitBasis(r.Spectrum.Values).Fractions), r.Composition)
	}
	t.Logf("projector %.3f/%.3f, basis %.3f/%.3f", projector.rmsd(0), projector.rmsd(1), basis.rmsd(0), basis.rmsd(1))
	if math.Abs(projector.rmsd(0)-0.075) > 0.001 || math.Abs(projector.rmsd(1)-0.117) > 0.001 || basis.rmsd(1) < 0.4 {
		t.Fail()
	}
}
