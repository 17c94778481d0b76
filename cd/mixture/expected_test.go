package mixture

import (
	"math"
	"math/rand/v2"
	"testing"

	"pleat/cd"
	"pleat/sequence/protein"
)

// Where spectra are a linear function of the fractions, Expect must recover it.
func TestExpectRecoversALinearLaw(t *testing.T) {
	span := cd.Range{Low: 200, High: 240}
	law := func(helix, sheet float64) (cd.Spectrum, protein.Composition) {
		s := cd.Spectrum{High: span.High, Values: make([]float64, span.Len())}
		for i := range s.Values {
			s.Values[i] = -10*helix*math.Sin(float64(i)/12) + 4*sheet*math.Cos(float64(i)/8)
		}
		return s, protein.NewComposition([]float64{helix, sheet, 0.1, 0.9 - helix - sheet})
	}
	random := rand.New(rand.NewPCG(1, 1))
	references := make([]cd.Reference, 100)
	for i := range references {
		references[i].Spectrum, references[i].Composition = law(0.5*random.Float64(), 0.1+0.3*random.Float64())
	}
	m := &Model{settings: settings{span, len(protein.Summary), 0.02}, components: fitComponents(references, span)}
	for _, helix := range []float64{0.1, 0.4} {
		want, c := law(helix, 0.2)
		c[protein.RegularHelix], c[protein.DistortedHelix] = helix/2, helix/2 // a split that this model never saw
		got, err := m.Expect(c)
		if err != nil || want.Residual(got.Mean).RMS() > 0.1 || !(got.Low.At(222) < want.At(222) && want.At(222) < got.High.At(222)) {
			t.Errorf("helix %v: got %v, %v; want %v", helix, got, err, want)
		}
	}
}
