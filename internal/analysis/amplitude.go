package analysis

import (
	"fmt"
	"math"

	"pleat/cd"
)

// impossibleScale is how far a spectrum's amplitude may be from what its shape
// calls for. Held-out references stay within a factor of three, and the
// commonest slip is a factor of ten.
const impossibleScale = 4.5

// checkAmplitude refuses an amplitude that no protein has, and names the likely
// slip. scale is the factor that the spectrum's shape calls for.
func checkAmplitude(s Spectrum, scale float64) error {
	if scale < impossibleScale && scale > 1/impossibleScale {
		return nil
	}
	size := fmt.Sprintf("about %s times too weak", roughly(scale))
	if scale < 1 {
		size = fmt.Sprintf("about %s times too strong", roughly(1/scale))
	}
	return fmt.Errorf("the signal is %s for any protein of this shape; %s", size, likelySlip(s, scale))
}

func roughly(factor float64) string {
	if factor >= 1e6 {
		return fmt.Sprintf("%.0e", factor)
	}
	unit := math.Pow(10, math.Floor(math.Log10(factor)))
	return fmt.Sprintf("%.0f", math.Round(factor/unit)*unit)
}

func likelySlip(s Spectrum, scale float64) string {
	near := func(factor float64) bool { return math.Abs(math.Log(scale/factor)) < math.Log(3) }
	millimetres := 10 * s.Cuvette.PathCM
	switch {
	case s.Unit == cd.DeltaEpsilon && near(1.0/cd.MREPerDeltaEpsilon):
		return "it is probably mean residue ellipticity: use --units mre"
	case s.Unit == cd.MRE && scale > 1800:
		return "it is probably delta epsilon: use --units delta-epsilon"
	case s.Unit == cd.MRE && scale > 550:
		return "it is probably ellipticity in thousands ([θ] × 10⁻³), to be multiplied by 1000; or else millidegrees"
	case s.Unit == cd.DeltaEpsilon && scale < 1, s.Unit == cd.MRE && scale > 1:
		return "it is probably in millidegrees (use --units mdeg with --concentration and --path-length), or per molecule and not per residue"
	case s.Unit != cd.Millidegrees:
		return "it must be per residue, with the path length in cm; check how it was converted"
	case near(10), near(0.1):
		return fmt.Sprintf("mm and cm were probably mixed up: is the path length %.3gmm and not %.3gmm? Otherwise check the concentration, %v",
			millimetres/math.Pow(10, math.Round(math.Log10(scale))), millimetres, s.Cuvette.Concentration)
	case near(1e3), near(1e-3):
		return fmt.Sprintf("check the prefixes: mg/ml against ug/ml, mM against uM, mm against um (given: %v and %.3gmm), or whether the file is already mean residue ellipticity", s.Cuvette.Concentration, millimetres)
	}
	return fmt.Sprintf("check the concentration (%v), the path length (%.3gmm) and that this is the sample and not its buffer", s.Cuvette.Concentration, millimetres)
}
