package report

import (
	"gonum.org/v1/plot"

	"pleat/cd"
)

// NamedTrace is a scan as it was read, of a sample or of its baseline.
type NamedTrace struct {
	cd.Trace
	Axis     cd.Axis
	Baseline bool
}

// PreviewFigure is a small drawing of raw scans, for a glance at what was read.
func PreviewFigure(traces []NamedTrace, unit cd.Unit) Figure {
	const most, mostPoints = 40, 2000
	p := newPlot("", axisLabel(traces[0].Axis), signalLabel(unit))
	addGuide(p, 0)
	named := map[string]bool{}
	for _, t := range traces[:min(most, len(traces))] {
		name, colour := "sample", blue
		if t.Baseline {
			name, colour = "baseline", grey
		}
		all := points(t.X, t.Signal)
		xys := all[:0]
		for i := 0; i < len(all); i += 1 + len(all)/mostPoints {
			xys = append(xys, all[i])
		}
		line := addLine(p, "", xys, colour)
		if line.Width = 1; !named[name] {
			named[name] = true
			p.Legend.Add(name, line)
		}
	}
	return gridFigure([]*plot.Plot{p}, 1, 300, 170)
}
