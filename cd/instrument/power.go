package instrument

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// Molar ellipticity runs to tens of thousands, so it is often headed
// "[θ] × 10⁻³". People mean the same by 10³, so the sign says nothing.
var (
	namesMolarEllipticity = pattern(`\[(?:θ|theta)\]|dmol|molar.ellip`)
	// In a file from Windows, ×, ⁻ and ³ come as U+FFFD or a question mark.
	powerPattern = lazy(`(?i)(?:\s*[x×*·/\x{fffd}]\s*|\s*\b)(?:(?:10\s?(?:\^|\*\*)?[({]?[-−–⁻?]?|1e[-+]?0?)(?:([34])\b|([³⁴\x{fffd}]))}?|1000\b)|\bkdeg`)
)

// powerIn returns the power of ten by which a heading says that molar
// ellipticity was divided, or 0.
func powerIn(heading string) int {
	if !strings.ContainsAny(heading, "1kK") || !namesMRE(heading) && !namesMolarEllipticity(heading) {
		return 0
	}
	switch match := powerPattern().FindStringSubmatch(heading); {
	case match == nil:
		return 0
	case match[1] == "4", match[2] == "⁴":
		return 4
	}
	return 3
}

// withoutPower returns the heading of the column once it is multiplied out.
func withoutPower(heading string) string {
	return strings.NewReplacer(" ()", "", "()", "", "( ", "(").Replace(powerPattern().ReplaceAllString(heading, ""))
}

// multiplyOut applies a heading's power of ten, unless the signal would then be
// stronger than any protein's: that has been multiplied out already.
func multiplyOut(signal []float64, power int) {
	const strongest = 2e5 // deg cm² dmol⁻¹
	if factor := math.Pow10(power); power > 0 && factor*floats.Norm(signal, math.Inf(1)) <= strongest {
		floats.Scale(factor, signal)
	}
}
