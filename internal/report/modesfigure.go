package report

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pleat/internal/analysis"
	"pleat/vsm/modes"
)

// ModesFigure draws the singular values, the leading modes and the rows'
// coefficients, above heat maps of the reconstructions.
func ModesFigure(r analysis.MatrixModes) Figure {
	const width, mostBands = 840, 360
	maps := r.HeatMaps(mostBands)
	var magnitudes []float64
	for _, value := range slices.Concat(maps[len(maps)-1].Model...) {
		magnitudes = append(magnitudes, math.Abs(value))
	}
	slices.Sort(magnitudes)
	full := max(magnitudes[len(magnitudes)*98/100], magnitudes[len(magnitudes)-1]/100) // outliers saturate
	heat := make([]*plot.Plot, len(maps))
	for i, m := range maps {
		heat[i] = modesHeatMap(m.Name, m.Model, r.Matrix.Columns, full)
	}
	order := "Rows by angle"
	if rows := r.Matrix.Rows; r.RowsAreAnAxis() {
		order = rows[len(rows)-1].Labels[0] + " to " + rows[0].Labels[0]
	}
	heat[0].Y.Label.Text = fmt.Sprintf("%s; blue −%s, orange +%[2]s", order, Significant(full, 2))
	return JoinFigures(
		gridFigure([]*plot.Plot{singularValuesPlot(r), modeShapesPlot(r), coefficientCirclePlot(r)}, 3, width/3, 280),
		gridFigure(heat, len(heat), width/vg.Length(len(heat)), 260),
	)
}

func singularValuesPlot(r analysis.MatrixModes) *plot.Plot {
	p, numbers := newPlot("Singular values", "Mode", "Singular value"), make([]float64, len(r.Values))
	for k := range numbers {
		numbers[k] = float64(k + 1)
	}
	addLine(p, "shuffled", points(numbers, r.Shuffled), grey)
	addDots(p, "data", points(numbers, r.Values), blue).Radius = 2.6
	p.Y.Min, p.X.Tick.Marker = 0, roundTicks{min(8, float64(len(numbers)-1))}
	return p
}

// modeShapesPlot joins the measured points, or where there is a time-translation matrix, draws its path through them.
func modeShapesPlot(r analysis.MatrixModes) *plot.Plot {
	const mostMarked = 200 // points
	p, times := newPlot("Characteristic modes", "Column", "Amplitude"), r.Times
	if times.Unit != "" {
		p.X.Label.Text = "Time (" + times.Unit + ")"
	}
	for j := 0; r.Times.Columns == nil && j < len(r.Matrix.Columns); j++ {
		times.Columns, times.Values = append(times.Columns, j), append(times.Values, float64(j+1))
	}
	addGuide(p, 0)
	shown := r.Leading[:min(len(r.Leading), 6)]
	for k, m := range shown {
		var measured, path plotter.XYs
		for n, j := range times.Columns {
			measured = append(measured, plotter.XY{X: times.Values[n], Y: m.Amplitudes[j]})
		}
		if r.Translations == nil {
			path = measured
		} else {
			p.Title.Text = "Modes, and the time-translation model"
			for at, z := range r.Translations[0].Path[k] {
				path = append(path, plotter.XY{X: times.Values[0] + float64(at)*r.Translations[0].Step, Y: z})
			}
		}
		addLine(p, fmt.Sprintf("mode %d", k+1), envelope(path), seriesColour(k))
		if len(measured) <= mostMarked {
			addDots(p, "", measured, seriesColour(k)).Radius = 2.2
		} else if r.Translations != nil {
			addDots(p, "", envelope(measured), seriesColour(k)).Radius = 0.6
		}
	}
	p.Y.Max += (p.Y.Max - p.Y.Min) * 0.075 * float64(len(shown)) // room for the legend
	return p
}

// envelope thins a long line to the extremes of each stretch, which look the same.
func envelope(line plotter.XYs) (thinned plotter.XYs) {
	const stretches = 600
	if len(line) <= 2*stretches {
		return line
	}
	byHeight := func(a, b plotter.XY) int { return cmp.Compare(a.Y, b.Y) }
	for stretch := range slices.Chunk(line, len(line)/stretches) {
		first, second := slices.MinFunc(stretch, byHeight), slices.MaxFunc(stretch, byHeight)
		if first.X > second.X {
			first, second = second, first
		}
		thinned = append(thinned, first, second)
	}
	return thinned
}

func coefficientCirclePlot(r analysis.MatrixModes) *plot.Plot {
	const mostDots, mostGroups = 4000, 12
	p, reach := newPlot("Coefficients of the rows", "Mode 1", "Mode 2"), 0.0
	var names []string
	groups := map[string]plotter.XYs{}
	for i := range r.Matrix.Rows {
		name := ""
		if r.Group >= 0 && !modes.IsMissing(r.Matrix.Rows[i].Labels[r.Group]) {
			name = r.Matrix.Rows[i].Labels[r.Group]
		}
		if name != "" && groups[name] == nil && len(names) < mostGroups {
			names = append(names, name)
		} else if groups[name] == nil {
			name = ""
		}
		if i%(1+len(r.Matrix.Rows)/mostDots) == 0 || name != "" && len(groups[name]) < mostDots/mostGroups {
			x, y := r.Point(i)
			groups[name], reach = append(groups[name], plotter.XY{X: x, Y: y}), max(reach, math.Abs(x), math.Abs(y))
		}
	}
	if r.Options.Normalise { // every row has length one
		var circle plotter.XYs
		for degrees := 0.0; degrees <= 360; degrees += 3 {
			circle = append(circle, plotter.XY{X: math.Cos(degrees * math.Pi / 180), Y: math.Sin(degrees * math.Pi / 180)})
		}
		addLine(p, "", circle, pale)
		reach = 1
	}
	if names == nil {
		addDots(p, "", groups[""], blue).Radius = 1.2
	} else {
		addDots(p, "", groups[""], pale).Radius = 1.2
	}
	for k, name := range names {
		const colours = 7
		if dots := addDots(p, fmt.Sprintf("%.12s", name), groups[name], seriesColour(k)); k >= colours {
			dots.Shape = draw.CrossGlyph{}
		}
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = -reach, reach, -reach, reach
	if names != nil { // room for the legend, at the same scale on both axes
		p.X.Max, p.Y.Min, p.Y.Max = 1.8*reach, -1.4*reach, 1.4*reach
	}
	return p
}

func modesHeatMap(title string, bands [][]float64, columns []string, full float64) *plot.Plot {
	// Each cell is many pixels, so that a viewer's smoothing does not blur it.
	const side = 360
	across, down := 1+side/len(bands[0]), 1+side/len(bands)
	picture := image.NewRGBA(image.Rect(0, 0, across*len(bands[0]), down*len(bands)))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			value, hue := bands[y/down][x/across], vermilion
			if value < 0 {
				hue = blue
			}
			shade := func(channel uint8) uint8 { return uint8(255 - min(1, math.Abs(value)/full)*float64(255-channel)) }
			picture.SetRGBA(x, y, color.RGBA{shade(hue.R), shade(hue.G), shade(hue.B), 255})
		}
	}
	short := func(heading string) string {
		heading, _, _ = strings.Cut(Printable(heading), " (") // a unit
		return fmt.Sprintf("%.8s", heading)
	}
	p, last := newPlot(title, "", " "), len(columns)-1
	p.Add(plotter.NewImage(picture, -0.5, 0, float64(last)+0.5, 1))
	p.X.Tick.Marker = plot.ConstantTicks{{Value: 0, Label: short(columns[0])}, {Value: float64(last), Label: short(columns[last])}}
	p.Y.Tick.Marker, p.Y.Width, p.X.Padding, p.Y.Padding = plot.ConstantTicks{}, 0, 0, 0
	return p
}
