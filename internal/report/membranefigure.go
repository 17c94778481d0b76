package report

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pleat/hmm/membrane"
	"pleat/internal/analysis"
)

// TopologyFigure draws each chain as it threads the membrane, above the probability of each label.
func TopologyFigure(topologies ...analysis.ChainTopology) Figure {
	figures := make([]Figure, len(topologies))
	for i, t := range topologies {
		figures[i] = stackFigure(trackWidth, []*plot.Plot{threadingPlot(t), labelProbabilityPlot(t)}, []vg.Length{96, 124})
	}
	return JoinFigures(figures...)
}

func threadingPlot(t analysis.ChainTopology) *plot.Plot {
	p := newPlot(fmt.Sprintf("%.60s: %s, confidence %s (%s)", t.ID, t.Topology.Class(), Fixed(t.Confidence, 2), t.Method), "", "")
	below := byte(membrane.Inside)
	if t.Topology.Class() == membrane.Barrel {
		below = membrane.Periplasm
	}
	p.Y.Tick.Marker = plot.ConstantTicks{{Value: -1, Label: regionName(below)}, {Value: 0, Label: "membrane"}, {Value: 1, Label: "outside"}}
	p.Y.Width, p.Y.Tick.Width = 0, 0
	p.Add(threading(t.Topology.Segments()))
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0.5, float64(len(t.Topology))+0.5, -1.4, 1.3
	p.HideX()
	return p
}

// threading draws loops at ±1, and crossings through a band between them.
type threading []membrane.Segment

func (segments threading) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	fillRectangle(c, pale, c.Min.X, y(-0.65), c.Max.X, y(0.65))
	for _, s := range segments {
		left, right, colour := x(float64(s.Start)+0.5), x(float64(s.End)+0.5), topologyColours[s.Label]
		switch s.Label {
		case membrane.Helix, membrane.Strand:
			fillRectangle(c, colour, left, y(-1)-1.2, max(right, left+0.5), y(1)+1.2)
		case membrane.Signal: // it leads to whichever side comes next
			level := 1.0
			if slices.ContainsFunc(segments, func(s membrane.Segment) bool { return s.Label == membrane.Periplasm }) {
				level = -1
			}
			fillRectangle(c, colour, left, y(level)-4, right, y(level)+4)
		case membrane.Outside:
			fillRectangle(c, colour, left, y(1)-1.2, right, y(1)+1.2)
		default:
			fillRectangle(c, colour, left, y(-1)-1.2, right, y(-1)+1.2)
		}
	}
}

func labelProbabilityPlot(t analysis.ChainTopology) *plot.Plot {
	const visible = 0.02 // a label that never reaches this is left out
	p := newPlot("", "Residue", "Probability")
	var key colourKey
	for column, label := range []byte(membrane.Labels) {
		xys := make(plotter.XYs, len(t.Topology))
		for i := range xys {
			xys[i] = plotter.XY{X: float64(i + 1), Y: float64(t.Row(i)[column])}
		}
		if slices.ContainsFunc(xys, func(xy plotter.XY) bool { return xy.Y >= visible }) {
			addLine(p, "", xys, topologyColours[label]).Width = 1.1
			key = append(key, label)
		}
	}
	p.Add(key)
	p.Y.Tick.Marker = plot.ConstantTicks{{Value: 0, Label: "0"}, {Value: 0.5, Label: "0.5"}, {Value: 1, Label: "1"}}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0.5, float64(len(t.Topology))+0.5, 0, 1.22
	return p
}

// colourKey names labels in a row along the top, where a legend would hide no curve.
type colourKey []byte

func (key colourKey) Plot(c draw.Canvas, _ *plot.Plot) {
	style, at := sans(8), vg.Point{X: c.Min.X, Y: c.Max.Y - 9}
	for _, label := range key {
		fillRectangle(c, topologyColours[label], at.X, at.Y+2, at.X+12, at.Y+5)
		at.X += 15
		c.FillText(style, at, regionName(label))
		at.X += style.Width(regionName(label)) + 12
	}
}
