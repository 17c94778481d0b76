package report

import (
	"fmt"
	"html"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// hover gives a rectangle a tooltip. Only SVG has them, and needs no script for it.
func hover(c draw.Canvas, left, bottom, right, top vg.Length, format string, args ...any) {
	canvas := c.Canvas
	for {
		switch inner := canvas.(type) {
		case draw.Canvas:
			canvas = inner.Canvas
		case marking:
			canvas = inner.Canvas
		case portableSVG:
			_, height := inner.Size()
			fmt.Fprintf(inner.tooltips, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f"><title>%s</title></rect>`+"\n",
				left, height-top, right-left, top-bottom, html.EscapeString(Printable(fmt.Sprintf(format, args...))))
			return
		default:
			return
		}
	}
}

// hoverPoints gives each point a tooltip with its coordinates.
type hoverPoints plotter.XYs

func (h hoverPoints) Plot(c draw.Canvas, p *plot.Plot) {
	const most, reach = 600, 3.5 // points; more would only swell the file
	if len(h) > most {
		return
	}
	x, y := p.Transforms(&c)
	for _, point := range h {
		hover(c, x(point.X)-reach, y(point.Y)-reach, x(point.X)+reach, y(point.Y)+reach, "%.4g, %.3g", point.X, point.Y)
	}
}
