package instrument

import (
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

func isPCD(head string) bool {
	return strings.Contains(head, "pcddb data file") || strings.Contains(head, "pcddbid")
}

// readPCD reads the final, processed column of a PCDDB entry. Its depositor has
// already cut it, and its voltage is on a scale that the file does not give.
func readPCD(t *table.Table) (cd.Measurement, error) {
	m := cd.Measurement{Axis: cd.Wavelength, Unit: unitIn(pcdField(t, "Dichroism Units of Processed Data"))}
	start := slices.IndexFunc(t.Rows, func(r table.Row) bool { return opensWith(r, "DATA (") })
	if start < 0 {
		return m, input.Errorf(t.File, 0, "the DATA table is missing, so the file is incomplete; download it again")
	}
	rows := t.Rows[start:]
	if end := slices.IndexFunc(rows, func(r table.Row) bool { return opensWith(r, "CALIBRATION") || opensWith(r, "PCDDB-END") }); end >= 0 {
		rows = rows[:end]
	}
	blocks, err := findBlocks(t, rows, 0)
	if err != nil {
		return m, err
	}
	m.Samples, err = repeats(blocks, 1, 2)
	m.Sequence = pcdField(t, "Sequence")
	return m, err
}

// pcdField returns the value that follows a key, or "" if the entry gives none.
func pcdField(t *table.Table, key string) string {
	for _, row := range t.Rows {
		if value := strings.TrimSpace(row.Text()[min(len(key), len(row.Text())):]); opensWith(row, key) && value != "No data provided" {
			return value
		}
	}
	return ""
}

func opensWith(row table.Row, prefix string) bool {
	text := row.Text()
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
