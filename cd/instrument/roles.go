package instrument

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pleat/internal/table"
)

// columnRoles sorts the columns of a block by what they hold.
type columnRoles struct {
	signals  []int
	voltages []int  // of the first so many signals
	group    string // in a long table, the text that names these rows
	unused   []int  // columns with something in them that is not read
}

// findRoles looks at the columns from up to to. Where a heading or a place speaks
// against a column, its values have the last word. A voltage belongs to the
// signals before it that have none, or after it if a voltage comes first.
func findRoles(b block, labels map[int]columnLabel, x, from, to int) (r columnRoles) {
	var varying, plain, constant []int
	doubtful := map[int]bool{}
	for column := from; column < to; column++ {
		name, first := labels[column].name, b.rows[0].Cell(column)
		numbers := slices.ContainsFunc(b.rows, func(r table.Row) bool { return table.IsNumber(r.Cell(column)) })
		same := !slices.ContainsFunc(b.rows, func(r table.Row) bool { return r.Cell(column) != first })
		switch {
		case column == x, same && first == "" && name == "", column < x && name == "" && countsRows(b, column):
		case same && (namesVoltage(name) || first == ""):
			r.unused = append(r.unused, column)
		case same && (!numbers || to-from > 2):
			r.group, constant = joinNames(r.group, first), append(constant, column)
		case !numbers && (column != x+1 || to > x+2), // remarks; a lone column of them gets an error
			to-from > 2 && repeatsX(b, column):
			r.unused = append(r.unused, column)
		default:
			// What stands before x is the time or the like, unless x is the last column.
			before := column < x && x+1 < to && labels[column].unit == "" && !strings.HasPrefix(strings.ToUpper(name), "CD")
			doubtful[column] = before || namesVoltage(name) || namesOtherSignal(name) || namesTime(name) ||
				namesTemperature(name) || hasTemperature(name) && within(b, column, 0, 400)
			if varying = append(varying, column); !doubtful[column] {
				plain = append(plain, column)
			}
		}
	}
	var neighbours [][]float64
	if len(plain) < len(varying) {
		const enough = 16 // so that a wide table costs no more than its size
		for _, column := range plain[:min(len(plain), enough)] {
			if !looksLikeVolts(b, column) {
				neighbours = append(neighbours, numbersIn(b.table, b.rows, column).values)
			}
		}
	}
	isVoltage := func(column int) bool { return namesVoltage(labels[column].name) && looksLikeVolts(b, column) }
	voltageLeads := len(varying) > 1 && isVoltage(varying[0]) && !namesVoltage(labels[varying[len(varying)-1]].name)
	if voltageLeads {
		slices.Reverse(varying)
	}
	for _, column := range varying {
		name, lacking := labels[column].name, len(r.signals)-len(r.voltages)
		switch {
		case doubtful[column] && looksLikeCD(numbersIn(b.table, b.rows, column).values, neighbours):
			r.signals = append(r.signals, column)
		case lacking > 0 && (namesVoltage(name) && within(b, column, 0, 1e9) || name == "" && looksLikeVolts(b, column)):
			r.voltages = append(r.voltages, slices.Repeat([]int{column}, lacking)...)
		case doubtful[column],
			// JASCO's columns pasted without their header: CD, voltage, absorbance.
			name == "" && to == x+4 && column == x+3 && len(r.voltages) == 1 && within(b, column, -0.5, 8):
			r.unused = append(r.unused, column)
		default:
			r.signals = append(r.signals, column)
		}
	}
	if voltageLeads {
		slices.Reverse(r.signals)
		slices.Reverse(r.voltages)
	}
	// A constant names a lone signal, but a number that runs through the table may be a sample that failed.
	for _, column := range constant {
		name := labels[column].name
		if len(r.signals) != 1 || table.IsNumber(b.rows[0].Cell(column)) && len(b.rows)*2 > len(b.table.Rows) && !namesCondition(name) && !namesWavelength(name) {
			r.unused = append(r.unused, column)
		}
	}
	slices.Sort(r.unused)
	return r
}

// looksLikeCD reports values that lie close to a neighbour's, or that are smooth,
// dip well below zero and are not far weaker than every neighbour. Voltages,
// absorbances and errors keep above zero, and residuals are rough or small.
func looksLikeCD(values []float64, neighbours [][]float64) bool {
	weakest := math.Inf(1)
	for _, other := range neighbours {
		var apart, size float64
		for i, v := range values {
			if d := v - other[i]; !math.IsNaN(d) {
				apart, size = apart+d*d, size+other[i]*other[i]
			}
		}
		if apart < size/4 {
			return true
		}
		if other = withoutNaN(other); len(other) > 0 {
			weakest = min(weakest, floats.Max(other)-floats.Min(other))
		}
	}
	if values = withoutNaN(values); len(values) < minPoints {
		return false
	}
	var sizes, bends []float64
	for i := 1; i+1 < len(values); i++ {
		sizes, bends = append(sizes, math.Abs(values[i])), append(bends, math.Abs(values[i-1]-2*values[i]+values[i+1]))
	}
	// Upper quartiles, which neither a noisy end nor a long flat one decides.
	slices.Sort(sizes)
	slices.Sort(bends)
	smooth := sizes[3*len(sizes)/4] > bends[3*len(bends)/4]
	low, high := floats.Min(values), floats.Max(values)
	return smooth && low < -high/5 && high-low > -low/10 && (math.IsInf(weakest, 1) || high-low > weakest/10)
}

// looksLikeVolts reports a column that stays at hundreds, as no CD spectrum does:
// in any unit it passes through zero.
func looksLikeVolts(b block, column int) bool { return within(b, column, 100, 1300) }

func withoutNaN(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

// repeatsX reports a second reading of x, such as a thermometer's beside the temperature that was set.
func repeatsX(b block, column int) bool {
	slack := math.Abs(b.x[len(b.x)-1]-b.x[0]) / 8
	for i, row := range b.rows {
		if value, err := b.table.Number(row, column); err != nil || math.Abs(value-b.x[i]) > slack {
			return false
		}
	}
	return true
}

// countsRows reports the row numbers that R and pandas write.
func countsRows(b block, column int) bool {
	return !slices.ContainsFunc(b.rows, func(row table.Row) bool {
		_, err := strconv.ParseUint(row.Cell(column), 10, 32)
		return err != nil
	})
}

// within reports whether the numbers of a column all lie from low to high.
func within(b block, column int, low, high float64) bool {
	return !slices.ContainsFunc(b.rows, func(row table.Row) bool {
		if !table.IsNumber(row.Cell(column)) {
			return false
		}
		value, _ := b.table.Number(row, column)
		return value < low || value > high
	})
}

// unusedNames returns how a message calls each column that is not read.
func (r columnRoles) unusedNames(labels map[int]columnLabel) (names []string) {
	for _, column := range r.unused {
		if name := labels[column].name; name != "" {
			names = append(names, fmt.Sprintf("%.40q", name))
		} else {
			names = append(names, fmt.Sprint("column ", column+1))
		}
	}
	return names
}

// traces reads the signals.
func (r columnRoles) traces(b block, labels map[int]columnLabel) ([]plainTrace, error) {
	traces := make([]plainTrace, len(r.signals))
	for i, column := range r.signals {
		voltage := noColumn
		if i < len(r.voltages) {
			voltage = r.voltages[i]
		}
		trace, err := b.trace(column, voltage)
		if err != nil {
			return nil, err
		}
		label := labels[column]
		multiplyOut(trace.Signal, label.power)
		if trace.Name = joinNames(label.name, b.ramp); len(r.signals) == 1 {
			trace.Name = cmp.Or(r.group, b.ramp, label.name)
		}
		traces[i] = plainTrace{trace, label.unit}
	}
	return traces, nil
}
