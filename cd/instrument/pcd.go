package instrument

import (
	"errors"
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

func isPCD(head string) bool {
	return strings.Contains(head, "\npcddb data file") || strings.Contains(head, "\npcddbid") && strings.Contains(head, "\ndata (")
}

// readPCD reads the final, processed column of a PCDDB entry. Its depositor has
// already cut it, and its voltage is on a scale that the file does not give.
func readPCD(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: cd.Wavelength, Unit: unitIn(field(t.Rows, "Dichroism Units of Processed Data"))}
	rows := section(t.Rows, "DATA (", "CALIBRATION", "PCDDB-END")
	if rows == nil {
		return m, errors.New("the DATA table is missing, so the file is incomplete; download it again")
	}
	passes, err := findPasses(t, rows, m.Axis)
	if err != nil {
		return m, err
	}
	m.Samples, err = repeats(passes, 1, 2)
	m.Sequence = strings.TrimPrefix(field(t.Rows, "Sequence"), "No data provided")
	noteTemperature(&m, field(t.Rows, "Experimental Temperature (C)"))
	return m, err
}
