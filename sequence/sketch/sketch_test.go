package sketch

import (
	"math/rand/v2"
	"testing"

	"pleat/sequence/protein"
)

func TestRecognisesCopiesAndNotStrangers(t *testing.T) {
	const tag, count = "MGSSHHHHHHSSGLVPRGSH", 400
	random := rand.New(rand.NewPCG(1, 0))
	// mutated redraws each residue after the tag with the given chance.
	mutated := func(residues protein.Residues, chance float64) protein.Residues {
		letters := []byte(residues)
		for i := len(tag); i < len(letters); i++ {
			if random.Float64() < chance {
				letters[i] = protein.AminoAcids[random.IntN(20)]
			}
		}
		return protein.Residues(letters)
	}
	chains := make([]protein.Chain, count)
	for i := range chains {
		chains[i].Residues = mutated(protein.Residues(tag+string(make([]byte, 200))), 1)
	}
	data, _ := New(chains).MarshalBinary()
	s, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	for chance, limits := range map[float64][2]int{0: {count, count}, 0.1: {count * 9 / 10, count}, 1: {0, count / 100}} {
		recognised := 0
		for _, chain := range chains {
			if s.Recognises(mutated(chain.Residues, chance)) {
				recognised++
			}
		}
		if recognised < limits[0] || recognised > limits[1] {
			t.Errorf("with %v of residues redrawn, %d were recognised; want %v", chance, recognised, limits)
		}
	}
}
