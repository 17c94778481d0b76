package report

import (
	"io"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"pleat/hmm"
	"pleat/internal/analysis"
)

// WriteHMMLengths writes a summary of each distribution for people, or its probabilities for programs.
func WriteHMMLengths(w io.Writer, format Format, all []analysis.HMMLengths) error {
	if format == Text {
		return WriteSections(w, summariseHMMLengths(all).String())
	}
	type distribution struct {
		Part        string      `json:"part"`
		Name        string      `json:"name"`
		Probability hmm.Lengths `json:"probability"`
		Observed    hmm.Lengths `json:"observed,omitempty"`
	}
	var distributions []distribution
	table := Table{Header: []string{"part", "name", "length", "probability", "observed"}}
	for _, l := range all {
		n := max(hmmLengthCovering(l.Model, 0.9999)+1, len(l.Observed))
		d := distribution{l.Part, l.Name, hmmPadded(l.Model, n), nil}
		if l.Observed != nil {
			d.Observed = hmmPadded(l.Observed, n)
		}
		distributions = append(distributions, d)
		for length, p := range d.Probability {
			observed := missing
			if d.Observed != nil {
				observed = Significant(d.Observed[length], 6)
			}
			table.Add(l.Part, l.Name, strconv.Itoa(length), Significant(p, 6), observed)
		}
	}
	if format == JSON {
		return WriteJSON(w, distributions)
	}
	return table.WriteTSV(w)
}

func hmmPadded(l hmm.Lengths, n int) hmm.Lengths {
	padded := make(hmm.Lengths, n)
	copy(padded, l)
	return padded
}

// hmmLengthCovering is a quantile, or the last length with any probability.
func hmmLengthCovering(l hmm.Lengths, share float64) int {
	return max(0, l.Quantile(min(share, floats.Sum(l))))
}

func summariseHMMLengths(all []analysis.HMMLengths) Table {
	table := Table{Header: []string{"part", "name", "", "shortest", "likeliest", "median", "mean", "99% within"}}
	add := func(part, name, meaning string, l hmm.Lengths) {
		if l.Quantile(0.9999) < 0 { // much of it lies beyond the longest sequence
			table.Add(part, name, meaning+" (may never end)", missing, missing, missing, missing, missing)
			return
		}
		table.Add(part, name, meaning, strconv.Itoa(l.Quantile(0)), strconv.Itoa(floats.MaxIdx(l)),
			strconv.Itoa(l.Quantile(0.5)), Fixed(l.Mean(), 1), strconv.Itoa(l.Quantile(0.99)))
	}
	for _, l := range all {
		if add(l.Part, l.Name, l.Meaning, l.Model); l.Observed != nil {
			add("", "", "in the data", l.Observed)
		}
	}
	return table
}

// HMMLengthsFigure draws each distribution, over the observed one if there is any.
func HMMLengthsFigure(all []analysis.HMMLengths) Figure {
	var plots []*plot.Plot
	for _, l := range all[:min(len(all), MostPanels)] {
		title := l.Part + " " + l.Name
		if l.Meaning != "" {
			title += " (" + l.Meaning + ")"
		}
		p := newPlot(title, "Length (residues)", "Probability")
		// A long tail is cut, to leave room for the shape of the rest.
		reach := func(l hmm.Lengths) int { return min(hmmLengthCovering(l, 0.995), max(60, 2*hmmLengthCovering(l, 0.5))) }
		n := max(reach(l.Model), reach(l.Observed)) + 3
		steps := func(l hmm.Lengths) plotter.XYs {
			var xys plotter.XYs
			for length, y := range hmmPadded(l, n) {
				xys = append(xys, plotter.XY{X: max(0, float64(length)-0.5), Y: y}, plotter.XY{X: float64(length) + 0.5, Y: y})
			}
			return xys
		}
		name := ""
		if l.Observed != nil {
			data := addLine(p, "data", steps(l.Observed), pale)
			data.FillColor, data.LineStyle, name = pale, draw.LineStyle{}, "model"
		}
		addLine(p, name, steps(l.Model), blue)
		p.Y.Min, p.Y.Max = 0, 1.1*slices.Max(slices.Concat(l.Model, l.Observed, []float64{1e-6}))
		p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks{min(6, float64(n-1))}, roundTicks{5}
		plots = append(plots, p)
	}
	return gridFigure(plots, 3, 240, 170)
}
