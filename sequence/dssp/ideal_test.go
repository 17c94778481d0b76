package dssp

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"pleat/sequence/protein"
	"pleat/sequence/structure"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// torsions are φ and ψ.
type torsions [2]float64

func repeat(t torsions, count int) []torsions { return slices.Repeat([]torsions{t}, count) }

// extend places an atom bonded to c, from its length, angle and dihedral.
func extend(a, b, c r3.Vec, length, angle, dihedral float64) r3.Vec {
	axis := r3.Unit(r3.Sub(c, b))
	bent := r3.Rotate(axis, (180-angle)/degrees, r3.Cross(r3.Sub(b, a), axis))
	return r3.Add(c, r3.Scale(length, r3.Rotate(bent, dihedral/degrees, axis)))
}

// build returns a backbone with ideal bonds and trans peptides.
func build(letters string, angles []torsions) structure.Chain {
	chain := structure.Chain{ID: "A", Sequence: protein.Residues(letters)}
	n, ca := r3.Vec{}, r3.Vec{X: 1.458}
	c := extend(r3.Vec{Y: 1}, n, ca, 1.525, 111, 0)
	for i, t := range angles {
		if i > 0 {
			nextN := extend(n, ca, c, 1.329, 116.2, angles[i-1][1])
			nextCA := extend(ca, c, nextN, 1.458, 121.7, 180)
			n, ca, c = nextN, nextCA, extend(c, nextN, nextCA, 1.525, 111, t[0])
		}
		chain.Residues = append(chain.Residues, structure.Residue{
			ResidueID: structure.ResidueID{Chain: "A", Number: i + 1}, Letter: letters[i], Place: i,
			N: n, CA: ca, C: c, O: extend(n, ca, c, 1.231, 120.8, t[1]+180),
		})
	}
	return chain
}

func residueName(letter byte) string {
	return strings.Fields("ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL")[protein.Index(letter)]
}

func atomRecords(chain structure.Chain, move func(r3.Vec) r3.Vec) string {
	var text strings.Builder
	for i, r := range chain.Residues {
		for k, p := range []r3.Vec{r.N, r.CA, r.C, r.O} {
			name := []string{"N", "CA", "C", "O"}[k]
			p = move(p)
			fmt.Fprintf(&text, "ATOM  %5d  %-3s %s A%4d    %8.3f%8.3f%8.3f  1.00  0.00           %c\n", 4*i+k+1, name, residueName(r.Letter), r.Number, p.X, p.Y, p.Z, name[0])
		}
	}
	return text.String() + "TER\n"
}

func inPlace(p r3.Vec) r3.Vec { return p }

func assignText(text string) *Assignment {
	return must(Assign(must(structure.Read(strings.NewReader(text), "test.pdb"))))
}

const exampleSequence = "GSKYVEVNGKKIEVTGDPSPEELLKKALELLKKLEEELKKNGDSSKG"

// example is a hairpin with a type I′ turn, a linker and a helix.
func example() structure.Chain {
	strand, extended := torsions{-105, 115}, torsions{-100, 160}
	return build(exampleSequence, slices.Concat(
		repeat(extended, 2), repeat(strand, 5), []torsions{{55, 50}, {90, -5}}, repeat(strand, 5),
		[]torsions{extended, {100, 170}, {-80, 110}, {-65, 150}, extended},
		repeat(torsions{-62, -42}, 21), []torsions{{-90, 0}, {85, 10}}, repeat(torsions{-110, 150}, 5)))
}

var update = flag.Bool("update", false, "write examples/model.pdb again")

func TestExampleIsBuiltFromIdealAngles(t *testing.T) {
	text := "HEADER    DE NOVO PROTEIN\n" +
		"TITLE     AN INVENTED HAIRPIN AND HELIX\n" +
		"REMARK   1 BUILT FROM IDEAL BOND LENGTHS AND ANGLES, BACKBONE ONLY.\n" +
		"REMARK   1 IT WAS NEITHER MEASURED NOR PREDICTED.\n" +
		"CRYST1    1.000    1.000    1.000  90.00  90.00  90.00 P 1           1\n" +
		atomRecords(example(), inPlace) + "END\n"
	const path = "../../examples/model.pdb"
	if *update {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	stored, built := assignText(string(must(os.ReadFile(path)))), assignText(text)
	for i, r := range built.Residues {
		if r3.Norm(r3.Sub(r.CA, stored.Residues[i].CA)) > 0.01 {
			t.Fatalf("residue %d has moved; run this test with -update", i+1)
		}
	}
}
