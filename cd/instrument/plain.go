package instrument

import (
	"slices"
	"strconv"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// readPlain reads a table of a wavelength and one or more signals. Headings,
// where there are any, say which columns are voltages, errors or repeats.
func readPlain(t *table.Table) (cd.Measurement, error) {
	t.Rows = upright(t.Rows)
	xColumns := findXColumns(t.Rows)
	var m cd.Measurement
	var found []plainTrace
	for i, x := range xColumns {
		blocks, err := findBlocks(t, t.Rows, x)
		if err != nil {
			return m, err
		}
		if err := checkSplitDecimals(blocks[0], x); err != nil {
			return m, err
		}
		var labels []columnLabel
		for _, b := range blocks {
			if labels == nil || len(b.header) > 0 || len(labels) < b.width() {
				labels = labelColumns(b, x)
			}
			// A lone x governs every column; one of several, those up to the next.
			from, to := x+1, len(labels)
			if i+1 < len(xColumns) {
				to = min(to, xColumns[i+1])
			} else if len(xColumns) == 1 {
				from = 0
			}
			traces, err := plainTraces(b, labels, x, from, to)
			if err != nil {
				return m, err
			}
			found = append(found, traces...)
		}
		if i == 0 {
			m.Axis, m.Unit = axisIn(labels[x].name), statedUnit(blocks[0].header)
		}
	}
	if len(found) == 0 {
		return m, input.Errorf(t.File, 0, "no column holds a CD signal; want rows of a wavelength and a signal")
	}
	return m, assemble(&m, found, t.File)
}

// upright turns a table that has its wavelengths in a row.
func upright(rows []table.Row) []table.Row {
	const fewest = 15
	isWavelengths := func(row table.Row) bool {
		if len(row.Cells) <= fewest || len(rows) >= len(row.Cells)*4 && !namesWavelength(row.Cell(0)) {
			return false
		}
		var values []float64
		for _, cell := range row.Cells[1:] {
			value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
			if err != nil || value < 150 || value > 900 {
				return false
			}
			values = append(values, value)
		}
		return slices.Min(values) < float64(cd.FarUV.High) // or they are temperatures in kelvin
	}
	start := slices.IndexFunc(rows[:min(len(rows), 20)], isWavelengths)
	if start < 0 || start+1 == len(rows) || looksLikeWavelength(rows[start+1].Cell(0)) && looksLikeWavelength(rows[len(rows)-1].Cell(0)) {
		return rows
	}
	turned := slices.Clone(rows[:start])
	for column := range rows[start].Cells {
		row := table.Row{Line: rows[start].Line}
		for _, source := range rows[start:] {
			row.Cells = append(row.Cells, source.Cell(column))
		}
		turned = append(turned, row)
	}
	return turned
}

func looksLikeWavelength(cell string) bool {
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return err == nil && value >= 150 && value <= 900
}

// findXColumns returns the columns headed as wavelengths. Without any it takes
// the first column of numbers, or the second if the first counts the rows.
func findXColumns(rows []table.Row) []int {
	for i, row := range rows {
		var columns []int
		for column, cell := range row.Cells {
			below := func(r table.Row) bool { return looksLikeWavelength(r.Cell(column)) }
			if !table.IsNumber(cell) && namesWavelength(cell) && countRows(rows[i+1:min(len(rows), i+5)], below) >= 2 {
				columns = append(columns, column)
			}
		}
		// A heading split at spaces does not line up with its numbers.
		if len(columns) > 0 && len(row.Cells) <= len(rows[min(len(rows)-1, i+3)].Cells)+1 {
			return columns
		}
	}
	most := func(test func(table.Row) bool) bool { return 3*countRows(rows, test) > len(rows) }
	for column := range 8 {
		if most(func(r table.Row) bool { return table.IsNumber(r.Cell(column)) }) {
			counts := most(func(r table.Row) bool {
				n, err := strconv.Atoi(r.Cell(column))
				return err == nil && n >= 0 && n <= len(rows) && looksLikeWavelength(r.Cell(column+1)) && r.Cell(column+2) != ""
			})
			if counts && slices.ContainsFunc(rows, func(r table.Row) bool { return r.Cell(column) == "1" }) {
				column++
			}
			return []int{column}
		}
	}
	return []int{0}
}

func countRows(rows []table.Row, test func(table.Row) bool) int {
	count := 0
	for _, row := range rows {
		if test(row) {
			count++
		}
	}
	return count
}

// checkSplitDecimals refuses 222,-3,48: decimal commas in a file split at commas.
func checkSplitDecimals(b block, x int) error {
	if b.table.Delimiter != ',' || b.width() < x+3 {
		return nil
	}
	split := false
	for _, row := range b.rows {
		if strings.Contains(row.Text(), ".") || len(row.Cells) > x+2 && strings.HasPrefix(row.Cells[len(row.Cells)-1], "-") {
			return nil
		}
		for _, cell := range row.Cells[x+1:] {
			split = split || cell == "-0" || len(cell) > 1 && cell[0] == '0' && table.IsNumber(cell) && !strings.Contains(cell, ",")
		}
	}
	if !split {
		return nil
	}
	return input.Errorf(b.table.File, b.rows[0].Line, "commas seem to be both the decimal mark and the separator; save the file with semicolons, tabs or decimal points")
}

// statedUnit returns the unit from a line above the data such as "CD units: mdeg".
func statedUnit(header []table.Row) cd.Unit {
	for _, row := range header {
		if key, _, _ := strings.Cut(strings.ToLower(row.Text()), ":"); strings.Contains(key, "unit") && unitIn(row.Text()) != "" {
			return unitIn(row.Text())
		}
	}
	return ""
}

// assemble groups traces into samples, and settles their unit.
func assemble(m *cd.Measurement, found []plainTrace, file string) error {
	// A table of one spectrum in several units is read in the most processed one.
	for _, unit := range []cd.Unit{cd.DeltaEpsilon, cd.MRE, cd.Millidegrees} {
		if slices.ContainsFunc(found, func(t plainTrace) bool { return t.unit == unit }) {
			other := func(t plainTrace) bool { return t.unit != "" && t.unit != unit }
			if i := slices.IndexFunc(found, other); i >= 0 && (len(found) > 3 || found[0].unit == "") {
				return input.Errorf(file, 0, "the columns are in both %s and %s; put each unit in a file of its own", unit, found[i].unit)
			}
			m.Unit, found = unit, slices.DeleteFunc(found, other)
			break
		}
	}
	if !slices.ContainsFunc(found, func(t plainTrace) bool { return !namesRepeat(t.Name) }) {
		m.Samples = []cd.Sample{{}}
		for _, t := range found {
			m.Samples[0].Scans = append(m.Samples[0].Scans, t.Trace)
		}
	} else {
		for i, t := range found {
			if condition, ok := conditionIn(t.Name); ok {
				m.Conditions = append(m.Conditions, condition)
			}
			if t.Name == "" && len(found) > 1 {
				t.Name = strconv.Itoa(i + 1)
			}
			m.Samples = append(m.Samples, cd.Sample{Name: t.Name, Scans: []cd.Trace{t.Trace}})
		}
	}
	// Columns headed 1, 2, 3 are numbered, not measured at those temperatures.
	if n := len(m.Conditions); n < 2 || n != len(found) || m.Conditions[0] == 1 && m.Conditions[n-1] == float64(n) {
		m.Conditions = nil
	}
	if volts := found[0].Voltage; volts != nil {
		switch lowest := slices.Min(volts); {
		case slices.Max(volts) <= 10 && lowest > 1:
			m.VoltageLimit = servoLimit
		case lowest < photomultiplierLimit:
			m.VoltageLimit = photomultiplierLimit
		}
	}
	return nil
}

// conditionIn reads a heading such as 25, 25.5 °C or 2M.
func conditionIn(name string) (float64, bool) {
	digits := strings.TrimRight(name, " °ºCKMmdeg")
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return value, err == nil && table.IsNumber(digits)
}
