package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pleat/eval"
	"pleat/internal/analysis"
)

// BenchFigure gives each method a row: predicted against observed helix and
// sheet, and for a sequence method its confusion matrix and calibration.
func BenchFigure(r analysis.BenchResult) Figure {
	var plots []*plot.Plot
	for _, s := range r.Methods {
		for k, class := range []string{"helix", "sheet"} {
			p := unitSquare(s.Method+": "+class, "Observed fraction", "Predicted fraction")
			xys := make(plotter.XYs, len(s.Points))
			for i, point := range s.Points {
				xys[i] = plotter.XY{X: point[k][0], Y: point[k][1]}
			}
			if dots := addDots(p, "", xys, [...]color.Color{vermilion, blue}[k]); len(xys) > 200 {
				dots.Radius = 1
			}
			plots = append(plots, p)
		}
		if s.Confusion != nil {
			plots = append(plots, confusionPlot(s.Method, s.Confusion, r.Classes), calibrationPlot(s.Method, s.Calibration))
		}
	}
	return gridFigure(plots, len(plots)/len(r.Methods), 225, 215)
}

func unitSquare(title, xLabel, yLabel string) *plot.Plot {
	p := newPlot(title, xLabel, yLabel)
	addGuide(p, 1)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	return p
}

func calibrationPlot(method string, c *eval.Calibration) *plot.Plot {
	p := unitSquare(method+": calibration", "Stated probability", "Share right")
	if c == nil {
		p.Title.Text = Printable(method) + ": no probabilities"
		return p
	}
	const fewest = 30 // answers in a bin that is drawn
	var xys plotter.XYs
	for _, bin := range c {
		if bin.Right.Whole >= fewest {
			xys = append(xys, plotter.XY{X: bin.Stated.Value(), Y: bin.Right.Value()})
		}
	}
	addLine(p, "", xys, green)
	addDots(p, "", xys, green).Radius = 2.5
	return p
}

func confusionPlot(method string, c eval.Confusion, classes string) *plot.Plot {
	p := newPlot(method+": % of each row", "Predicted", "Observed")
	var xTicks, yTicks plot.ConstantTicks
	for k, class := range classes {
		xTicks = append(xTicks, plot.Tick{Value: float64(k) + 0.5, Label: string(class)})
		yTicks = append(yTicks, plot.Tick{Value: float64(len(c)-k) - 0.5, Label: string(class)})
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = xTicks, yTicks
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, float64(len(c)), 0, float64(len(c))
	p.Add(confusionCells(c))
	return p
}

type confusionCells eval.Confusion

func (cells confusionCells) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	label := sans(vg.Length(min(10, 56/len(cells))))
	label.XAlign, label.YAlign = draw.XCenter, draw.YCenter
	for row, counts := range cells {
		total := 0
		for _, count := range counts {
			total += count
		}
		for column, count := range counts {
			share := float64(count) / math.Max(1, float64(total))
			shade := func(full uint8) uint8 { return uint8(255 - share*float64(255-full)) }
			left, top := float64(column), float64(len(cells)-row)
			fillRectangle(c, color.RGBA{shade(blue.R), shade(blue.G), shade(blue.B), 255}, x(left), y(top-1), x(left+1), y(top))
			if label.Color = ink; share > 0.65 {
				label.Color = white
			}
			c.FillText(label, vg.Point{X: x(left + 0.5), Y: y(top - 0.5)}, Fixed(100*share, 0))
		}
	}
}
