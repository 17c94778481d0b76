package instrument

import (
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

func isGen(head string) bool {
	return strings.Contains(head, "\ngeneric") && strings.Contains(head, "\nhigh wavelength")
}

// readGen reads CDtool's generic format: keys and values, then wavelength, CD,
// voltage, smoothed CD and more. The PCDDB's exports state no unit.
func readGen(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: cd.Wavelength, Unit: unitIn(field(t.Rows, "Units"))}
	passes, err := findPasses(t, t.Rows, m.Axis)
	if err != nil {
		return m, err
	}
	if m.Samples, err = repeats(passes, 1, 2); err == nil && m.Unit == cd.Millidegrees {
		m.VoltageLimit = limitOnScale(m.Samples[0].Scans[0].Voltage)
	}
	noteTemperature(&m, field(t.Rows, "Temperature"))
	return m, err
}
