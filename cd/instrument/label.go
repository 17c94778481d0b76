package instrument

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"pleat/cd"
)

// lazy compiles on first use, so that commands which read no spectrum start fast.
func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// pattern returns a test for an expression, in either case.
func pattern(expression string) func(string) bool {
	compiled := lazy("(?i)" + expression)
	return func(text string) bool { return text != "" && compiled().MatchString(text) }
}

// What people and instruments call their columns and units.
var (
	namesWavelength  = pattern(`^\W*(?:wave.?length|wl\b|lambda|nanomet|nm\W*$)|^\s*λ|\bwavelength nm$`)
	namesTemperature = pattern(`^\W*(?:temp(?:erature)?\b|temp(?:erature)?_|t\s*[(\[/]\s*\S{0,3}[ck]\b|t$|(?:deg(?:rees?)?\W*|[°º\x{fffd}]\s*)c(?:elsius)?\b|celsius|kelvin)`)
	hasTemperature   = pattern(`(?:^|[^a-z])temp(?:erature)?(?:$|[^a-z])|(?:set|sample|probe)(?:temp|[ _.]t$)|^probe$|^t(?:\d|[ _.]\S)|[(\[]\s*(?:[°º\x{fffd}]|deg\W*)?[ck][)\]]`)
	namesMeasured    = pattern(`sample|probe|actual|measured|real|cell|cuvette`)
	namesSetPoint    = pattern(`(?:^|[^a-z])set|target|nominal|block|holder|jacket|peltier|bath`)
	namesBlank       = pattern(`^\W*(?:buffer|blank|baseline|background|solvent)(?:$|[^a-z])|^\W*(?:pbs|tbs|water|h2o)\W*$|^\S+[ _](?:buffer|blank)$`)
	namesDenaturant  = pattern(`urea|g[du]n?[.·]?h?m?cl|guanidin|denaturant|titra|^\W*conc`)
	namesTime        = pattern(`^\W*(?:time\b|seconds\b|sec$|s$|kinetic)`)
	namesVoltage     = pattern(`(?:^|[^a-z0-9])(?:h[tv]\d*|high.tension|volts?|voltage|dynode)(?:$|[^a-z0-9])`)
	namesOtherSignal = pattern(`^\W*(?:abs|absorbance|absorption|od|dc|ld|smoothed|fit|fitted|residual|index)(?:$|[^a-z0-9])|(?:^|[^a-z0-9])(?:s\.?d|sem|std|stdev|stddev|stderr|err|error|deviation|absorbance)(?:$|[^a-z0-9])`)
	namesRepeat      = pattern(`^\W*(?:cd\W*)?(?:scan|repeat|rep|replicate|accumulation|run)[\W_]*\d+\s*(?:[(\[].*)?$`)

	namesMillidegrees = pattern(`m\W?deg|milli.?deg|m°`)
	namesMRE          = pattern(`(?:^|[^a-z])mre(?:$|[^a-z])|θ[\W_]*mrw|dmol.{0,5}res|mean.residue.(?:molar.)?ellip`)
	namesDeltaEpsilon = pattern(`delta.?eps|[Δ∆]\s?[εɛϵ]`)
)

// mentionsTemperature also admits "Sample temp" and "T2", which a sample could be
// called as well, so the column's values must bear it out.
func mentionsTemperature(text string) bool { return namesTemperature(text) || hasTemperature(text) }

// NamesBlank reports whether a column's name is one that people give a buffer's scan.
func NamesBlank(name string) bool { return namesBlank(name) }

// unitIn returns the unit that text names, if it names exactly one. Molar
// ellipticity is none of them: it may be per residue or per molecule.
func unitIn(text string) cd.Unit {
	switch mdeg, mre, epsilon := namesMillidegrees(text), namesMRE(text), namesDeltaEpsilon(text); {
	case mdeg && !mre && !epsilon:
		return cd.Millidegrees
	case mre && !mdeg && !epsilon:
		return cd.MRE
	case epsilon && !mdeg && !mre:
		return cd.DeltaEpsilon
	}
	return ""
}

// axisIn returns the axis that an instrument's own heading names. One that
// gives no heading scans the wavelength.
func axisIn(text string) cd.Axis {
	switch {
	case text == "", namesWavelength(text):
		return cd.Wavelength
	case namesTemperature(text):
		return cd.Temperature
	case namesTime(text):
		return cd.Time
	case namesDenaturant(text):
		return cd.Denaturant
	}
	return cd.Condition
}

// The wavelengths, in nm, that a spectropolarimeter can scan.
const shortestWavelength, longestWavelength = 150, 900

func isWavelength(x float64) bool { return x >= shortestWavelength && x <= longestWavelength }

func looksLikeWavelength(cell string) bool {
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return err == nil && isWavelength(value)
}

// No letter may precede the number, or the mutant S25C would be at 25 °C.
var conditionPattern = lazy(`^(-?\d+(?:[.,]\d+)?)$|(?:^|[^A-Za-z0-9.,]|^T)(\d+(?:[.,]\d+)?)[ _]?(?:[°ºo\x{fffd}]|deg)?\s?([CKM])(?:$|[^A-Za-z0-9])`)

// ConditionIn reads the temperature or concentration in the name of a column or
// a file: 25, "25.5 °C", lysozyme_25C, "2 M urea". The axis is cd.Condition for
// a bare number.
func ConditionIn(name string) (value float64, axis cd.Axis, ok bool) {
	match := conditionPattern().FindStringSubmatch(name)
	if match == nil {
		return 0, "", false
	}
	value, ok = leadingNumber(match[1] + match[2])
	switch match[3] {
	case "":
		return value, cd.Condition, ok
	case "M":
		return value, cd.Denaturant, ok
	}
	return value, cd.Temperature, ok
}

func conditionName(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// limitOnScale returns the voltage limit for a file that does not say what its
// detector is, or 0 if the readings fit no known scale.
func limitOnScale(volts []float64) float64 {
	switch {
	case len(volts) == 0:
	case slices.Max(volts) <= 10 && slices.Min(volts) > 1:
		return servoLimit
	case slices.Min(volts) < photomultiplierLimit:
		return photomultiplierLimit
	}
	return 0
}
