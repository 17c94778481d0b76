package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Okabe and Ito's palette, which colour-blind readers can tell apart.
var (
	blue      = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	orange    = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	green     = color.RGBA{0x00, 0x9e, 0x73, 0xff}
	vermilion = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	purple    = color.RGBA{0xcc, 0x79, 0xa7, 0xff}
	sky       = color.RGBA{0x56, 0xb4, 0xe9, 0xff}
	ink       = color.RGBA{0x1c, 0x24, 0x30, 0xff}
	grey      = color.RGBA{0x8a, 0x93, 0x9f, 0xff}
	pale      = color.RGBA{0xd9, 0xde, 0xe5, 0xff}
	white     = color.White
)

var seriesPalette = [...]color.Color{blue, vermilion, green, purple, orange, sky, grey}

// seriesColour returns the colour of the i-th series of a plot.
func seriesColour(i int) color.Color {
	return seriesPalette[i%len(seriesPalette)]
}

func sans(size vg.Length) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

// newPlot returns empty axes in the house style.
func newPlot(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = Printable(title), xLabel, yLabel
	p.Title.TextStyle.Font, p.Legend.TextStyle.Font = sans(11).Font, sans(9).Font
	p.Title.Padding, p.Legend.Top, p.Legend.Padding, p.Legend.ThumbnailWidth = 4, true, 2, 16
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(10).Font, sans(9).Font
		axis.Label.Padding, axis.Tick.Length, axis.Tick.Marker = 3, 4, roundTicks{}
		axis.Color, axis.Tick.Color = ink, ink
	}
	return p
}

// roundTicks marks multiples of 1, 2 or 5 times a power of ten.
type roundTicks struct{ count float64 }

func (r roundTicks) Ticks(low, high float64) []plot.Tick {
	if r.count == 0 {
		r.count = 8
	}
	rough := (high - low) / r.count
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*power >= rough*0.999 {
			step = multiple * power
		}
	}
	var ticks []plot.Tick
	for k := math.Ceil(low/step - 1e-9); k*step <= high+step*1e-9 && len(ticks) < 30; k++ {
		ticks = append(ticks, plot.Tick{Value: min(high, max(low, k*step)), Label: Fixed(k*step, max(0, -int(math.Floor(math.Log10(step)+1e-9))))})
	}
	return ticks
}

// points pairs x with y, leaving out what is not finite.
func points(x, y []float64) plotter.XYs {
	xys := make(plotter.XYs, 0, len(x))
	for i := range x {
		if (x[i]+y[i])*0 == 0 {
			xys = append(xys, plotter.XY{X: x[i], Y: y[i]})
		}
	}
	return xys
}

// addLine draws a line, with an entry in the legend unless name is empty.
func addLine(p *plot.Plot, name string, xys plotter.XYs, colour color.Color) *plotter.Line {
	line := &plotter.Line{XYs: xys, LineStyle: draw.LineStyle{Color: colour, Width: 1.4}}
	p.Add(line)
	if name != "" {
		p.Legend.Add(Printable(name), line)
	}
	return line
}

// addDots draws points, with an entry in the legend unless name is empty.
func addDots(p *plot.Plot, name string, xys plotter.XYs, colour color.Color) *plotter.Scatter {
	dots := &plotter.Scatter{XYs: xys, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 1.8, Shape: draw.CircleGlyph{}}}
	p.Add(dots, hoverPoints(xys))
	if name != "" {
		p.Legend.Add(Printable(name), dots)
	}
	return dots
}

// addGuide draws the faint line y = slope·x. Add it first, to keep it behind the data.
func addGuide(p *plot.Plot, slope float64) {
	p.Add(&plotter.Function{F: func(x float64) float64 { return slope * x }, Samples: 2, LineStyle: draw.LineStyle{Color: pale, Width: 1}})
}

const figureMargin = 6

// gridFigure lays plots out in rows of the given length, each of the given size.
func gridFigure(plots []*plot.Plot, columns int, width, height vg.Length) Figure {
	columns = min(columns, len(plots))
	rows := (len(plots) + columns - 1) / columns
	tiles := draw.Tiles{Rows: rows, Cols: columns, PadX: 16, PadY: 14, PadTop: figureMargin, PadBottom: figureMargin, PadLeft: figureMargin, PadRight: 2 * figureMargin}
	return Figure{vg.Length(columns) * width, vg.Length(rows) * height, func(c draw.Canvas) {
		for i, p := range plots {
			p.Draw(tiles.At(c, i%columns, i/columns))
		}
	}}
}

// stackFigure sets plots that share an x axis one above the other, with their
// left edges in line.
func stackFigure(width vg.Length, plots []*plot.Plot, heights []vg.Length) Figure {
	f := Figure{Width: width, Height: 2 * figureMargin}
	for _, h := range heights {
		f.Height += h
	}
	f.Draw = func(c draw.Canvas) {
		c = draw.Crop(c, figureMargin, -2*figureMargin, figureMargin, -figureMargin)
		var left vg.Length
		for _, p := range plots {
			left = max(left, p.DataCanvas(c).Min.X)
		}
		for i, p := range plots {
			panel := draw.Crop(c, left-p.DataCanvas(c).Min.X, 0, 0, 0)
			panel.Min.Y = panel.Max.Y - heights[i]
			p.Draw(panel)
			c.Max.Y = panel.Min.Y
		}
	}
	return f
}

// JoinFigures sets figures one above the other.
func JoinFigures(figures ...Figure) Figure {
	var joined Figure
	for _, f := range figures {
		joined.Width, joined.Height = max(joined.Width, f.Width), joined.Height+f.Height
	}
	joined.Draw = func(c draw.Canvas) {
		for _, f := range figures {
			margin := (joined.Width - f.Width) / 2
			panel := draw.Crop(c, margin, -margin, 0, 0)
			panel.Min.Y = panel.Max.Y - f.Height
			f.Draw(panel)
			c.Max.Y = panel.Min.Y
		}
	}
	return joined
}
