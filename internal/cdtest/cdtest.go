// Package cdtest makes up CD references for tests, from Gaussian bands at the
// textbook positions of helix, sheet and unfolded protein.
package cdtest

import (
	"fmt"
	"math"
	"math/rand/v2"

	"pleat/cd"
	"pleat/sequence/protein"
)

// Composition returns six fractions with the given helix and sheet.
func Composition(helix, sheet float64) protein.Composition {
	turn := (1 - helix - sheet) / 4
	return protein.Composition{0.6 * helix, 0.4 * helix, 0.65 * sheet, 0.35 * sheet, turn, 3 * turn}
}

// Spectrum returns the noiseless spectrum of a protein over cd.FarUV.
func Spectrum(helix, sheet float64) cd.Spectrum {
	s := cd.Spectrum{High: cd.FarUV.High, Values: make([]float64, cd.FarUV.Len())}
	for i := range s.Values {
		band := func(centre, width, height float64) float64 {
			return height * math.Exp(-math.Pow((float64(s.High-i)-centre)/width, 2))
		}
		s.Values[i] = helix*(band(192, 8, 21)+band(208, 6.5, -8.5)+band(222, 10.5, -10.5)) +
			sheet*(band(196, 7, 8)+band(217, 10, -4)) +
			(1-helix-sheet)*(band(198, 9, -4.8)+band(224, 12, -0.4))
	}
	return s
}

// References returns folded proteins whose spectra stray from their labels as
// real ones do, by about 0.04.
func References(count int, seed uint64) []cd.Reference {
	random := rand.New(rand.NewPCG(seed, 0))
	references := make([]cd.Reference, count)
	for i := range references {
		helix := 0.75 * random.Float64()
		sheet := (0.75 - helix) * (0.45 + 0.25*random.Float64())
		s := Spectrum(helix+0.04*random.NormFloat64(), sheet+0.04*random.NormFloat64())
		for k := range s.Values {
			s.Values[k] += 0.05 * random.NormFloat64()
		}
		references[i] = cd.Reference{Name: fmt.Sprint("folded", i), Spectrum: s, Composition: Composition(helix, sheet)}
	}
	return references
}

// Unfolded returns proteins with no sheet and next to no helix.
func Unfolded(count int) []cd.Reference {
	references := make([]cd.Reference, count)
	for i := range references {
		helix := 0.1 * float64(i) / float64(count)
		references[i] = cd.Reference{Name: fmt.Sprint("unfolded", i), Spectrum: Spectrum(helix, 0), Composition: Composition(helix, 0)}
	}
	return references
}
