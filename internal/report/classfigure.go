package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"pleat/internal/analysis"
	"pleat/vsm/class"
)

var greekClasses = []string{"all-α", "all-β", "α/β", "α+β"}

// ClassFigure has a panel of four bars for each call, with the winner coloured.
func ClassFigure(calls []analysis.ClassCall, methods int) Figure {
	plots := make([]*plot.Plot, len(calls))
	for i, c := range calls {
		title := fmt.Sprintf("%.20s: %s", c.ID, c.Method)
		p, values := newPlot(title, "", "Probability"), c.Probabilities
		if p.Y.Min, p.Y.Max = 0, 1; values == nil {
			p, values = newPlot(title, "", "Distance beyond the least"), slices.Clone(c.Distances)
			floats.AddConst(-values[c.Class], values)
		}
		for k, value := range values {
			if math.IsInf(value, 0) {
				continue
			}
			bar, _ := plotter.NewBarChart(plotter.Values{value}, 24) // the value is finite
			if bar.XMin, bar.Color, bar.Width, bar.LineStyle.Width = float64(k), grey, 24, 0; class.Class(k) == c.Class {
				bar.Color, bar.LineStyle.Color, bar.LineStyle.Width = blue, blue, 2
			}
			p.Add(bar)
		}
		p.X.Tick.Marker, p.X.Min, p.X.Max = classTicks(greekClasses, 0, 1), -0.5, class.Count-0.5
		plots[i] = p
	}
	if methods == 1 {
		methods = 4
	}
	return gridFigure(plots, methods, 200, 170)
}

func classTicks(names []string, first, step float64) (ticks plot.ConstantTicks) {
	for k, name := range names {
		ticks = append(ticks, plot.Tick{Value: first + float64(k)*step, Label: name})
	}
	return ticks
}

// ClassBenchFigure draws accuracy against order for a scan, and otherwise each
// method's confusion matrix and calibration.
func ClassBenchFigure(r analysis.BenchResult, variants []analysis.ClassVariant) Figure {
	if !slices.ContainsFunc(variants, func(v analysis.ClassVariant) bool { return v.Name != v.Series }) {
		return classConfusionFigure(r, greekClasses)
	}
	p := newPlot(fmt.Sprintf("Structural class, %s", r.Protocol), "Order", "Accuracy")
	var names []string
	series := map[string]plotter.XYs{}
	for i, v := range variants {
		if series[v.Series] == nil {
			names = append(names, v.Series)
		}
		series[v.Series] = append(series[v.Series], plotter.XY{X: float64(v.Order), Y: r.Methods[i].Figures[0].Value})
	}
	for i, name := range names {
		if xys := series[name]; xys[0].X == 0 { // a method with no order is a level
			level := &plotter.Function{F: func(float64) float64 { return xys[0].Y }, Samples: 2, LineStyle: plotter.DefaultLineStyle}
			level.Color, level.Dashes = seriesColour(i), append(level.Dashes, 4, 3)
			p.Add(level)
			p.Legend.Add(name, level)
			p.Y.Min, p.Y.Max = min(p.Y.Min, xys[0].Y), max(p.Y.Max, xys[0].Y)
		} else {
			addLine(p, name, xys, seriesColour(i))
			addDots(p, "", xys, seriesColour(i))
		}
	}
	p.Y.Min -= 0.01
	p.Y.Max += (p.Y.Max - p.Y.Min) * (0.05 + 0.07*float64(len(names))) // room for the legend
	return gridFigure([]*plot.Plot{p}, 1, 460, 330)
}

func classConfusionFigure(r analysis.BenchResult, names []string) Figure {
	var plots []*plot.Plot
	for _, s := range r.Methods[:min(len(r.Methods), MostPanels)] {
		p := confusionPlot(s.Method, s.Confusion, r.Classes)
		p.X.Tick.Marker, p.Y.Tick.Marker = classTicks(names, 0.5, 1), classTicks(names, float64(len(names))-0.5, -1)
		if plots = append(plots, p); s.Calibration != nil {
			plots = append(plots, calibrationPlot(s.Method, s.Calibration))
		}
	}
	return gridFigure(plots, 4, 235, 215)
}
