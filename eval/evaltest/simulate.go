package evaltest

import (
	"fmt"
	"math/rand/v2"

	"pleat/sequence/protein"
)

// Simulate returns unrelated chains of about 100 residues in eight states.
// Each state favours the residues that it does in real proteins, but more strongly.
func Simulate(seed uint64, n int) []protein.Chain {
	kinds := []struct {
		state           byte
		favoured        string
		shortest, extra int
	}{
		{'H', "AELMQK", 8, 8}, {'E', "VIYFTW", 5, 4}, {'H', "AELMQR", 8, 8}, {'E', "VIYFTC", 5, 4}, {'G', "AEDS", 3, 2},
		{'C', "PSDG", 4, 4}, {'C', "PSDH", 4, 4}, {'T', "GNDP", 3, 2},
	}
	const regular = 5
	rng := rand.New(rand.NewPCG(seed, 0))
	chains := make([]protein.Chain, n)
	for i := range chains {
		var residues, states []byte
		for segment := 0; len(residues) < 100; segment++ {
			kind := kinds[rng.IntN(regular)]
			if segment%2 == 0 {
				kind = kinds[regular+rng.IntN(len(kinds)-regular)]
			}
			for range kind.shortest + rng.IntN(kind.extra) {
				from := protein.AminoAcids
				if rng.IntN(2) == 0 {
					from = kind.favoured
				}
				residues, states = append(residues, from[rng.IntN(len(from))]), append(states, kind.state)
			}
		}
		chains[i].ID, chains[i].Residues, chains[i].States = fmt.Sprintf("simulated%d.%d", seed, i), protein.Residues(residues), protein.States(states)
	}
	return chains
}

// Mutate returns residues with about the given share of them drawn afresh.
func Mutate(seed uint64, residues protein.Residues, share float64) protein.Residues {
	rng := rand.New(rand.NewPCG(seed, 1))
	mutant := []byte(residues)
	for i := range mutant {
		if rng.Float64() < share {
			mutant[i] = protein.AminoAcids[rng.IntN(len(protein.AminoAcids))]
		}
	}
	return protein.Residues(mutant)
}
