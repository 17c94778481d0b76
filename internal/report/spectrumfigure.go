package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"pleat/cd"
	"pleat/internal/analysis"
)

const (
	wavelengthLabel   = "Wavelength (nm)"
	deltaEpsilonLabel = "Δε per residue (1/(M·cm))"
	millidegreeLabel  = "Ellipticity (mdeg)"
)

func spectrumPoints(s cd.Spectrum) plotter.XYs {
	xys := make(plotter.XYs, len(s.Values))
	for i, value := range s.Values {
		xys[i] = plotter.XY{X: float64(s.High - i), Y: value}
	}
	return xys
}

// SpectrumFigure draws a spectrum with each method's fit, above the residuals.
func SpectrumFigure(r analysis.Estimates) Figure {
	top, bottom := spectrumPlot(r, ""), newPlot("", wavelengthLabel, "Residual")
	addGuide(bottom, 0)
	for i, m := range r.Methods {
		addLine(bottom, "", spectrumPoints(r.Prepared.Spectrum.Residual(m.Fit)), methodColour(i)).Width = 1
	}
	reach := 1.1 * math.Max(math.Max(-bottom.Y.Min, bottom.Y.Max), (top.Y.Max-top.Y.Min)/40)
	bottom.Y.Min, bottom.Y.Max, bottom.Y.Tick.Marker = -reach, reach, roundTicks{5}
	return sharedXFigure(top, bottom, 215, 95)
}

// sharedXFigure sets one plot above another, on the x axis of the upper.
func sharedXFigure(top, bottom *plot.Plot, topHeight, bottomHeight vg.Length) Figure {
	top.X.Label.Text = ""
	bottom.X.Min, bottom.X.Max = top.X.Min, top.X.Max
	// Invisible points keep the two x axes the same length.
	for _, p := range []*plot.Plot{top, bottom} {
		addDots(p, "", plotter.XYs{{X: top.X.Min, Y: p.Y.Min}, {X: top.X.Max, Y: p.Y.Min}}, nil).Shape = nil
	}
	return stackFigure(620, []*plot.Plot{top, bottom}, []vg.Length{topHeight, bottomHeight})
}

// placeLegend takes the side with more room: a spectrum's long-wave end lies at zero.
func placeLegend(p *plot.Plot) { p.Legend.Top = p.Y.Max > -p.Y.Min/2 }

// traceStyle gives each of a few traces a colour and its name. Many run from
// blue to red, and only the first and the last keep their names.
func traceStyle(i, count int, name string) (color.Color, string) {
	const few = 6
	if count <= few {
		return seriesColour(i), name
	}
	if i > 0 && i < count-1 {
		name = ""
	}
	mix := func(from, to uint8) uint8 { return uint8((int(from)*(count-1-i) + int(to)*i) / (count - 1)) }
	return color.RGBA{mix(blue.R, vermilion.R), mix(blue.G, vermilion.G), mix(blue.B, vermilion.B), 0xff}, name
}

func spectrumPlot(r analysis.Estimates, title string) *plot.Plot {
	p := newPlot(title, wavelengthLabel, deltaEpsilonLabel)
	if r.ShapeOnly {
		p.Y.Label.Text = millidegreeLabel
	}
	addGuide(p, 0)
	spectrum, used := r.Prepared.Spectrum, r.Methods[0].Fit.Range()
	addDots(p, "", spectrumPoints(spectrum), pale)
	addDots(p, "measured", spectrumPoints(spectrum.Cut(used)), ink)
	for i, m := range r.Methods {
		name := "fit"
		if len(r.Methods) > 1 {
			name = m.Method
		}
		addLine(p, name, spectrumPoints(m.Fit), methodColour(i))
	}
	placeLegend(p)
	return p
}

// MostPanels is how many samples one figure shows.
const MostPanels = 24

// EstimatesFigure draws one spectrum in full with its fractions, or a panel for
// each of the first MostPanels.
func EstimatesFigure(results []analysis.Estimates) Figure {
	if len(results) == 1 {
		return JoinFigures(SpectrumFigure(results[0]), FractionsFigure(methodSources(results[0])))
	}
	var plots []*plot.Plot
	for _, r := range results[:min(len(results), MostPanels)] {
		plots = append(plots, spectrumPlot(r, r.Sample+r.NameUnit))
	}
	return gridFigure(plots, 3, 280, 210)
}
