package cd

import (
	"math"
	"strings"
	"testing"

	"pleat/sequence/protein"
)

// 10 mdeg from 10 µM of 100 bonds in 1 mm is a mean residue ellipticity of 10,000.
func TestConversionsAgree(t *testing.T) {
	for _, c := range []struct {
		unit    Unit
		value   float64
		cuvette Cuvette
	}{
		{MRE, 10000, Cuvette{}},
		{Millidegrees, 10, Cuvette{Concentration: Concentration{Molar: 1e-5}, Bonds: 100, PathCM: 0.1}},
		{Millidegrees, 10, Cuvette{Concentration: Concentration{MgPerML: 0.11}, PathCM: 0.1}},
		{Millidegrees, 10, Cuvette{Concentration: Concentration{MgPerML: 1.2}, ResidueWeight: 120, PathCM: 0.01}},
	} {
		if factor, err := c.cuvette.ToDeltaEpsilon(c.unit); err != nil || math.Abs(factor*c.value-3.0321) > 1e-4 {
			t.Errorf("%+v gives %v, %v", c, factor*c.value, err)
		}
	}
}

func TestQuantitiesNeedTheirUnits(t *testing.T) {
	mass := func(text string) (float64, error) { c, err := ParseConcentration(text); return c.MgPerML, err }
	molar := func(text string) (float64, error) { c, err := ParseConcentration(text); return c.Molar, err }
	for _, c := range []struct {
		parse func(string) (float64, error)
		good  map[string]float64
		bad   string
	}{
		{mass, map[string]float64{"0.2mg/ml": 0.2, "0,2 mg/mL": 0.2, "200 µg/ml": 0.2}, "0.2|-1mg/ml|0mg/ml|1,200ug/ml|1mm|1e400mg/ml|"},
		{molar, map[string]float64{"15uM": 15e-6, "1.5e-2 mM": 15e-6}, "15|15u"},
		{ParsePathLength, map[string]float64{"1mm": 0.1, "0.1 cm": 0.1, "15μm": 0.0015}, "1|1in|mm"},
		{ParseAbsorbance, map[string]float64{"0.85/cm": 0.85, "0.085/mm": 0.85, "0.17/2mm": 0.85}, "0.85|/cm|0.85/2"},
		{ParseResidueWeight, map[string]float64{"113": 113, "113 Da": 113}, "14300|0"},
		{ParseRelativeError, map[string]float64{"10%": 0.1, "0": 0}, "10|80%"},
	} {
		for text, want := range c.good {
			if got, err := c.parse(text); err != nil || math.Abs(got-want) > 1e-12 {
				t.Errorf("%q gives %v, %v", text, got, err)
			}
		}
		for text := range strings.SplitSeq(c.bad, "|") {
			if got, err := c.parse(text); err == nil {
				t.Errorf("%q gives %v", text, got)
			}
		}
	}
}

// Hen lysozyme has six tryptophans, three tyrosines and four disulfides, and 37,970 is its accepted value.
func TestExtinction(t *testing.T) {
	if got := Extinction(protein.Residues(strings.Repeat("WAWYG", 3)), 4); got != 37970 {
		t.Errorf("got %v", got)
	}
}
