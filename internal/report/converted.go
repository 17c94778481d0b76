package report

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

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
		t := cd.Trace{X: columns[0].X, Signal: columns[0].Signal}.Ascending().Reversed()
		return writeNumbers(w, "\t", traceRows(t.X, []cd.Trace{t}, forPeople))
	}
	header, traces := convertedTraces(columns, withVoltage)
	x := analysis.SharedX(columns)
	switch format {
	case CSV:
		for i, name := range header {
			header[i] = Cell(name)
		}
		return cmp.Or(csv.NewWriter(w).WriteAll([][]string{header}), writeNumbers(w, ",", traceRows(x, traces, exact)))
	case TSV:
		return cmp.Or(Table{Header: header}.WriteTSV(w), writeNumbers(w, "\t", traceRows(x, traces, exact)))
	}
	t := Table{Header: header}
	for row := range traceRows(x, traces, forPeople) {
		t.Add(slices.Clone(row)...)
	}
	return WriteSections(w, t.String())
}

// convertedTraces heads its columns so that they are read back as they were.
func convertedTraces(columns []analysis.Converted, withVoltage bool) (header []string, traces []cd.Trace) {
	header = []string{string(columns[0].Axis)}
	for _, c := range columns {
		name := c.Name
		if c.Unit != "" {
			name += " (" + string(c.Unit) + ")"
		}
		header, traces = append(header, name), append(traces, cd.Trace{X: c.X, Signal: c.Signal})
		if withVoltage && c.Voltage != nil {
			header, traces = append(header, c.Name+" HT (V)"), append(traces, cd.Trace{X: c.X, Signal: c.Voltage})
		}
	}
	return header, traces
}

// traceRows yields each x with the traces' values there, in one reused row. x
// holds every point of every trace, rising or falling.
func traceRows(x []float64, traces []cd.Trace, digits int) iter.Seq[[]string] {
	rises := func(x []float64) bool { return x[0] < x[len(x)-1] }
	return func(yield func([]string) bool) {
		row, written := make([]string, 1+len(traces)), make([]int, len(traces))
		for _, at := range x {
			row[0] = decimal(at, digits)
			for k, t := range traces {
				i := written[k]
				if rises(t.X) != rises(x) {
					i = len(t.X) - 1 - i
				}
				if row[1+k] = ""; written[k] < len(t.X) && t.X[i] == at {
					row[1+k] = decimal(t.Signal[i], digits)
					written[k]++
				}
			}
			if !yield(row) {
				return
			}
		}
	}
}

// writeNumbers streams rows that need no quoting.
func writeNumbers(w io.Writer, separator string, rows iter.Seq[[]string]) error {
	out := bufio.NewWriter(w)
	for row := range rows {
		out.WriteString(strings.Join(row, separator))
		out.WriteByte('\n')
	}
	return out.Flush()
}

// decimal rounds to significant digits and writes no exponent, which not every
// analysis server reads.
func decimal(value float64, digits int) string {
	text := Significant(value+0, digits) // adding zero drops the sign of −0
	if !strings.Contains(text, "e") {
		return text
	}
	rounded, _ := strconv.ParseFloat(text, 64) // it reads what it writes
	return strconv.FormatFloat(rounded, 'f', -1, 64)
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
		colour, name := traceStyle(i, len(columns), c.Name+c.NameUnit)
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
