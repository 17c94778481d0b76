package instrument

import (
	"slices"
	"strconv"
	"strings"

	"pleat/cd"
	"pleat/internal/table"
)

// opensWith reports whether a row's text starts with prefix, in either case.
func opensWith(row table.Row, prefix string) bool {
	text := row.Cell(0)
	if len(text) < len(prefix) && !table.IsNumber(text) {
		text = row.Text()
	}
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// field returns the rest of the first row that opens with key, or "".
func field(rows []table.Row, key string) string {
	for _, row := range rows {
		if opensWith(row, key) {
			return strings.Trim(row.Text()[len(key):], " \t:")
		}
	}
	return ""
}

// section returns the rows from the first that opens with start, up to any that
// opens with one of ends. It is nil if there is no start.
func section(rows []table.Row, start string, ends ...string) []table.Row {
	from := slices.IndexFunc(rows, func(r table.Row) bool { return opensWith(r, start) })
	if from < 0 {
		return nil
	}
	for i, row := range rows[from:] {
		if slices.ContainsFunc(ends, func(end string) bool { return opensWith(row, end) }) {
			return rows[from : from+i]
		}
	}
	return rows[from:]
}

// leadingNumber reads the 25.0 of "25,0 C".
func leadingNumber(text string) (float64, bool) {
	digits := text[:len(text)-len(strings.TrimLeft(text, "+-0123456789.,"))]
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return value, err == nil
}

// noteTemperature records a header's temperature, if it is that of one spectrum.
func noteTemperature(m *cd.Measurement, text string) {
	if celsius, ok := leadingNumber(text); ok && m.Axis == cd.Wavelength && len(m.Samples) == 1 {
		m.Conditions, m.Variable = []float64{celsius}, cd.Temperature
	}
}

// noteUnit records the unit that an instrument's file names. If it names none,
// the signal is as the instrument measured it.
func noteUnit(m *cd.Measurement, text string) {
	if m.Unit = unitIn(text); text == "" || strings.EqualFold(text, "CD") {
		m.Unit, m.UnitAssumed = cd.Millidegrees, true
	}
}
