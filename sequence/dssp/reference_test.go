package dssp

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pleat/sequence/structure"
)

func realPath(t *testing.T, name string) string {
	if os.Getenv("PLEAT_DATA") == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	return filepath.Join(os.Getenv("PLEAT_DATA"), "structures", name)
}

func assignFile(path string) *Assignment {
	return must(Assign(must(structure.Read(bytes.NewReader(must(os.ReadFile(path))), path))))
}

func tableLines(classic []byte) []string {
	_, table, _ := strings.Cut(string(classic), classicColumns+"\n")
	return strings.Split(strings.TrimSuffix(table, "\n"), "\n")
}

func TestClassicOutputEqualsMkdssps(t *testing.T) {
	// Ladders that start at one residue take letters and columns in either order, and
	// mkdssp's surface includes every alternate location and deuterium.
	parts := []struct {
		name        string
		first, last int
		least       float64
	}{
		{"residue", 1, 15, 1}, {"state", 17, 17, 1}, {"turns and bends", 18, 23, 1}, {"ladders", 24, 25, 0.995},
		{"partners and sheet", 26, 34, 0.999}, {"accessibility", 35, 38, 0.97}, {"bonds", 39, 83, 0.999}, {"angles and position", 84, 136, 0.999},
	}
	equal, residues := make([]int, len(parts)), 0
	for _, path := range must(filepath.Glob(realPath(t, "*.gz"))) {
		if strings.Contains(path, "1ejg") { // mkdssp drops two of its residues
			continue
		}
		ours, theirs := must(assignFile(path).AppendClassic(nil)), must(os.ReadFile(strings.TrimSuffix(path, ".gz")+".dssp"))
		// The counts of the header, less the surface.
		gotHeader, wantHeader := strings.Split(string(ours), "\n"), strings.Split(string(theirs), "\n")
		for i := 6; i < 28; i++ {
			if i != 7 && gotHeader[i] != wantHeader[i] {
				t.Errorf("%s:\n%s, want\n%s", path, gotHeader[i], wantHeader[i])
			}
		}
		got, want := tableLines(ours), tableLines(theirs)
		if len(got) != len(want) {
			t.Fatalf("%s: %d lines, want %d", path, len(got), len(want))
		}
		for i := range got {
			if want[i][13] == '!' && got[i] == want[i] {
				continue
			}
			residues++
			for k, p := range parts {
				if got[i][p.first-1:p.last] == want[i][p.first-1:p.last] {
					equal[k]++
				}
			}
		}
	}
	for k, p := range parts {
		if t.Logf("%s: %d of %d equal", p.name, equal[k], residues); !(float64(equal[k])/float64(residues) >= p.least) {
			t.Errorf("%s: want a share of %v", p.name, p.least)
		}
	}
}

func TestBothFormsOfAnEntryAgree(t *testing.T) {
	for _, entry := range []string{"1aki", "1a8o"} {
		pdb, cif := assignFile(realPath(t, entry+".pdb.gz")), assignFile(realPath(t, entry+".cif.gz"))
		if !reflect.DeepEqual(pdb.Chains(), cif.Chains()) || !reflect.DeepEqual(tableLines(must(pdb.AppendClassic(nil))), tableLines(must(cif.AppendClassic(nil)))) {
			t.Errorf("%s differs", entry)
		}
	}
}

func TestTwoResidueTypesAtOnePlaceLeaveTheHelixWhole(t *testing.T) {
	mixed, plain := assignFile(realPath(t, "1ejg.pdb.gz")).Chains()[0], assignFile(realPath(t, "1crn.pdb.gz")).Chains()[0]
	if mixed.Resolved() != 46 || mixed.States[22:30] != plain.States[22:30] {
		t.Errorf("crambin is %s, and was %s", mixed.States, plain.States)
	}
}

func TestMkdsspAgreesOnTheExample(t *testing.T) {
	if _, err := exec.LookPath("mkdssp"); err != nil {
		t.Skip("mkdssp is not installed (Debian: dssp)")
	}
	out := filepath.Join(t.TempDir(), "model.dssp")
	if said, err := exec.Command("mkdssp", "--output-format", "dssp", "../../examples/model.pdb", out).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	states := ""
	for _, line := range tableLines(must(os.ReadFile(out))) {
		states += strings.ReplaceAll(line[16:17], " ", "C")
	}
	if states != exampleStates {
		t.Errorf("mkdssp gives %s", states)
	}
}

func TestBiopythonReadsTheClassicOutput(t *testing.T) {
	const python = "/usr/bin/python3"
	if exec.Command(python, "-c", "import Bio").Run() != nil {
		t.Skip("Biopython is not installed (Debian: python3-biopython)")
	}
	assignments := []*Assignment{assignFile("../../examples/model.pdb")}
	if os.Getenv("PLEAT_DATA") != "" { // insertion codes, disulphides and breaks
		assignments = append(assignments, assignFile(realPath(t, "1igy.pdb.gz")), assignFile(realPath(t, "2xhe.cif.gz")))
	}
	args := []string{"-c", `
import sys
from Bio.PDB.DSSP import make_dssp_dict
for path in sys.argv[1:]:
    rows, keys = make_dssp_dict(path)
    for key in keys:
        chain, (_, number, code) = key
        _, state, area, phi = rows[key][:4]
        print(chain, str(number) + code.strip(), state.replace("-", "C"), area, "%.1f" % phi)`}
	var want strings.Builder
	for _, a := range assignments {
		path := filepath.Join(t.TempDir(), "ours.dssp")
		if err := os.WriteFile(path, must(a.AppendClassic(nil)), 0o644); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
		for i, area := range must(a.Accessibility()) {
			r := a.Residues[i]
			fmt.Fprintf(&want, "%s %s %c %.0f %.1f\n", r.Chain, r.Label(), r.State, math.Round(area), r.Phi)
		}
	}
	if got, err := exec.Command(python, args...).CombinedOutput(); err != nil || string(got) != want.String() {
		t.Errorf("%v; Biopython read:\n%.2000s", err, got)
	}
}
