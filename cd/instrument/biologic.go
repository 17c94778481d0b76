package instrument

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

func isBioLogic(head string) bool {
	return strings.Contains(head, "\n_unitx") && strings.Contains(head, "\n_data")
}

// readBioLogic reads Bio-Kine's .bka, where _UNITYn gives the unit of each
// column after x. A voltage belongs to the signal before it.
func readBioLogic(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: axisIn(field(t.Rows, "_UNITX")), VoltageLimit: photomultiplierLimit}
	passes, err := findPasses(t, section(t.Rows, "_DATA"), m.Axis)
	if err != nil {
		return m, err
	}
	units := make([]string, passes[0].width())
	for _, row := range t.Rows {
		if number, ok := strings.CutPrefix(strings.ToUpper(row.Cell(0)), "_UNITY"); ok {
			if column, err := strconv.Atoi(cmp.Or(number, "1")); err == nil && column > 0 && column < len(units) {
				units[column] = row.Cell(1)
			}
		}
	}
	for column, name := range units {
		if m.Unit = cmp.Or(m.Unit, unitIn(name)); m.Unit == "" || unitIn(name) != m.Unit {
			continue
		}
		voltage := slices.IndexFunc(units[column:], namesVoltage)
		if voltage != noColumn {
			voltage += column
		}
		samples, err := repeats(passes, column, voltage)
		if err != nil {
			return m, err
		}
		m.Samples = append(m.Samples, samples...)
	}
	if len(m.Samples) == 0 {
		return m, errors.New("no _UNITY line names a unit of CD, such as MilliDegree; export the CD channel")
	}
	return m, nil
}
