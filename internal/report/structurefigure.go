package report

import (
	"image/color"
	"slices"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pleat/internal/analysis"
	"pleat/sequence"
	"pleat/sequence/dssp"
	"pleat/sequence/protein"
)

// AssignmentFigure draws the states along each chain, and shades the
// low-confidence stretches of a predicted one.
func AssignmentFigure(chains []dssp.Chain) Figure {
	figures := make([]Figure, len(chains))
	for i, c := range chains {
		figures[i] = Track{c.Sequence, []analysis.MethodPrediction{assignedRow(c.States)}}.figure(analysis.Unsure(c, analysis.LowConfidence))
	}
	return JoinFigures(append(figures, stateKey("HGIEBTSX?"))...)
}

// stateKey explains the cartoons of the given states. A ? stands for low
// confidence, h for any helix, and p for the bars of probability.
func stateKey(states string) Figure {
	names := map[rune]string{
		'H': "α helix", 'G': "3-10 helix", 'I': "π helix", 'E': "strand", 'B': "bridge", 'T': "turn", 'S': "bend",
		protein.Masked: "unresolved", '?': "low pLDDT", 'h': "helix", 'p': "probability",
	}
	return Figure{trackWidth, cartoonHeight + 2*figureMargin, func(c draw.Canvas) {
		row, top, label := trackRow{c, c.Min.X + trackMargin, 14, 0, 1}, c.Max.Y-figureMargin, sans(8)
		for _, state := range states {
			row.shade([]bool{state == '?'}, top)
			if state == 'p' {
				row.bars(top-barsHeight-1, func(int) float32 { return 0.8 })
			} else {
				row.cartoon(protein.States(unicode.ToUpper(state)), top-cartoonHeight/2)
			}
			c.FillText(label, vg.Point{X: row.x(1) + 4, Y: top - 10}, names[state])
			row.left = row.x(1) + label.Width(names[state]) + 15
		}
	}}
}

func assignedRow(states protein.States) analysis.MethodPrediction {
	return analysis.MethodPrediction{Method: "structure", Prediction: sequence.Prediction{States: states}}
}

// ComparisonTracks draws each chain's predicted states, below the structure's
// if there is one.
func ComparisonTracks(c analysis.Comparison) []Figure {
	figures := make([]Figure, len(c.Chains))
	for i, chain := range c.Chains {
		rows := []analysis.MethodPrediction{{Method: "predicted", Prediction: chain.Prediction}}
		var unsure []bool
		if s := c.Structure; s != nil && len(s.Chains[i].Matches) > 0 {
			rows, unsure = slices.Insert(rows, 0, assignedRow(s.Chains[i].States.Reduce(protein.Standard))), s.Chains[i].Unsure
		}
		figures[i] = Track{chain.Sequence, rows}.figure(unsure)
	}
	return figures
}

// ComparisonSpectrum is SpectrumFigure or, with a structure, the measured
// spectrum over the one that the structure's fractions lead one to expect.
func ComparisonSpectrum(c analysis.Comparison) Figure {
	if c.Structure == nil {
		return SpectrumFigure(c.CD)
	}
	p, expected := spectrumPlot(c.CD, ""), c.Structure.Expected
	upper := spectrumPoints(expected.High)
	slices.Reverse(upper)
	band := &plotter.Polygon{XYs: []plotter.XYs{append(spectrumPoints(expected.Low), upper...)}, Color: color.NRGBA{purple.R, purple.G, purple.B, 0x30}}
	band.LineStyle.Color = color.Transparent
	p.Add(band)
	addLine(p, "expected from the structure", spectrumPoints(expected.Mean), purple).Dashes = []vg.Length{5, 2}
	p.Legend.Add("its 95% band", band)
	placeLegend(p)
	return stackFigure(620, []*plot.Plot{p}, []vg.Length{270})
}

// ComparisonPanels draws the spectrum, the fractions and the states, with the
// structure's if there is one.
func ComparisonPanels(c analysis.Comparison) Figure {
	var panels []Figure
	if c.HasSpectrum() {
		panels = append(panels, ComparisonSpectrum(c))
	}
	panels = append(append(panels, FractionsFigure(c.Sources)), ComparisonTracks(c)...)
	if c.Structure != nil {
		panels = append(panels, stateKey("hEpX?"))
	} else if len(c.Chains) > 0 {
		panels = append(panels, stateKey("hEp"))
	}
	return JoinFigures(append(panels, comparisonTopologies(c)...)...)
}
