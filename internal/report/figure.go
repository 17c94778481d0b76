package report

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Figure is a drawing of a fixed size, in points.
type Figure struct {
	Width, Height vg.Length
	Draw          func(draw.Canvas)
}

// ImageFormat is a kind of image file.
type ImageFormat string

// The image formats.
const (
	SVG ImageFormat = "svg"
	PNG ImageFormat = "png"
	PDF ImageFormat = "pdf"
)

// ImageFormatOf returns the format that a file's extension names.
func ImageFormatOf(path string) (ImageFormat, error) {
	switch format := ImageFormat(strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")); format {
	case SVG, PNG, PDF:
		return format, nil
	}
	return "", fmt.Errorf("%q must end in .svg, .png or .pdf", path)
}

// Write draws the figure in a format.
func (f Figure) Write(w io.Writer, format ImageFormat) error {
	var canvas vg.CanvasWriterTo
	switch format {
	case PNG:
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(f.Width, f.Height), vgimg.UseDPI(160))}
	case PDF:
		canvas = outlinedPDF{vgpdf.New(f.Width, f.Height)}
	default:
		canvas = portableSVG{vgsvg.New(f.Width, f.Height), new(strings.Builder), new([]string)}
	}
	c := draw.New(canvas)
	c.Canvas = marking{canvas, format != PNG && format != PDF}
	c.SetColor(white)
	c.Fill(c.Path())
	f.Draw(c)
	_, err := canvas.WriteTo(w)
	return err
}

// marking draws a question mark for a character that would leave a gap: one lost
// to a file's encoding, or one that the font lacks.
type marking struct {
	vg.Canvas
	viewerHasFonts bool
}

func (c marking) FillString(face font.Face, at vg.Point, text string) {
	lacks := lacksGlyph(face)
	c.Canvas.FillString(face, at, strings.Map(func(r rune) rune {
		if r == utf8.RuneError || !c.viewerHasFonts && lacks(r) {
			return '?'
		}
		return r
	}, text))
}

// lacksGlyph returns a test for the characters that a font cannot draw.
func lacksGlyph(face font.Face) func(rune) bool {
	var buffer sfnt.Buffer
	return func(r rune) bool {
		glyph, _ := face.Face.GlyphIndex(&buffer, r) // 0 if it fails
		return glyph == 0
	}
}

// portableSVG keeps text in its place on systems that lack Liberation, and lays
// tooltips over the drawing.
type portableSVG struct {
	*vgsvg.Canvas
	tooltips *strings.Builder
	widths   *[]string // an attribute for each text so far
}

// FillString holds text to the width that it was laid out for, where a browser can.
func (c portableSVG) FillString(face font.Face, at vg.Point, text string) {
	c.Canvas.FillString(face, at, text)
	width := ""
	if text == strings.Join(strings.Fields(text), " ") && !strings.ContainsFunc(text, lacksGlyph(face)) {
		width = fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, face.Width(text).Points())
	}
	*c.widths = append(*c.widths, width)
}

func (c portableSVG) WriteTo(w io.Writer) (int64, error) {
	var svg bytes.Buffer
	if _, err := c.Canvas.WriteTo(&svg); err != nil {
		return 0, err
	}
	parts := strings.SplitAfter(svg.String(), "<text ")
	for i, width := range *c.widths {
		parts[i] += width
	}
	const rest = ";font-variant:normal"
	n, err := strings.NewReplacer(
		"font-family:Liberation Sans"+rest, "font-family:Liberation Sans,Arial,Helvetica,sans-serif",
		"font-family:Liberation Mono"+rest, "font-family:Liberation Mono,Courier New,monospace",
		"</svg>", `<g fill="none" pointer-events="all">`+"\n"+c.tooltips.String()+"</g>\n</svg>",
	).WriteString(w, strings.Join(parts, ""))
	return int64(n), err
}

// outlinedPDF fills the outlines of glyphs, because vgpdf garbles Greek text.
type outlinedPDF struct{ *vgpdf.Canvas }

func (c outlinedPDF) FillString(face font.Face, at vg.Point, text string) {
	const em = 1000
	scale := face.Font.Size / em
	var buffer sfnt.Buffer
	for _, r := range text {
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		segments, err := face.Face.LoadGlyph(&buffer, glyph, fixed.I(em), nil)
		if err != nil {
			continue
		}
		point := func(p fixed.Point26_6) vg.Point {
			return vg.Point{X: at.X + scale*vg.Length(p.X)/64, Y: at.Y - scale*vg.Length(p.Y)/64}
		}
		var path vg.Path
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(point(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				path.Line(point(s.Args[0]))
			case sfnt.SegmentOpQuadTo:
				path.QuadTo(point(s.Args[0]), point(s.Args[1]))
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(point(s.Args[0]), point(s.Args[1]), point(s.Args[2]))
			}
		}
		if len(path) > 0 {
			c.Fill(path)
		}
		at.X += face.Width(string(r))
	}
}

// InlineSVG returns the figure as an element for a page. All text in it is escaped.
func (f Figure) InlineSVG() (string, error) {
	var svg strings.Builder
	err := f.Write(&svg, SVG)
	_, element, _ := strings.Cut(svg.String(), "<svg")
	return "<svg" + element, err
}
