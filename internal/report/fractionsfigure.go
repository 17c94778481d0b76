package report

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// sourceTitle is how a figure or a report names a source.
func sourceTitle(source string) string {
	if title, ok := map[string]string{"cd": "CD", "sequence": "Sequence", "combined": "Combined", "structure": "Structure"}[source]; ok {
		return title
	}
	return source
}

// methodColour is that of the i-th CD method, in its bars and in its fit. The
// other colours stand for the sequence, the combination and the structure.
func methodColour(i int) color.Color {
	plum := color.RGBA{0x5d, 0x3a, 0x9b, 0xff}
	return [...]color.Color{blue, vermilion, grey, sky, plum}[i%5]
}

// FractionsFigure draws each source's four fractions with their intervals.
func FractionsFigure(sources []analysis.SourceEstimate) Figure {
	p := newPlot("", "", "Fraction")
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = -0.5, float64(len(protein.Summary))-0.5, 0, 0.6
	var ticks plot.ConstantTicks
	for i, class := range protein.Summary {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: class.String()})
	}
	p.X.Tick.Marker, p.X.Tick.Length, p.X.Tick.Label.Font.Size, p.Y.Padding = ticks, 0, 10, 0
	width := 0.78 / float64(len(sources))
	for i, s := range sources {
		colour, fixed := map[string]color.Color{"sequence": orange, "combined": green, "structure": purple}[s.Source]
		if !fixed {
			colour = methodColour(i)
		}
		b := intervalBars{sourceTitle(s.Source), s.Fractions[:len(protein.Summary)], (float64(i) - float64(len(sources)-1)/2) * width, width, colour}
		p.Add(b)
		p.Legend.Add(sourceTitle(s.Source), b)
		for _, f := range b.fractions {
			p.Y.Max = max(p.Y.Max, min(1, f.High+0.03))
		}
	}
	// The legend goes above turn, whose bars are always short.
	p.Legend.XOffs = -72
	return gridFigure([]*plot.Plot{p}, 1, 330, 225)
}

// intervalBars is one source's bars, each with its interval.
type intervalBars struct {
	source        string
	fractions     protein.Fractions
	offset, width float64 // in classes
	colour        color.Color
}

func (b intervalBars) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	whisker := draw.LineStyle{Color: ink, Width: 0.8}
	for i, f := range b.fractions {
		centre := float64(i) + b.offset
		fillRectangle(c, b.colour, x(centre-0.46*b.width), y(0), x(centre+0.46*b.width), y(f.Value))
		c.StrokeLine2(whisker, x(centre), y(f.Low), x(centre), y(f.High))
		hover(c, x(centre-b.width/2), y(0), x(centre+b.width/2), y(f.High)+3, "%s, %v: %s (%s)", b.source, f.Class, Fixed(f.Value, 2), interval(f))
		for _, end := range []float64{f.Low, f.High} {
			c.StrokeLine2(whisker, x(centre)-2.5, y(end), x(centre)+2.5, y(end))
		}
	}
}

func (b intervalBars) Thumbnail(c *draw.Canvas) {
	fillRectangle(*c, b.colour, c.Min.X, c.Min.Y, c.Max.X, c.Max.Y)
}

func fillRectangle(c draw.Canvas, colour color.Color, left, bottom, right, top vg.Length) {
	c.FillPolygon(colour, []vg.Point{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}})
}
