package instrument

import (
	"fmt"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// readPlain reads a table of an x axis and one or more signals. Headings, where
// there are any, say which columns are voltages, errors or repeats.
func readPlain(t *table.Table) (cd.Measurement, error) {
	mendRHeading(t.Rows)
	t.Rows = upright(t.Rows)
	xColumns := findXColumns(t)
	var m cd.Measurement
	var found []plainTrace
	var header []table.Row
	var unused []string
	xLast := false
	for i, x := range xColumns {
		blocks, err := findBlocks(t, t.Rows, x)
		if err == nil {
			err = checkHeadingIsNoPoint(blocks[0], x)
		}
		if err == nil && i == 0 {
			err = checkSplitDecimals(blocks[0], x)
		}
		if err != nil {
			return m, err
		}
		if i == 0 {
			m.Axis, header = plainAxis(blocks[0], x), blocks[0].header
			xLast = len(xColumns) > 1 && x > 0 && xColumns[len(xColumns)-1] == blocks[0].width()-1
		}
		from, to := governed(xColumns, i, xLast)
		traces, left, err := readPlainBlocks(m.Axis, blocks, x, from, to)
		if err != nil {
			return m, err
		}
		found, unused = append(found, traces...), append(unused, left...)
	}
	if len(found) == 0 && len(unused) > 0 {
		return m, &input.ParseError{File: t.File, Err: fmt.Errorf("%w; %s", errNoSpectrum, describeUnused(unused))}
	} else if len(found) == 0 {
		return m, &input.ParseError{File: t.File, Err: errNoSpectrum}
	}
	if len(unused) > 0 {
		m.Warnings = append(m.Warnings, describeUnused(unused))
	}
	found, err := settleUnit(&m, found, header)
	if err != nil {
		return m, &input.ParseError{File: t.File, Err: err}
	}
	m.Samples, m.VoltageLimit = groupRepeats(found), limitOnScale(found[0].Voltage)
	if m.Axis == cd.Wavelength {
		noteConditions(&m, header)
	}
	return m, nil
}

// governed returns the columns that go with the i-th x: those up to the next x, or
// if each x stands last, those since the one before.
func governed(xColumns []int, i int, xLast bool) (from, to int) {
	from, to = xColumns[i]+1, MaxSize
	switch {
	case xLast:
		from, to = xColumns[max(0, i-1)]+1, xColumns[i]+1
	case i+1 < len(xColumns):
		to = xColumns[i+1]
	}
	if i == 0 {
		from = 0
	}
	return from, to
}

// describeUnused names each heading once, however many blocks or samples have it.
func describeUnused(names []string) string {
	const shown = 12
	seen := map[string]bool{}
	names = slices.DeleteFunc(names, func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
	list := strings.Join(names[:min(shown, len(names))], ", ")
	if len(names) > shown {
		list += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return "left out, as not CD by name or by values: " + list
}

// plainAxis goes by the heading of x, and without one by its values.
func plainAxis(b block, x int) cd.Axis {
	name := labelColumns(b, x, x, x+1)[x].name
	switch axis, lowest := axisIn(name), slices.Min(b.x); {
	case axis == cd.Denaturant && isWavelength(b.x[0]), axis == cd.Temperature && isWavelength(lowest) && lowest < float64(cd.FarUV.High):
		// The corner cell names the conditions across the table.
	case name != "" && axis != cd.Condition:
		return axis
	case mentionsTemperature(name) && (lowest < shortestWavelength || lowest > float64(cd.FarUV.High)):
		return cd.Temperature
	case slices.Max(b.x) < shortestWavelength:
		return cd.Condition
	}
	return cd.Wavelength
}

// readPlainBlocks returns the signals in the columns from up to to, and the names of the rest.
func readPlainBlocks(axis cd.Axis, blocks []block, x, from, to int) (found []plainTrace, unused []string, err error) {
	var apart []block
	for _, b := range blocks {
		apart = append(apart, b.bySample(x)...)
	}
	passes, err := splitPasses(apart, axis)
	if err != nil {
		return nil, nil, err
	}
	var labels map[int]columnLabel
	width := 0 // of the block that labels are from
	for _, b := range passes {
		if err := checkNoCellMissing(b); err != nil {
			return nil, nil, err
		}
		if len(b.header) > 0 || width < b.width() {
			labels, width = labelColumns(b, x, from, to), b.width()
		}
		roles := findRoles(b, labels, x, from, min(to, width))
		traces, err := roles.traces(b, labels)
		if err != nil {
			return nil, nil, err
		}
		found, unused = append(found, traces...), append(unused, roles.unusedNames(labels)...)
	}
	return found, unused, nil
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
	// A heading for x and one signal tells the same, whatever the digits.
	if split || len(b.heading().Cells) == 2 && namesWavelength(b.heading().Cell(0)) && !namesTemperature(b.heading().Cell(1)) {
		return input.Errorf(b.table.File, b.rows[0].Line, "commas seem to be both the decimal mark and the separator; save the file with semicolons, tabs or decimal points")
	}
	return nil
}

// checkNoCellMissing refuses rows of different lengths in a file split at spaces,
// where the numbers after a gap would slip into the wrong columns.
func checkNoCellMissing(b block) error {
	if b.table.Delimiter != ' ' {
		return nil
	}
	width := b.width()
	if longest := b.rows[slices.IndexFunc(b.rows, func(r table.Row) bool { return len(r.Cells) == width })]; !table.IsNumber(longest.Cell(width - 1)) {
		return nil // a remark
	}
	for _, row := range b.rows {
		if n := len(row.Cells); n > 1 && n < width {
			return input.Errorf(b.table.File, row.Line, "this row has %d columns and others have %d, and spaces cannot show which is missing; save the file with tabs or commas", n, width)
		}
	}
	return nil
}

// checkHeadingIsNoPoint refuses a first point with a spoilt x, whose signals would
// otherwise be taken for the columns' names.
func checkHeadingIsNoPoint(b block, x int) error {
	row, above := b.heading(), table.Row{}
	if n := len(b.header); n > 1 {
		above = b.header[n-2]
	}
	headed := namesWavelength(above.Cell(x)) && len(above.Cells) == len(row.Cells) && !namesWavelength(row.Cell(x))
	if !table.IsNumber(row.Cell(x+1)) || !headed && !namesNoNumber(row.Cell(x)) {
		return nil
	}
	_, err := b.table.Number(row, x)
	return err
}

// settleUnit takes the unit from the headings, or from a line above the data such
// as "CD units: mdeg". One spectrum in several units is read in the most processed.
func settleUnit(m *cd.Measurement, found []plainTrace, header []table.Row) ([]plainTrace, error) {
	counts := map[cd.Unit]int{}
	for _, t := range found {
		counts[t.unit]++
	}
	for _, unit := range []cd.Unit{cd.DeltaEpsilon, cd.MRE, cd.Millidegrees} {
		if counts[unit] == 0 {
			continue
		}
		other := func(t plainTrace) bool { return t.unit != "" && t.unit != unit }
		if i := slices.IndexFunc(found, other); i >= 0 {
			if counts[""] > 0 || len(counts) < len(found) {
				return nil, fmt.Errorf("the columns are in both %s and %s; put each unit in a file of its own", unit, found[i].unit)
			}
			m.Warnings = append(m.Warnings, fmt.Sprintf("the columns are in different units, and only the one in %s is read", unit))
		}
		m.Unit = unit
		return slices.DeleteFunc(found, other), nil
	}
	for _, row := range header {
		if key, _, _ := strings.Cut(strings.ToLower(row.Text()), ":"); strings.Contains(key, "unit") && m.Unit == "" {
			m.Unit = unitIn(row.Text())
			for _, t := range found {
				multiplyOut(t.Signal, powerIn(row.Text()))
			}
		}
	}
	return found, nil
}

// groupRepeats makes each trace a sample, unless all are named like "scan 2".
func groupRepeats(found []plainTrace) []cd.Sample {
	repeated := !slices.ContainsFunc(found, func(t plainTrace) bool { return !namesRepeat(t.Name) })
	var samples []cd.Sample
	for _, t := range found {
		if repeated && len(samples) > 0 {
			samples[0] = cd.Sample{Scans: append(samples[0].Scans, t.Trace)}
		} else {
			samples = append(samples, cd.Sample{Name: t.Name, Scans: []cd.Trace{t.Trace}})
		}
	}
	return samples
}

// Without returns m less one of its samples. The rest may then prove to be a series.
func Without(m cd.Measurement, sample int) cd.Measurement {
	m.Samples = slices.Delete(slices.Clone(m.Samples), sample, sample+1)
	if m.Conditions != nil {
		m.Conditions = slices.Delete(slices.Clone(m.Conditions), sample, sample+1)
	} else if m.Axis == cd.Wavelength && len(m.Samples) > 0 {
		noteConditions(&m, nil)
	}
	return m
}

// noteConditions makes m a series if every sample is named by a condition and
// they are not all the same. A line above may say what bare numbers are.
func noteConditions(m *cd.Measurement, header []table.Row) {
	var conditions []float64
	var variable cd.Axis
	numbered := true
	for i, s := range m.Samples {
		value, axis, ok := ConditionIn(s.Name)
		if !ok || i > 0 && axis != variable {
			return
		}
		conditions, variable = append(conditions, value), axis
		numbered = numbered && axis == cd.Condition && value == float64(i+1)
	}
	if numbered || slices.Min(conditions) == slices.Max(conditions) {
		return
	}
	m.Conditions, m.Variable = conditions, variable
	for i, value := range conditions {
		if variable == cd.Condition {
			m.Samples[i].Name = conditionName(value)
		}
	}
	for _, row := range header[max(0, len(header)-2):] {
		for _, cell := range row.Cells[:min(2, len(row.Cells))] {
			if axis := axisIn(cell); m.Variable == cd.Condition && axis != cd.Wavelength {
				m.Variable = axis
			}
		}
	}
}
