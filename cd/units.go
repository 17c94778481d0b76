package cd

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Unit is what a CD signal is measured in. The zero value is unknown.
type Unit string

// The units that can be read and converted.
const (
	Millidegrees Unit = "mdeg"
	MRE          Unit = "mre"           // mean residue ellipticity, deg cm² dmol⁻¹
	DeltaEpsilon Unit = "delta-epsilon" // per residue, M⁻¹ cm⁻¹
)

// MREPerDeltaEpsilon is the mean residue ellipticity of Δε = 1.
const MREPerDeltaEpsilon = 3298

// TypicalResidueWeight stands in when there is no sequence. It is in g/mol.
const TypicalResidueWeight = 110

// ParseUnit returns the unit of that name.
func ParseUnit(name string) (Unit, error) {
	switch unit := Unit(strings.ReplaceAll(strings.ToLower(name), "_", "-")); unit {
	case Millidegrees, MRE, DeltaEpsilon:
		return unit, nil
	}
	return "", fmt.Errorf("unknown unit %q; use mdeg, mre or delta-epsilon", name)
}

// Concentration is by mass or by amount. At most one field is set.
type Concentration struct {
	MgPerML float64 `json:"mg_per_ml,omitzero"`
	Molar   float64 `json:"molar,omitzero"` // of whole chains, or of the whole complex
}

func (c Concentration) String() string {
	if c.Molar > 0 {
		return fmt.Sprintf("%.4g µM", c.Molar*1e6)
	}
	return fmt.Sprintf("%.4g mg/ml", c.MgPerML)
}

// Cuvette holds what converts millidegrees to a value per residue. A zero
// field is unknown.
type Cuvette struct {
	Concentration Concentration `json:"concentration,omitzero"`
	PathCM        float64       `json:"path_length_cm,omitzero"`
	ResidueWeight float64       `json:"residue_weight,omitzero"` // molar mass per peptide bond, g/mol
	Bonds         int           `json:"peptide_bonds,omitzero"`
	// A280, per cm, and Extinction, per M and cm, are where Concentration came from, if it was not given.
	A280       float64 `json:"a280_per_cm,omitzero"`
	Extinction float64 `json:"extinction_280,omitzero"`
}

// ErrNoConcentration reports millidegrees that cannot be put on a scale.
var ErrNoConcentration = errors.New("the spectrum is in millidegrees; give --concentration (such as 0.2mg/ml) and --path-length (such as 1mm)")

// ToDeltaEpsilon returns the factor that turns a signal in unit into Δε per residue.
func (c Cuvette) ToDeltaEpsilon(unit Unit) (float64, error) {
	switch {
	case unit == DeltaEpsilon:
		return 1, nil
	case unit == MRE:
		return 1.0 / MREPerDeltaEpsilon, nil
	case c.Concentration == Concentration{}:
		return 0, ErrNoConcentration
	case c.PathCM == 0:
		return 0, errors.New("the spectrum is in millidegrees, so it also needs --path-length (such as 1mm)")
	case c.Concentration.Molar > 0 && c.Bonds == 0:
		return 0, errors.New("a molar concentration needs the protein's length; give --sequence, or the concentration in mg/ml")
	}
	bondsMolar := c.Concentration.Molar * float64(c.Bonds)
	if bondsMolar == 0 {
		weight := c.ResidueWeight
		if weight == 0 {
			weight = TypicalResidueWeight
		}
		bondsMolar = c.Concentration.MgPerML / weight
	}
	return 1 / (10 * MREPerDeltaEpsilon * bondsMolar * c.PathCM), nil
}

// ParseConcentration reads a quantity such as 0.2mg/ml or 15uM.
func ParseConcentration(text string) (Concentration, error) {
	const want = "a positive concentration with its unit, such as 0.2mg/ml or 15uM"
	if value, err := parseQuantity(text, want, map[string]float64{"mg/ml": 1, "g/l": 1, "ug/ul": 1, "ug/ml": 1e-3, "mg/l": 1e-3}); err == nil {
		return Concentration{MgPerML: value}, nil
	}
	if strings.HasSuffix(text, "mm") { // a path length in the wrong flag
		return Concentration{}, fmt.Errorf("%q is not %s; millimolar is mM", text, want)
	}
	value, err := parseQuantity(text, want, map[string]float64{
		"m": 1, "mm": 1e-3, "um": 1e-6, "nm": 1e-9, "mol/l": 1, "mmol/l": 1e-3, "umol/l": 1e-6, "nmol/l": 1e-9,
	})
	return Concentration{Molar: value}, err
}

// ParsePathLength reads a quantity such as 1mm, and returns centimetres.
func ParsePathLength(text string) (float64, error) {
	return parseQuantity(text, "a positive length with its unit, such as 1mm, 0.1cm or 100um", map[string]float64{"cm": 1, "mm": 0.1, "um": 1e-4})
}

// ParseResidueWeight reads a mean residue weight, which is always in g/mol.
func ParseResidueWeight(text string) (float64, error) {
	const want = "a mean residue weight from 57 to 400 g/mol: the molar mass divided by the peptide bonds, usually near 110"
	value, err := parseQuantity(text, want, map[string]float64{"": 1, "da": 1, "g/mol": 1})
	if err == nil && (value < 57 || value > 400) {
		err = fmt.Errorf("%q is not %s", text, want)
	}
	return value, err
}

// ParseRelativeError reads a percentage such as 10%, and returns a fraction.
func ParseRelativeError(text string) (float64, error) {
	const want = "a percentage from 0% to 50% with its sign, such as 10%"
	if value, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64); err == nil && value == 0 {
		return 0, nil
	}
	value, err := parseQuantity(text, want, map[string]float64{"%": 0.01})
	if err == nil && value > 0.5 {
		err = fmt.Errorf("%q is not %s", text, want)
	}
	return value, err
}

func parseQuantity(text, want string, units map[string]float64) (float64, error) {
	plain := strings.NewReplacer("µ", "u", "μ", "u", " ", "").Replace(strings.ToLower(text))
	if regexp.MustCompile(`^[1-9]\d{0,2},\d{3}(\D|$)`).MatchString(plain) {
		return 0, fmt.Errorf("the comma in %q could be a decimal mark or set off thousands; write it with a point or without", text)
	}
	digits := regexp.MustCompile(`^\d*[.,]?\d*(e[-+]?\d+)?`).FindString(plain)
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	scale, known := units[plain[len(digits):]]
	if err != nil || !known || !(value*scale > 1e-15 && value*scale < 1e15) {
		return 0, fmt.Errorf("%q is not %s", text, want)
	}
	return value * scale, nil
}
