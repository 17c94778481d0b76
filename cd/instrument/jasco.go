package instrument

import (
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

func isJASCO(head string) bool {
	return strings.Contains(head, "xydata") && strings.Contains(head, "xunits")
}

// readJASCO reads Spectra Manager's export: KEY value lines, XYDATA, and then
// either one column per channel, or (an interval scan) one block per channel
// with a column per temperature.
func readJASCO(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{VoltageLimit: photomultiplierLimit}
	keys := map[string]string{}
	rows := t.Rows
	for len(rows) > 0 && !strings.EqualFold(rows[0].Cell(0), "XYDATA") {
		key, value, _ := strings.Cut(strings.Join(strings.Fields(rows[0].Text()), " "), " ")
		keys[strings.ToUpper(key)], rows = value, rows[1:]
	}
	m.Axis = axisIn(keys["XUNITS"])
	channels := []string{keys["YUNITS"], keys["Y2UNITS"], keys["Y3UNITS"], keys["Y4UNITS"]}
	signal := slices.IndexFunc(channels, namesJASCOSignal)
	if signal < 0 {
		return m, input.Errorf(t.File, 0, "no channel is CD (YUNITS is %q); export the CD channel", channels[0])
	}
	m.Unit = unitIn(channels[signal])
	voltage := slices.IndexFunc(channels, namesVoltage)

	if footer := slices.IndexFunc(rows, func(r table.Row) bool { return strings.HasPrefix(r.Cell(0), "[") }); footer >= 0 {
		rows = rows[:footer]
	}
	blocks, err := findBlocks(t, rows, 0)
	if err != nil {
		return m, err
	}
	if !slices.ContainsFunc(blocks[0].header, func(r table.Row) bool { return strings.HasPrefix(strings.ToLower(r.Cell(0)), "channel") }) {
		if voltage != noColumn {
			voltage++
		}
		m.Samples, err = repeats(blocks, signal+1, voltage)
		return m, err
	}
	if signal >= len(blocks) {
		return m, input.Errorf(t.File, 0, "the CD block, Channel %d, is missing; export the file again", signal+1)
	}
	var voltages *block
	if voltage != noColumn && voltage < len(blocks) {
		voltages = &blocks[voltage]
	}
	m.Samples, m.Conditions, err = series(blocks[signal], voltages)
	return m, err
}

var namesJASCOSignal = pattern(`\bcd\b|ellip|mdeg|delta|\bmre\b`)

// series reads a block whose heading gives each column's condition. The
// voltages, if any, are in a block of the same shape.
func series(signals block, voltages *block) (samples []cd.Sample, conditions []float64, err error) {
	heading := signals.heading()
	for column := 1; column < signals.width(); column++ {
		scan, err := signals.trace(column, noColumn)
		if err != nil {
			return nil, nil, err
		}
		if voltages != nil {
			if volts, err := voltages.trace(column, noColumn); err == nil && slices.Equal(volts.X, scan.X) {
				scan.Voltage = volts.Signal
			}
		}
		condition, err := signals.table.Number(heading, column)
		if err != nil {
			return nil, nil, err
		}
		samples = append(samples, cd.Sample{Name: strings.Replace(heading.Cell(column), ",", ".", 1), Scans: []cd.Trace{scan}})
		conditions = append(conditions, condition)
	}
	if len(samples) == 0 {
		return nil, nil, input.Errorf(signals.table.File, signals.rows[0].Line, "the block has no signal; export the file again")
	}
	return samples, conditions, nil
}
