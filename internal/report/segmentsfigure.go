package report

import (
	"bytes"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg/draw"

	"pleat/internal/analysis"
	"pleat/sequence"
	"pleat/sequence/protein"
	"pleat/vsm/segments"
)

// SegmentsFigure draws the calls along each chain, then each latent space.
func SegmentsFigure(chains []analysis.SegmentedChain, maps []analysis.LatentMap) Figure {
	tracks := make([]Track, len(chains))
	for i, c := range chains {
		tracks[i].Sequence = c.Sequence
		if c.Spans[0].State != protein.Masked {
			tracks[i].Predictions = append(tracks[i].Predictions, spanTrack("given", c, func(k int) segments.Call { return segments.Call{State: c.Spans[k].State} }))
		}
		for _, method := range c.Calls {
			tracks[i].Predictions = append(tracks[i].Predictions, spanTrack(method.Name, c, func(k int) segments.Call { return method.Model[k] }))
		}
	}
	if maps == nil {
		return TrackFigure(tracks)
	}
	// The plain and the latent space of one vocabulary have the same leading dimensions.
	return JoinFigures(TrackFigure(tracks), gridFigure([]*plot.Plot{latentPlot(maps[0])}, 1, 520, 430))
}

// spanTrack spreads calls over their residues. Those in no span are coil with no probability.
func spanTrack(name string, c analysis.SegmentedChain, callOf func(span int) segments.Call) analysis.MethodPrediction {
	states := bytes.Repeat([]byte{'C'}, len(c.Residues))
	p := sequence.Prediction{Alphabet: protein.Three, Probabilities: make([]float32, len(protein.Three)*len(states))}
	for k, span := range c.Spans {
		for i, call := span.Start, callOf(k); i < span.End; i++ {
			states[i] = call.State
			for s, share := range call.Shares {
				p.Row(i)[s] = float32(share)
			}
		}
	}
	p.States = protein.States(states)
	return analysis.MethodPrediction{Method: name, Prediction: p}
}

func latentPlot(m analysis.LatentMap) *plot.Plot {
	xys := func(places [][2]float64) (xys plotter.XYs) {
		for _, place := range places {
			xys = append(xys, plotter.XY{X: place[0], Y: place[1]})
		}
		return xys
	}
	p := newPlot("Reference segments and words in the latent space", "Dimension 2", "Dimension 3")
	for _, state := range []int{2, 1, 0} { // the commonest goes behind
		addDots(p, segments.StateNames[state], xys(m.References[state]), stateColours[protein.Three[state]]).Radius = 1.3
	}
	queries := addDots(p, "query", xys(m.Queries), ink)
	queries.Shape, queries.Radius = draw.RingGlyph{}, 3.5
	var words plotter.Labels
	for _, word := range m.Words {
		const faintest = 0.2 // the rest would overprint each other at the origin
		if math.Hypot(word.Model[0], word.Model[1]) >= faintest {
			style := sans(11)
			style.XAlign, style.YAlign = text.XCenter, text.YBottom
			words.XYs = append(words.XYs, plotter.XY{X: word.Model[0], Y: word.Model[1]})
			words.Labels, words.TextStyle = append(words.Labels, Printable(word.Name)), append(words.TextStyle, style)
		}
	}
	p.Add(&words)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = p.X.Min-0.05, p.X.Max+0.25, p.Y.Min-0.05, p.Y.Max+0.05 // room for the legend
	return p
}

// SegmentsBenchFigure draws each method's confusion matrix and calibration.
func SegmentsBenchFigure(r analysis.BenchResult) Figure {
	return classConfusionFigure(r, segments.StateNames[:])
}
