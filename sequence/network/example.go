package network

import (
	"math"
	"math/rand/v2"

	"pleat/internal/kernel"
	"pleat/sequence/protein"
)

// Each visit to a chain draws its shares of noise evenly from zero up to these.
const (
	mostSubstituted   = 0.35 // residues redrawn from the substitution table; from a profile, up to all are
	mostHidden        = 0.1  // residues shown as X
	mostHiddenColumns = 0.25 // columns of a profile shown as X
)

// shallowShare is how often a profile is replaced by that of 1 to 54 sequences drawn from it.
const shallowShare = 0.35

// example is a training chain, which shows the network a different imagined
// homologue each time: structure outlasts sequence, so the labels still hold.
type example struct {
	protein.Chain
	substitutions *substitutions
	readProfile   bool
}

func (e *example) Len() int { return len(e.Residues) }

func (e *example) Features(features kernel.Matrix, rng *rand.Rand) {
	if e.readProfile && e.Profile != nil {
		e.profileFeatures(features, rng)
		return
	}
	redrawn := rng.Float64() * mostSubstituted
	if e.Profile != nil {
		redrawn = rng.Float64()
	}
	hidden := rng.Float64() * mostHidden
	for i := range features.Rows {
		residue := e.mutate(i, redrawn, rng)
		if rng.Float64() < hidden {
			residue = protein.Unknown
		}
		// Being told the noise, the network can trust a real sequence more than these.
		features.Row(i)[protein.Unknown] = float32(redrawn / 2)
		features.Row(i)[residue] = 1
	}
}

// mutate returns residue i, or with some chance one that a homologue might have there.
func (e *example) mutate(i int, chance float64, rng *rand.Rand) int {
	residue := protein.Index(e.Residues[i])
	switch {
	case rng.Float64() >= chance:
		return residue
	case e.Profile != nil:
		return draw(&e.Profile[i], residue, rng)
	}
	return draw(e.substitutions.at(&e.Chain, i), residue, rng)
}

// profileFeatures varies the profile as different searches would: it may be
// sharper or flatter, or come from only a few homologues.
func (e *example) profileFeatures(features kernel.Matrix, rng *rand.Rand) {
	depth := 0
	if rng.Float64() < shallowShare {
		depth = int(math.Exp(4 * rng.Float64()))
	}
	power := math.Exp(0.25 * rng.NormFloat64())
	divergence, redrawn := 0.4+0.6*rng.Float64(), rng.Float64()/2
	hidden := rng.Float64() * mostHiddenColumns
	for i := range features.Rows {
		if rng.Float64() < hidden {
			features.Row(i)[protein.Unknown] = 1
			continue
		}
		var counts column
		residue := protein.Index(e.Residues[i])
		if depth == 0 {
			residue = e.mutate(i, redrawn, rng)
			for a, f := range e.Profile[i] {
				if f > 0 {
					counts[a] = float32(math.Pow(float64(f), power))
				}
			}
		} else if residue != protein.Unknown {
			counts[residue]++
		}
		for range depth {
			if a := e.mutate(i, divergence, rng); a != protein.Unknown {
				counts[a] += 0.5 + rng.Float32()
			}
		}
		normalise(&counts)
		encodeColumn(features.Row(i), residue, &counts)
	}
}

// Loss reports the loss of the states alone, though the gradient is also that
// of predicting the profile from the sequence.
func (e *example) Loss(outputs, gradient kernel.Matrix) (loss float64) {
	for i := range outputs.Rows {
		out, d := outputs.Row(i), gradient.Row(i)
		if state := protein.Eight.Index(e.States[i]); state >= 0 {
			b := newBelief(out, 1)
			loss += stateLoss(d, &b, state, e.ThreeState)
		}
		if e.Profile != nil && !e.readProfile {
			profileGradient(d[states:], out[states:], &e.Profile[i])
		}
	}
	return loss
}

// draw picks a residue by its frequency, or returns fallback from an empty column.
func draw(frequencies *column, fallback int, rng *rand.Rand) int {
	left := rng.Float32()
	for a, f := range frequencies {
		if left -= f; left < 0 {
			return a
		}
	}
	return fallback
}

func normalise(counts *column) {
	var sum float32
	for _, c := range counts {
		sum += c
	}
	if sum > 0 {
		for a := range counts {
			counts[a] /= sum
		}
	}
}

// substitutions is the mean profile of each residue in each of the three
// states, and where the state is masked. It stands in for the profile of a chain that has none.
type substitutions [aminoAcids + 1][len(protein.Three) + 1]column

func countSubstitutions(chains []protein.Chain) *substitutions {
	s := new(substitutions)
	for n := range chains {
		for i, frequencies := range chains[n].Profile {
			sum := s.at(&chains[n], i)
			for a, f := range frequencies {
				sum[a] += f
			}
		}
	}
	for residue := range s {
		for state := range s[residue] {
			normalise(&s[residue][state])
		}
	}
	return s
}

func (s *substitutions) at(chain *protein.Chain, i int) *column {
	group := len(protein.Three)
	if state := protein.Eight.Index(chain.States[i]); state >= 0 {
		group = reduced[state]
	}
	return &s[protein.Index(chain.Residues[i])][group]
}
