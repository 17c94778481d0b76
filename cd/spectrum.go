// Package cd prepares circular dichroism spectra and defines what every method
// that estimates structure fractions from them takes and returns. The methods
// and the readers of instrument files are its subpackages.
//
// Wavelengths are in nanometres. A Spectrum is Δε per residue (M⁻¹ cm⁻¹) on a
// 1 nm grid; Prepare makes one from a Measurement.
package cd

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// Range is a span of whole wavelengths, both ends included.
type Range struct {
	Low  int `json:"low"`
	High int `json:"high"`
}

var (
	// FarUV holds every wavelength that a method uses.
	FarUV = Range{175, 240}
	// Required is the least that a spectrum must cover. Above 205 nm, sheet
	// and unfolded protein cannot be told apart.
	Required = Range{205, 220}
)

// ParseRange reads a range such as 195-240, in either order.
func ParseRange(text string) (Range, error) {
	match := regexp.MustCompile(`^\s*(\d{3})\s*(?:nm)?\s*(?:-|–|:|\.\.)\s*(\d{3})\s*(?:nm)?\s*$`).FindStringSubmatch(text)
	if match == nil {
		return Range{}, fmt.Errorf("%q is not a range of whole nanometres, such as 195-240", text)
	}
	a, _ := strconv.Atoi(match[1]) // three digits always parse
	b, _ := strconv.Atoi(match[2])
	return Range{min(a, b), max(a, b)}, nil
}

func (r Range) String() string { return fmt.Sprintf("%d-%d nm", r.Low, r.High) }

// Len returns the number of whole wavelengths in r.
func (r Range) Len() int { return max(0, r.High-r.Low+1) }

// Intersect returns the wavelengths that r and other share.
func (r Range) Intersect(other Range) Range {
	return Range{max(r.Low, other.Low), min(r.High, other.High)}
}

// Covers reports whether r includes all of other.
func (r Range) Covers(other Range) bool { return r.Low <= other.Low && other.High <= r.High }

// Spectrum is Δε per residue at every whole wavelength from High downward.
type Spectrum struct {
	High   int       `json:"first_nm"`
	Values []float64 `json:"delta_epsilon"`
}

// Range returns the wavelengths that s covers.
func (s Spectrum) Range() Range { return Range{s.High - len(s.Values) + 1, s.High} }

// At returns the value at a wavelength that s covers.
func (s Spectrum) At(nm int) float64 { return s.Values[s.High-nm] }

// Cut returns the part of s within r. It shares the values of s.
func (s Spectrum) Cut(r Range) Spectrum {
	if r = r.Intersect(s.Range()); r.Len() == 0 {
		return Spectrum{High: r.High}
	}
	return Spectrum{r.High, s.Values[s.High-r.High : s.High-r.Low+1]}
}

// Scale returns s times factor.
func (s Spectrum) Scale(factor float64) Spectrum {
	scaled := Spectrum{s.High, make([]float64, len(s.Values))}
	for i, v := range s.Values {
		scaled.Values[i] = factor * v
	}
	return scaled
}

// RMS returns the root mean square of the values.
func (s Spectrum) RMS() float64 {
	sum := 0.0
	for _, v := range s.Values {
		sum += v * v
	}
	return math.Sqrt(sum / float64(len(s.Values)))
}

// Within returns the part of s that a model of the given range can use. It is
// an error if that falls short of Required, is not finite or is all zero.
func (s Spectrum) Within(model Range) (Spectrum, error) {
	cut := s.Cut(model)
	if !cut.Range().Covers(Required) {
		return Spectrum{}, fmt.Errorf("the spectrum covers %v, and an estimate needs at least %v", s.Range(), Required)
	}
	if rms := cut.RMS(); rms == 0 || math.IsNaN(rms) || math.IsInf(rms, 0) {
		return Spectrum{}, fmt.Errorf("the spectrum is zero or not finite over %v; check that the baseline is not the sample itself", cut.Range())
	}
	return cut, nil
}

// NRMSD returns √(Σ(s−fit)²/Σs²) over the range of fit. It says how closely a
// method redraws a spectrum, not how right its fractions are.
func (s Spectrum) NRMSD(fit Spectrum) float64 {
	residual := s.Residual(fit)
	return residual.RMS() / s.Cut(residual.Range()).RMS()
}

// Residual returns s minus fit, where both are defined.
func (s Spectrum) Residual(fit Spectrum) Spectrum {
	residual := s.Cut(fit.Range()).Scale(1)
	for i := range residual.Values {
		residual.Values[i] -= fit.At(residual.High - i)
	}
	return residual
}
