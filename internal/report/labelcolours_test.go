package report

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"pleat/hmm"
)

func TestLabelsKeepTheirColoursInAnyModel(t *testing.T) {
	for labels, want := range map[string][]color.Color{
		"H:, E:, C:":                      {vermilion, blue, grey},
		"c:, e:, h:":                      {grey, blue, vermilion},
		"I:, M:, O:":                      {blue, vermilion, green},
		"Z:, E:, H:":                      {green, blue, vermilion},
		"A: helix, B: Sheet, N: a linker": {vermilion, blue, green},
		"A:, D:, F:":                      {blue, vermilion, green},
	} {
		entries := strings.Split(labels, ", ")
		design := fmt.Sprintf("labels:\n  %s\nstates: {a: {label: %.1s}, b: {label: %.1s}, c: {label: %.1s}}\narcs: {begin: {a: 1}, a: {b: 1}, b: {c: 1}, c: {a: 1}}\n",
			strings.Join(entries, "\n  "), entries[0], entries[1], entries[2])
		model, err := hmm.Read(strings.NewReader(design), "f")
		if err != nil {
			t.Fatal(err)
		}
		for k, entry := range entries {
			if got := modelColours(model)[entry[0]]; got != want[k] {
				t.Errorf("%s: %c is %v, want %v", labels, entry[0], got, want[k])
			}
		}
	}
}
