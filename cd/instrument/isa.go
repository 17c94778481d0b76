package instrument

import (
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

func isISA(head string) bool {
	return strings.Contains(head, ";lambda") && strings.Contains(head, "cd/")
}

var namesISASignal = pattern(`^cd/`)

// readISA reads the ASTRID synchrotron's .d01: comments that open with a
// semicolon, the last of them naming the columns.
func readISA(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: cd.Wavelength, VoltageLimit: servoLimit}
	name, err := readNamedColumns(&m, t, t.Rows, namesISASignal)
	m.Unit = unitIn(name)
	return m, err
}
