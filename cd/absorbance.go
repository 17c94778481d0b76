package cd

import (
	"fmt"
	"strings"

	"pleat/sequence/protein"
)

// Extinction returns a protein's molar absorption coefficient at 280 nm, in
// M⁻¹ cm⁻¹ (Pace et al., 1995). It is good to about 5% if there is a tryptophan.
func Extinction(residues protein.Residues, disulfides int) float64 {
	return float64(5500*strings.Count(string(residues), "W") + 1490*strings.Count(string(residues), "Y") + 125*disulfides)
}

// ParseAbsorbance reads an absorbance over a path, such as 0.85/cm or 0.17/2mm,
// and returns it per centimetre.
func ParseAbsorbance(text string) (float64, error) {
	const want = "an absorbance with its path, such as 0.85/cm (as a NanoDrop reports it) or 0.085/1mm"
	amount, path, _ := strings.Cut(text, "/")
	if strings.HasPrefix(path, "cm") || strings.HasPrefix(path, "mm") {
		path = "1" + path
	}
	absorbance, err1 := parseQuantity(amount, want, map[string]float64{"": 1})
	centimetres, err2 := ParsePathLength(path)
	if err1 != nil || err2 != nil {
		return 0, fmt.Errorf("%q is not %s", text, want)
	}
	return absorbance / centimetres, nil
}
