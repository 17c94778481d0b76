package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// rows are those of docs/architecture.md, from the top.
var rows = [][]string{
	{"cmd", "internal/speed"},
	{"internal/web"},
	{"internal/report"},
	{"internal/analysis"},
	{"data/models", "data/sets", "examples", "internal/cdtest", "eval/evaltest"},
	{"cd", "sequence", "eval", "vsm", "hmm"},
	{"sequence/protein"},
	{"internal/nn"},
	{"internal/kernel", "internal/table"},
	{"internal/input", "internal/modelfile", "internal/atomicfile", "internal/conformal"},
}

// place returns a package's row and family: the longest entry that it lies in.
func place(path string) (row int, family string) {
	for r, entries := range rows {
		for _, entry := range entries {
			if strings.HasPrefix(path+"/", "pleat/"+entry+"/") && len(entry) > len(family) {
				row, family = r, entry
			}
		}
	}
	return row, family
}

func TestImportsRunOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "pleat/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		row, family := place(fields[0])
		if family == "" || slices.Contains(fields, "C") {
			t.Errorf("%s has no place in the layout, or uses cgo", fields[0])
		}
		for _, imported := range fields[1:] {
			if otherRow, otherFamily := place(imported); otherFamily != "" && otherFamily != family && otherRow <= row {
				t.Errorf("%s imports %s", fields[0], imported)
			}
		}
	}
}
