package report

import (
	"math"
	"strings"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// fractionsHeader opens every TSV of fractions. Scripts depend on it.
var fractionsHeader = []string{"sample", "method", "class", "fraction", "low", "high"}

func addFractions(t *Table, sample, method string, fractions protein.Fractions, more ...string) {
	for _, f := range fractions {
		t.Add(append([]string{sample, method, f.Class.String(), Fixed(f.Value, 4), Fixed(f.Low, 4), Fixed(f.High, 4)}, more...)...)
	}
}

const barWidth = 36

// bar draws a fraction for a terminal: solid to the interval's low end, shaded
// to the estimate, and light to the high end.
func bar(f protein.Fraction) string {
	cells := func(x float64) int { return int(math.Round(x * barWidth)) }
	low, value, high := cells(f.Low), cells(f.Value), cells(f.High)
	return strings.Repeat("█", low) + strings.Repeat("▓", value-low) + strings.Repeat("░", high-value)
}

func interval(f protein.Fraction) string { return Fixed(f.Low, 2) + "-" + Fixed(f.High, 2) }

// fractionBars sets the sources side by side, class by class.
func fractionBars(sources []analysis.SourceEstimate, classes []protein.Class) Table {
	axis := "0" + strings.Repeat(" ", barWidth/2-2) + "0.5" + strings.Repeat(" ", barWidth/2-3) + "1"
	t := Table{Header: []string{"class", "method", "fraction", "95% interval", axis}}
	for i, class := range classes {
		label := class.String()
		for _, s := range sources {
			if i < len(s.Fractions) {
				f := s.Fractions[i]
				t.Add(label, s.Source, Fixed(f.Value, 2), interval(f), bar(f))
				label = ""
			}
		}
	}
	return t
}
