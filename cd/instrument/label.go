package instrument

import (
	"regexp"
	"strings"
	"sync"

	"pleat/cd"
)

// pattern compiles on first use, so that commands which read no spectrum start fast.
func pattern(expression string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + expression) })
	return func(text string) bool { return text != "" && compiled().MatchString(text) }
}

// What people and instruments call their columns and units.
var (
	namesWavelength  = pattern(`^\W*(?:wave.?length|wl\b|lambda|nanomet|nm\W*$)|^\s*λ`)
	namesTemperature = pattern(`^\W*(?:temp(?:erature)?\b|temp_|t\s*[(\[/]\s*\S{0,3}[ck]\b)`)
	namesTime        = pattern(`^\W*(?:time|seconds)\b`)
	namesVoltage     = pattern(`(?:^|[^a-z0-9])(?:h[tv]\d*|high.tension|volts?|voltage|dynode)(?:$|[^a-z0-9])`)
	namesOtherSignal = pattern(`^\W*(?:abs|absorbance|absorption|od|dc|ld|smoothed|fit|fitted|residual|index)(?:$|[^a-z0-9])|(?:^|[^a-z0-9])(?:s\.?d|sem|std|stdev|stddev|stderr|err|error|deviation|absorbance)(?:$|[^a-z0-9])`)
	namesRepeat      = pattern(`^\W*(?:cd\W*)?(?:scan|repeat|rep|replicate|accumulation|run)[\W_]*\d+\s*(?:[(\[].*)?$`)

	namesMillidegrees = pattern(`m\W?deg|milli.?deg|m°`)
	namesMRE          = pattern(`(?:^|[^a-z])mre(?:$|[^a-z])|mean.residue.(?:molar.)?ellip`)
	namesDeltaEpsilon = pattern(`delta.?eps|[Δ∆]\s?[εɛϵ]`)
)

// unitIn returns the unit that text names, if it names exactly one. Molar
// ellipticity is none of them: it may be per residue or per molecule.
func unitIn(text string) cd.Unit {
	var found []cd.Unit
	for unit, named := range map[cd.Unit]func(string) bool{
		cd.Millidegrees: namesMillidegrees, cd.MRE: namesMRE, cd.DeltaEpsilon: namesDeltaEpsilon,
	} {
		if named(text) {
			found = append(found, unit)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// axisIn returns the axis that a heading names; most scans are over wavelength.
func axisIn(text string) cd.Axis {
	switch {
	case namesTemperature(text):
		return cd.Temperature
	case namesTime(text), strings.EqualFold(text, "sec"):
		return cd.Time
	}
	return cd.Wavelength
}
