package instrument

import (
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// servoLimit is the point, on a 10 V scale, that photomultiplierLimit is on one of 1000 V.
const servoLimit = 7

func isISA(head string) bool {
	return strings.Contains(head, ";lambda") && strings.Contains(head, "cd/")
}

// readISA reads the ASTRID synchrotron's .d01: comments that open with a
// semicolon, the last of them naming the columns.
func readISA(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: cd.Wavelength, VoltageLimit: servoLimit}
	blocks, err := findBlocks(t, t.Rows, 0)
	if err != nil {
		return m, err
	}
	names := strings.Fields(strings.TrimLeft(blocks[0].heading().Text(), "; "))
	signal := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(strings.ToUpper(name), "CD/") })
	if signal < 1 {
		return m, input.Errorf(t.File, blocks[0].rows[0].Line, "the line above the data names no CD column, such as CD/mdeg")
	}
	m.Unit = unitIn(names[signal])
	m.Samples, err = repeats(blocks, signal, slices.IndexFunc(names, namesVoltage))
	return m, err
}
