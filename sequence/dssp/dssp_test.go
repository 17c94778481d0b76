package dssp

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"pleat/sequence/structure"
)

func TestIdealHelices(t *testing.T) {
	for state, angles := range map[string]torsions{"H": {-57, -47}, "G": {-49, -26}, "I": {-57, -70}, "P": {-75, 145}, "C": {-139, 135}} {
		a := assignText(atomRecords(build(strings.Repeat("A", 16), repeat(angles, 16)), inPlace))
		if got, want := a.Chains()[0].Nine, "C"+strings.Repeat(state, 14)+"C"; got != want {
			t.Errorf("%v gives %s, want %s", angles, got, want)
		}
		if r := a.Residues[8]; math.Abs(r.Phi-angles[0]) > 0.2 || math.Abs(r.Psi-angles[1]) > 0.2 {
			t.Errorf("%v is measured as %.1f, %.1f", angles, r.Phi, r.Psi)
		}
	}
}

// exampleStates are mkdssp's for examples/model.pdb.
const exampleStates = "CCEEEEETTEEEEECSCCCHHHHHHHHHHHHHHHHHHHHHHTCCCCC"

func TestStatesDoNotDependOnWhereTheGridFalls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vector := func() r3.Vec {
		return r3.Vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
	}
	for range 30 {
		rotation, shift := r3.NewRotation(2*math.Pi*random.Float64(), vector()), r3.Scale(100, vector())
		a := assignText(atomRecords(example(), func(p r3.Vec) r3.Vec { return r3.Add(shift, rotation.Rotate(p)) }))
		if got := a.Chains()[0].Nine; got != exampleStates {
			t.Fatalf("moved by %v:\n%s, want\n%s", shift, got, exampleStates)
		}
	}
}

// Two spheres hide caps of each other whose areas are known exactly.
func TestAccessibilityOfTwoSpheres(t *testing.T) {
	const d = 3.0
	r := &structure.Residue{CA: r3.Vec{X: d}, C: r3.Vec{Y: 50}, O: r3.Vec{Z: 50}}
	areas := must((&Assignment{Residues: []Residue{{Residue: r}}}).Accessibility())
	exposed := func(own, other float64) float64 { return 2 * math.Pi * own * (own + (d*d+own*own-other*other)/(2*d)) }
	want := exposed(radiusN, radiusCA) + exposed(radiusCA, radiusN) + 4*math.Pi*(radiusC*radiusC+radiusO*radiusO)
	if math.Abs(areas[0]-want) > 1.5 {
		t.Errorf("the area is %.1f, want %.1f", areas[0], want)
	}
}

func TestOverlappingAtomsAreRefused(t *testing.T) {
	text := atomRecords(build(strings.Repeat("A", 100), repeat(torsions{}, 100)), func(r3.Vec) r3.Vec { return r3.Vec{} })
	if _, err := Assign(must(structure.Read(strings.NewReader(text), "zeros.pdb"))); !errors.Is(err, errOverlap) {
		t.Errorf("got %v", err)
	}
}

func TestClassicReadsBackWithItsGap(t *testing.T) {
	chain := example()
	chain.Residues = slices.Delete(chain.Residues, 15, 18)
	a := assignText(atomRecords(chain, inPlace))
	text, want := string(must(a.AppendClassic(nil))), a.Chains()[0]
	got := must(ReadClassic(strings.NewReader(text), "test.pdb.dssp"))
	if len(got) != 1 || got[0].ID != "test_A" || got[0].States != want.States || got[0].Residues != want.Residues || want.States[15:18] != "XXX" {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, cut := range []int{0, 2000, len(text) - 137, len(text) - 120} {
		if _, err := ReadClassic(strings.NewReader(text[:cut]), "cut.dssp"); err == nil {
			t.Errorf("the first %d bytes were accepted", cut)
		}
	}
}

func FuzzReadClassic(f *testing.F) {
	f.Add(classicColumns + "\n    1    1 A K  H           0   0   92\n    2        !              0   0    0\n    3    9 A a              0   0   92\n")
	f.Fuzz(func(t *testing.T, text string) {
		chains, _ := ReadClassic(strings.NewReader(text), "fuzz")
		for _, c := range chains {
			if len(c.States) != len(c.Residues) {
				t.Errorf("%d states for %d residues", len(c.States), len(c.Residues))
			}
		}
	})
}

func FuzzAssign(f *testing.F) {
	f.Add(atomRecords(build("AAAAAAA", repeat(torsions{-57, -47}, 7)), inPlace))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := structure.Read(strings.NewReader(text), "fuzz")
		if err != nil {
			return
		}
		a, err := Assign(s)
		if err != nil {
			return
		}
		if chains := a.Chains(); chains[len(chains)-1].End != len(a.Residues) {
			t.Error("the chains do not hold every residue")
		}
		_, _ = a.AppendClassic(nil) // it may refuse, but not panic
	})
}

// BenchmarkScaling packs copies of a helix side by side. Time per atom should not grow.
func BenchmarkScaling(b *testing.B) {
	helix := build(strings.Repeat("A", 25), repeat(torsions{-57, -47}, 25))
	for _, copies := range []int{100, 1000} {
		var text strings.Builder
		for n := range copies {
			shift := r3.Scale(12, r3.Vec{X: float64(n % 100), Y: float64(n / 100)})
			text.WriteString(strings.ReplaceAll(atomRecords(helix, func(p r3.Vec) r3.Vec { return r3.Add(p, shift) }), " A ", "   "))
		}
		b.Run(fmt.Sprint(100*copies, " atoms"), func(b *testing.B) {
			for b.Loop() {
				must(assignText(text.String()).Accessibility())
			}
		})
	}
}
