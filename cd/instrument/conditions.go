package instrument

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"pleat/cd"
	"pleat/internal/table"
)

func namesCondition(cell string) bool {
	return !table.IsNumber(cell) && (namesTemperature(cell) || namesDenaturant(cell))
}

// findRamp returns a later column whose temperature moves as in a melt, where the
// first holds no wavelength or condition: it may be the time, or the signal.
func findRamp(t *table.Table, first int) (column int, ok bool) {
	rows := t.Rows
	const leastRamp = 10 // degrees
	points := slices.IndexFunc(rows, func(r table.Row) bool { return table.IsNumber(r.Cell(first)) })
	if points < 1 {
		return 0, false
	}
	heading, rows := rows[points-1], rows[points:]
	if own := heading.Cell(first); namesCondition(own) || mentionsTemperature(own) && numbersIn(t, rows, first).couldBeTemperatures() ||
		!slices.ContainsFunc(rows, func(r table.Row) bool { return table.IsNumber(r.Cell(first)) && !looksLikeWavelength(r.Cell(first)) }) {
		return 0, false
	}
	for column := first + 1; column < len(heading.Cells); column++ {
		if mentionsTemperature(heading.Cell(column)) {
			if c := numbersIn(t, rows, column); c.high-c.low >= leastRamp && c.couldBeTemperatures() {
				return column, true
			}
		}
	}
	return 0, false
}

// numbers is a column, with NaN for each cell that is none.
type numbers struct {
	values    []float64
	low, high float64
}

func numbersIn(t *table.Table, rows []table.Row, column int) numbers {
	c := numbers{slices.Repeat([]float64{math.NaN()}, len(rows)), math.Inf(1), math.Inf(-1)}
	for i, row := range rows {
		if !table.IsNumber(row.Cell(column)) {
			continue
		}
		if value, err := t.Number(row, column); err == nil {
			c.values[i], c.low, c.high = value, min(c.low, value), max(c.high, value)
		}
	}
	return c
}

// couldBeTemperatures admits °C and kelvin, and no signal that is mostly negative.
func (c numbers) couldBeTemperatures() bool {
	return c.low > -50 && c.high > math.Abs(c.low) && c.high < 500
}

// overlaps reports ranges that share half of the shorter, and differ less than fivefold.
func (c numbers) overlaps(other numbers) bool {
	shorter, longer := min(c.high-c.low, other.high-other.low), max(c.high-c.low, other.high-other.low)
	return min(c.high, other.high)-max(c.low, other.low) > shorter/2 && 5*shorter > longer
}

// follows reports columns that rise or fall in step, as no transition does with its condition.
func (c numbers) follows(other numbers) bool {
	var own, others []float64
	for i, value := range c.values {
		if !math.IsNaN(value + other.values[i]) {
			own, others = append(own, value), append(others, other.values[i])
		}
	}
	return len(own) >= minPoints && math.Abs(stat.Correlation(own, others, nil)) > 0.999
}

// conditionColumns returns the column of temperature or denaturant of each melt,
// or nil if the first holds wavelengths. Melts set side by side have one each.
// Of two with no signal between them, it takes the one nearer to the sample.
func conditionColumns(t *table.Table, first int) (columns []int) {
	rows := t.Rows
	points := slices.IndexFunc(rows, func(r table.Row) bool { return table.IsNumber(r.Cell(first)) })
	if points < 0 {
		return nil
	}
	var heading table.Row
	for _, row := range rows[max(0, points-3):points] {
		if cell := row.Cell(first); len(row.Cells) > first+1 && (namesCondition(cell) || mentionsTemperature(cell)) && heading.Cells == nil {
			heading = row
		}
	}
	rows, name := rows[points:], heading.Cell(first)
	x := numbersIn(t, rows, first)
	if isWavelength(x.low) && (name == "" || x.low < float64(cd.FarUV.High)) {
		return nil
	}
	width := block{rows: rows}.width()
	columns = []int{first}
	for column, last := first+1, first; column < width; column++ {
		c, own := numbersIn(t, rows, column), heading.Cell(column)
		// R and pandas tell equal headings apart with .1, .2 and so on.
		same := name != "" && (own == name || own == name+"."+strconv.Itoa(len(columns)))
		heated := mentionsTemperature(name) && mentionsTemperature(own) && c.couldBeTemperatures() && 5*(c.high-c.low) > x.high-x.low
		titrated := namesDenaturant(name) && namesDenaturant(own) && c.low >= 0 && c.overlaps(x)
		if !same && !heated && !titrated && (namesTime(own) || !c.overlaps(x) || !c.follows(x)) {
			continue
		}
		// A new melt has a signal after its condition, or like the first, before it.
		chosen, next := &columns[len(columns)-1], heading.Cell(column+1)
		alike := nearness(own) == nearness(name)
		hasSignal := column+1 < width && (alike || !namesVoltage(next) && !namesOtherSignal(next)) || first > 0 && alike
		if column > last+1 && hasSignal {
			columns = append(columns, column)
		} else if nearness(own) > nearness(heading.Cell(*chosen)) {
			*chosen = column
		}
		last = column
	}
	return columns
}

// nearness ranks the headings of temperatures by how well they tell the sample's.
func nearness(heading string) int {
	switch {
	case namesSetPoint(heading):
		return -1
	case namesMeasured(heading):
		return 1
	}
	return 0
}
