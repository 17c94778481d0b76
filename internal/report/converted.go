package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"pleat/cd"
	"pleat/internal/analysis"
)

// The further formats of converted spectra.
const (
	CSV Format = "csv"
	// TwoColumn is wavelength and signal, from long to short with no heading,
	// as DichroWeb ("free format") and BeStSel take them.
	TwoColumn Format = "two-column"
)

// WriteConverted writes the x axis and a column for each trace, with an empty
// cell where a trace has no point. TwoColumn takes the first trace alone.
func WriteConverted(w io.Writer, format Format, columns []analysis.Converted, withVoltage bool) error {
	const forPeople, exact = 6, 10 // significant digits
	switch format {
	case JSON:
		return WriteJSON(w, columns)
	case TwoColumn:
		t := convertedTable(columns[:1], false, forPeople)
		if x := columns[0].X; x[0] < x[len(x)-1] {
			slices.Reverse(t.Rows)
		}
		return Table{Rows: t.Rows}.WriteTSV(w)
	case CSV:
		t := convertedTable(columns, withVoltage, exact)
		for i, name := range t.Header {
			t.Header[i] = Cell(name)
		}
		return csv.NewWriter(w).WriteAll(t.lines())
	case TSV:
		return convertedTable(columns, withVoltage, exact).WriteTSV(w)
	}
	return WriteSections(w, convertedTable(columns, withVoltage, forPeople).String())
}

// convertedTable heads its columns so that they are read back as they were.
func convertedTable(columns []analysis.Converted, withVoltage bool, digits int) Table {
	t, rowOf := Table{Header: []string{string(columns[0].Axis)}}, map[float64]int{}
	for i, x := range analysis.SharedX(columns) {
		t.Add(decimal(x, digits))
		rowOf[x] = i
	}
	add := func(name string, x, values []float64) {
		t.Header = append(t.Header, name)
		for i := range t.Rows {
			t.Rows[i] = append(t.Rows[i], "")
		}
		for i, value := range values {
			t.Rows[rowOf[x[i]]][len(t.Header)-1] = decimal(value, digits)
		}
	}
	for _, c := range columns {
		if c.Unit == "" {
			add(c.Name, c.X, c.Signal)
		} else {
			add(fmt.Sprintf("%s (%s)", c.Name, c.Unit), c.X, c.Signal)
		}
		if withVoltage && c.Voltage != nil {
			add(c.Name+" HT (V)", c.X, c.Voltage)
		}
	}
	return t
}

// decimal rounds to significant digits and writes no exponent, which not every
// analysis server reads.
func decimal(value float64, digits int) string {
	rounded, _ := strconv.ParseFloat(Significant(value, digits), 64) // it reads what it writes
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)
}

func axisLabel(axis cd.Axis) string {
	return map[cd.Axis]string{
		cd.Wavelength: wavelengthLabel, cd.Temperature: "Temperature", cd.Time: "Time", cd.Denaturant: "Denaturant", cd.Condition: "Condition",
	}[axis]
}

func signalLabel(unit cd.Unit) string {
	return map[cd.Unit]string{"": "CD", cd.Millidegrees: millidegreeLabel, cd.DeltaEpsilon: deltaEpsilonLabel, cd.MRE: "[θ] per residue (deg·cm²/dmol)"}[unit]
}

// ConvertedFigure draws the traces, faint where they are noise, above the
// detector's voltage and its limit.
func ConvertedFigure(columns []analysis.Converted) Figure {
	first := columns[0]
	if slices.ContainsFunc(columns, func(c analysis.Converted) bool { return c.Unit != first.Unit }) {
		first.Unit = ""
	}
	signals, voltages := newPlot("", axisLabel(first.Axis), signalLabel(first.Unit)), newPlot("", axisLabel(first.Axis), "Detector (V)")
	addGuide(signals, 0)
	if first.VoltageLimit > 0 {
		limit := addLine(voltages, "limit", plotter.XYs{{X: slices.Min(first.X), Y: first.VoltageLimit}, {X: slices.Max(first.X), Y: first.VoltageLimit}}, grey)
		limit.Dashes, limit.Width = []vg.Length{4, 3}, 1
	}
	low, high, anyVoltage := math.Inf(1), math.Inf(-1), false
	for i, c := range columns {
		colour, name := traceStyle(i, len(columns), c.Name)
		usable := cd.Trace{X: c.X, Signal: c.Signal}
		if c.Cut != nil && c.Cut.Below < slices.Max(c.X) {
			noise := usable.Between(math.Inf(-1), c.Cut.Below)
			addLine(signals, "", points(noise.X, noise.Signal), pale)
			usable = usable.Between(c.Cut.Below, math.Inf(1))
		}
		addLine(signals, name, points(usable.X, usable.Signal), colour)
		low, high = min(low, slices.Min(usable.Signal)), max(high, slices.Max(usable.Signal))
		if c.Voltage != nil {
			addLine(voltages, "", points(c.X, c.Voltage), colour)
			anyVoltage = true
		}
	}
	// Noise may be far larger than the bands, which must stay readable.
	signals.Y.Min, signals.Y.Max = max(signals.Y.Min, low-(high-low)/4), min(signals.Y.Max, high+(high-low)/4)
	placeLegend(signals)
	if !anyVoltage {
		return gridFigure([]*plot.Plot{signals}, 1, 620, 312)
	}
	voltages.Y.Tick.Marker = roundTicks{5}
	voltages.Y.Max += (voltages.Y.Max - voltages.Y.Min) / 3 // room for the legend
	return sharedXFigure(signals, voltages, 240, 130)
}
