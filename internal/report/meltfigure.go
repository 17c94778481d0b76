package report

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"pleat/cd/melt"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// MostMelts is how many series one figure shows.
const MostMelts = 6

// MeltFigure draws each of the first MostMelts: its curve and fit, the residuals,
// and for whole spectra also those, their components and their structure.
func MeltFigure(melts []analysis.Melt) Figure {
	var figures []Figure
	for _, m := range melts[:min(len(melts), MostMelts)] {
		plots := []*plot.Plot{curvePlot(m)}
		if isFitted(m) {
			plots = append(plots, meltResidualPlot(m))
		}
		if m.Spectra != nil {
			plots = append(plots, seriesPlot(m))
			if hasFractions(m) {
				plots = append(plots, structurePlot(m))
			}
			plots = append(plots, componentPlots(m)...)
		}
		figures = append(figures, gridFigure(plots, 2, 340, 235))
	}
	return JoinFigures(figures...)
}

func isFitted(m analysis.Melt) bool { return m.Transition != nil || m.Steps != nil }

func conditionLabel(m analysis.Melt) string {
	return fmt.Sprintf("%s (%s)", axisLabel(m.Variable), conditionUnit(m))
}

func curvePlot(m analysis.Melt) *plot.Plot {
	outcome := map[melt.Finding]string{melt.None: "no transition", melt.Incomplete: "no complete transition", melt.TooFew: "too few points to fit"}[m.Finding]
	p := newPlot("", conditionLabel(m), signalLabel(m.Unit))
	x, fit := floats.Span(make([]float64, 200), m.X[0], m.X[len(m.X)-1]), make([]float64, 200)
	for i := range x {
		fit[i] = m.Signal(x[i])
	}
	if m.Steps != nil {
		if outcome = "transitions at " + stepPlaces(m); m.Steps.Early || m.Steps.Late {
			outcome += ", and at an end"
		}
		addLine(p, "sum of steps", points(x, fit), blue)
	}
	if t := m.Transition; t != nil {
		q := quantities(m)[0]
		outcome = fmt.Sprintf("%s %s %s (%s)", q.name, Fixed(q.Value, q.decimals), q.unit, q.limits())
		folded, unfolded := make([]float64, len(x)), make([]float64, len(x))
		for i := range x {
			// Each baseline is drawn as far as its state is still seen.
			if folded[i], unfolded[i] = t.Baselines(x[i]); t.Unfolded(x[i]) > 0.9 {
				folded[i] = math.NaN()
			} else if t.Unfolded(x[i]) < 0.1 {
				unfolded[i] = math.NaN()
			}
		}
		for _, baseline := range [][]float64{folded, unfolded} {
			line := addLine(p, "", points(x, baseline), grey)
			line.Dashes, line.Width = []vg.Length{4, 3}, 0.8
		}
		addLine(p, "two-state fit", points(x, fit), blue)
	}
	var name string
	if m.Wavelength > 0 {
		name = fmt.Sprintf("%g nm", m.Wavelength)
	}
	if m.Filtered {
		name += ", by SVD"
	}
	if isFitted(m) {
		name = cmp.Or(name, "measured")
	} else if name != "" { // a legend's lone dot would pass for a point
		outcome, name = outcome+" at "+name, ""
	}
	addDots(p, name, points(m.X, m.Y), ink)
	p.Title.Text = Printable(fmt.Sprintf("%.48s", m.Name)) + "\n" + outcome
	// The legend goes above or below the longer plateau.
	rising, middle := m.Y[0] < m.Y[len(m.Y)-1], m.Y[len(m.Y)/2]
	p.Legend.Left = math.Abs(middle-m.Y[0]) < math.Abs(middle-m.Y[len(m.Y)-1])
	p.Legend.Top = rising == p.Legend.Left
	return p
}

func meltResidualPlot(m analysis.Melt) *plot.Plot {
	p := newPlot("Residuals", conditionLabel(m), signalLabel(m.Unit))
	addGuide(p, 0)
	residuals := make([]float64, len(m.X))
	for i, x := range m.X {
		residuals[i] = m.Y[i] - m.Signal(x)
	}
	addDots(p, "", points(m.X, residuals), ink)
	reach := 1.3 * floats.Norm(residuals, math.Inf(1))
	p.Y.Min, p.Y.Max = -reach, reach
	return p
}

func seriesPlot(m analysis.Melt) *plot.Plot {
	p := newPlot("Spectra", wavelengthLabel, signalLabel(m.Unit))
	addGuide(p, 0)
	for j, x := range m.X {
		colour, name := traceStyle(j, len(m.X), fmt.Sprintf("%.4g %s", x, conditionUnit(m)))
		addLine(p, name, points(m.Spectra.Wavelengths, mat.Col(nil, j, m.Spectra.Signal)), colour).Width = 0.9
	}
	placeLegend(p)
	return p
}

func structurePlot(m analysis.Melt) *plot.Plot {
	p := newPlot("Structure, with 95% intervals", conditionLabel(m), "Fraction")
	for k, class := range []protein.Class{protein.Helix, protein.Sheet} {
		var values, lows, highs plotter.XYs
		for i, fractions := range m.Spectra.Fractions {
			if f := fractions.Of(class); fractions != nil {
				values, lows = append(values, plotter.XY{X: m.X[i], Y: f.Value}), append(lows, plotter.XY{X: m.X[i], Y: f.Low})
				highs = append(highs, plotter.XY{X: m.X[i], Y: f.High})
			}
		}
		slices.Reverse(highs)
		r, g, b, _ := stateColours[protein.Three[k]].RGBA()
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{append(lows, highs...)}, Color: color.NRGBA64{uint16(r), uint16(g), uint16(b), 0x2400}})
		addLine(p, class.String(), values, stateColours[protein.Three[k]])
	}
	p.Y.Min, p.Y.Max = 0, min(1, p.Y.Max+0.2)
	return p
}

// componentPlots draws the significant modes. Amplitudes are divided by the
// singular value, or the first would flatten the rest.
func componentPlots(m analysis.Melt) []*plot.Plot {
	spectra, amplitudes := newPlot("SVD components", wavelengthLabel, "U"), newPlot("Their amplitudes", conditionLabel(m), "V")
	addGuide(spectra, 0)
	addGuide(amplitudes, 0)
	const most = 4
	for k, mode := range m.Spectra.Modes[:min(most, m.Spectra.Significant)] {
		addLine(spectra, fmt.Sprintf("%d (%.3g%%)", k+1, 100*mode.Share), points(m.Spectra.Wavelengths, mode.Pattern), seriesColour(k))
		xys := points(m.X, floats.ScaleTo(make([]float64, len(m.X)), 1/mode.Value, mode.Amplitudes))
		addLine(amplitudes, "", xys, seriesColour(k)).Width = 0.8
		addDots(amplitudes, "", xys, seriesColour(k))
	}
	placeLegend(spectra)
	return []*plot.Plot{spectra, amplitudes}
}
