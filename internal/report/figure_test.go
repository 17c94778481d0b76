package report

import (
	"regexp"
	"slices"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func TestSVGTextKeepsItsWidthInAnyFont(t *testing.T) {
	face := font.DefaultCache.Lookup(font.Font{Typeface: "Liberation", Variant: "Mono"}, 10) // each letter is 0.6 em
	svg, err := Figure{100, 100, func(c draw.Canvas) {
		for _, text := range []string{"", "蛋白", "<text x", "a  b", "MKV"} {
			c.FillString(face, vg.Point{}, text)
		}
	}}.InlineSVG()
	var got []string
	for _, match := range regexp.MustCompile(`<text textLength="([^"]*)"[^>]*>([^<]+)`).FindAllStringSubmatch(svg, -1) {
		got = append(got, match[2]+" "+match[1])
	}
	if err != nil || !slices.Equal(got, []string{"&lt;text x 42.0", "MKV 18.0"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
