package instrument

import (
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

func isAviv(head string) bool { return strings.Contains(head, "\n$mdcdata") }

var namesAvivSignal = pattern(`^cd_signal`)

// readAviv reads a .dat file: a $SUMMARY, then under $DATA a block for each scan.
func readAviv(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: axisIn(field(t.Rows, "Experiment Type")), VoltageLimit: photomultiplierLimit}
	noteUnit(&m, "")
	_, err := readNamedColumns(&m, t, section(t.Rows, "$MDCDATA", "$ENDDATA", "$CONFIGURATION"), namesAvivSignal)
	m.Monitored, _ = leadingNumber(field(t.Rows, "$MONOWL"))
	return m, err
}

func isAviv60DS(head string) bool {
	return strings.Contains(head, "\n_data_") && strings.Contains(head, "\nx_unit")
}

// readAviv60DS reads the older format: keys and values, then two columns.
func readAviv60DS(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: axisIn(field(t.Rows, "x_unit"))}
	noteUnit(&m, field(t.Rows, "y_unit"))
	passes, err := findPasses(t, section(t.Rows, "_data_", "_data_end_"), m.Axis)
	if err != nil {
		return m, err
	}
	m.Samples, err = repeats(passes, 1, noColumn)
	noteTemperature(&m, field(t.Rows, "_temperature_"))
	return m, err
}
