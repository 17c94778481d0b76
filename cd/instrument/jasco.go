package instrument

import (
	"fmt"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

func isJASCO(head string) bool {
	return strings.Contains(head, "\nxydata") && strings.Contains(head, "\nxunits")
}

var namesJASCOSignal = pattern(`\bcd\b|ellip|mdeg|delta|\bmre\b`)

// readJASCO reads Spectra Manager's export: KEY value lines, XYDATA, and then
// either one column per channel, or (an interval scan) one block per channel
// with a column per temperature.
func readJASCO(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: axisIn(field(t.Rows, "XUNITS")), VoltageLimit: photomultiplierLimit}
	var channels []string
	for _, key := range []string{"YUNITS", "Y2UNITS", "Y3UNITS", "Y4UNITS"} {
		channels = append(channels, field(t.Rows, key))
	}
	signal, voltage := slices.IndexFunc(channels, namesJASCOSignal), slices.IndexFunc(channels, namesVoltage)
	if signal < 0 {
		return m, fmt.Errorf("no channel is CD (YUNITS is %q); export the CD channel", channels[0])
	}
	noteUnit(&m, channels[signal])
	passes, err := findPasses(t, section(t.Rows, "XYDATA", "[", "#####"), m.Axis)
	if err != nil {
		return m, err
	}
	if heading := passes[0].heading(); heading.Cell(0) == "" && len(heading.Cells) > 1 {
		return m, readInterval(&m, passes, signal, voltage)
	}
	if voltage != noColumn {
		voltage++
	}
	m.Samples, err = repeats(passes, signal+1, voltage)
	footer := section(t.Rows, "[")
	noteTemperature(&m, field(footer, "Temperature"))
	m.Monitored, _ = leadingNumber(field(footer, "Monitor wavelength"))
	return m, err
}

// readInterval takes the signal and voltage channels from a block each, whose
// heading gives each column's condition.
func readInterval(m *cd.Measurement, channels []block, signal, voltage int) error {
	if signal >= len(channels) {
		return fmt.Errorf("the CD block, Channel %d, is missing; export the file again", signal+1)
	}
	var voltages *block
	if voltage != noColumn && voltage < len(channels) {
		voltages = &channels[voltage]
	}
	b := channels[signal]
	for column, width := 1, b.width(); column < width; column++ {
		scan, err := b.traceWithVoltages(column, voltages)
		if err != nil {
			return err
		}
		condition, err := b.table.Number(b.heading(), column)
		if err != nil {
			return err
		}
		m.Samples = append(m.Samples, cd.Sample{Name: conditionName(condition), Scans: []cd.Trace{scan}})
		m.Conditions = append(m.Conditions, condition)
	}
	return nil
}
