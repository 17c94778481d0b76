package report

import (
	"fmt"
	"math"
	"strings"

	"pleat/internal/analysis"
	"pleat/vsm/class"
)

// ClassFrame returns what surrounds the records of AppendClasses.
func ClassFrame(format Format) Frame {
	switch format {
	case JSON:
		return jsonArray
	case TSV:
		names := class.Names[:]
		return Frame{Head: "id\tclass\tmethod\tprobability\tp_" + strings.Join(names, "\tp_") + "\td_" + strings.Join(names, "\td_") + "\tcaveat\n"}
	}
	return Frame{Head: classRow("id", "class", "method", "", class.Names[:], "")}
}

// classRow has fixed widths, since records are formatted one by one.
func classRow(id, name, method, unit string, values []string, caveat string) string {
	row := fmt.Sprintf("%-22s  %-10s  %-9s  %-11s  %9s  %9s  %10s  %10s  %s", Printable(id), name, method, unit, values[0], values[1], values[2], values[3], caveat)
	return strings.TrimRight(row, " ") + "\n"
}

// AppendClasses appends each method's class for one sequence.
func AppendClasses(dst []byte, format Format, calls []analysis.ClassCall) []byte {
	for _, c := range calls {
		switch format {
		case JSON:
			dst = appendJSON(append(dst, jsonArray.Separator...), struct {
				ID            string            `json:"id"`
				Class         class.Class       `json:"class"`
				Method        string            `json:"method"`
				Probabilities map[string]Number `json:"probabilities,omitempty"`
				Distances     map[string]Number `json:"distances,omitempty"`
				Caveat        string            `json:"caveat,omitempty"`
			}{c.ID, c.Class, c.Method, byClass(c.Probabilities), byClass(c.Distances), c.Caveat})
		case TSV:
			probabilities := classCells(c.Probabilities, 4)
			dst = fmt.Appendf(dst, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", Cell(c.ID), c.Class, c.Method, probabilities[c.Class],
				strings.Join(probabilities, "\t"), strings.Join(classCells(c.Distances, 6), "\t"), c.Caveat)
		default:
			unit, values := classValues(c)
			decimals := 2
			if c.Distances != nil && math.Abs(values[c.Class]) < 0.1 {
				decimals = 5
			}
			dst = append(dst, classRow(c.ID, c.Class.String(), c.Method, unit, classCells(values, decimals), c.Caveat)...)
		}
	}
	return dst
}

func classValues(c analysis.ClassCall) (unit string, values []float64) {
	if c.Probabilities != nil {
		return "probability", c.Probabilities
	}
	return "distance", c.Distances
}

func classCells(values []float64, decimals int) []string {
	cells := []string{missing, missing, missing, missing}
	for c, value := range values {
		if !math.IsInf(value, 0) {
			cells[c] = Fixed(value, decimals)
		}
	}
	return cells
}

func byClass(values []float64) map[string]Number {
	named := map[string]Number{}
	for c, value := range values {
		named[class.Names[c]] = Number(value)
	}
	return named
}
