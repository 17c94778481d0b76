package report

import (
	"bytes"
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

func TestALostCharacterIsDrawnAsAMark(t *testing.T) {
	dates := regexp.MustCompile(`D:\d+`)
	drawn := func(text string, format ImageFormat) []byte {
		var out bytes.Buffer
		figure := Figure{80, 20, func(c draw.Canvas) { c.FillText(sans(10), vg.Point{X: 5, Y: 5}, text) }}
		if err := figure.Write(&out, format); err != nil {
			t.Fatal(err)
		}
		return dates.ReplaceAll(out.Bytes(), nil)
	}
	for _, format := range []ImageFormat{SVG, PNG, PDF} {
		// An SVG's viewer has fonts of its own, for a character that ours lacks.
		for text, marked := range map[string]bool{"10 \xb5M": true, "10 \uFFFDM": true, "10 µM": false, "10 微M": format != SVG} {
			if bytes.Equal(drawn(text, format), drawn("10 ?M", format)) != marked {
				t.Errorf("%s: %q should have a mark: %v", format, text, marked)
			}
		}
	}
}
