package report

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"pleat/hmm"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// HMMPosteriorFigure draws the probability of each label along each sequence, under the labels chosen.
func HMMPosteriorFigure(model *hmm.Model, decodings []analysis.HMMDecoding) Figure {
	labels, meanings := model.Labels(), model.Design().Labels
	colours := modelColours(model)
	var plots []*plot.Plot
	for _, d := range decodings {
		p := newPlot(d.ID, "Residue", "Probability")
		for k, label := range []byte(labels) {
			name := string(label)
			if k < len(meanings) && meanings[k].Meaning != "" {
				name += ": " + meanings[k].Meaning
			}
			xys := make(plotter.XYs, len(d.Residues))
			for i := range xys {
				xys[i] = plotter.XY{X: float64(i + 1), Y: float64(d.Probabilities[i*len(labels)+k])}
			}
			addLine(p, name, xys, colours[label])
		}
		for s := range protein.States(d.Labels).Segments() {
			bar := plotter.XYs{{X: float64(s.Start) + 0.5, Y: 1.08}, {X: float64(s.End) + 0.5, Y: 1.08}}
			addLine(p, "", bar, colours[s.State]).Width = 6
		}
		// The legend stands to the right of the sequence.
		n := float64(len(d.Residues))
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1.25*(n+1), 0, 1.13
		p.X.Tick.Marker, p.Y.Tick.Marker = plot.ConstantTicks(roundTicks{min(8, n)}.Ticks(0, n)), roundTicks{5}
		plots = append(plots, p)
	}
	return gridFigure(plots, 1, 640, 180)
}
