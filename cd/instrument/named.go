package instrument

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// readNamedColumns reads scans that stand under a line of one-word names, into
// m, whose Axis is set. It returns the name of the CD column.
func readNamedColumns(m *cd.Measurement, t *table.Table, rows []table.Row, namesSignal func(string) bool) (string, error) {
	passes, err := findPasses(t, rows, m.Axis)
	if err != nil {
		return "", err
	}
	names := strings.Fields(strings.TrimLeft(passes[0].heading().Text(), "; "))
	signal := slices.IndexFunc(names, namesSignal)
	if signal < 1 {
		return "", input.Errorf(t.File, passes[0].rows[0].Line, "the line above the data names no CD column; export the CD signal")
	}
	if m.Samples, err = repeats(passes, signal, slices.IndexFunc(names, namesVoltage)); err != nil {
		return "", err
	}
	if m.Axis == cd.Wavelength {
		separateTemperatures(m, passes, slices.IndexFunc(names, namesThermometer))
	}
	return names[signal], nil
}

var namesThermometer = pattern(`temp`)

// separateTemperatures regroups the scans of m's one sample, a scan for each
// pass, so that only neighbours at one temperature are repeats.
func separateTemperatures(m *cd.Measurement, passes []block, thermometer int) {
	const drift = 1 // °C
	var samples []cd.Sample
	var temperatures []float64
	for i, b := range passes {
		readings, err := b.trace(thermometer, noColumn)
		if err != nil {
			return
		}
		celsius := math.Round(10*stat.Mean(readings.Signal, nil)) / 10
		if last := len(samples) - 1; last < 0 || math.Abs(celsius-temperatures[last]) >= drift {
			samples, temperatures = append(samples, cd.Sample{Name: conditionName(celsius)}), append(temperatures, celsius)
		}
		last := &samples[len(samples)-1]
		last.Scans = append(last.Scans, m.Samples[0].Scans[i])
	}
	if len(samples) > 1 {
		m.Samples = samples
	}
	m.Conditions, m.Variable = temperatures, cd.Temperature
}
