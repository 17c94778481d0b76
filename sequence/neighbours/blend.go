package neighbours

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pleat/sequence"
	"pleat/sequence/homology"
	"pleat/sequence/protein"
)

// These maximise the likelihood of held-out training chains, with GOR IV as
// the base. Refitting them for the network gained nothing.
const (
	// The log odds of trusting an aligned residue.
	trustAtZero, trustPerIdentity, trustPerLocalIdentity = -2, 3.4, 3.8
	// favouritism is the power of trust by which homologues are weighed against each other.
	favouritism = 2.4
	// discount is the share of its weight that the base loses to a fully trusted homologue.
	discount = 0.5
	// The nats that full support adds: to one of three states; to one of eight;
	// and to each of the eight that reduce to the same one of three.
	gainOfThree, gainOfEight, gainOfKin = 4.2, 3.4, 1.7
)

// testimony is what homologues say about one residue, in one alphabet.
type testimony struct {
	votes [len(protein.Eight)]float64
	total float64
	trust float64 // in the best witness, from 0 to 1
}

func (t *testimony) add(state int, trust float64) {
	weight := math.Pow(trust, favouritism)
	t.votes[state], t.total, t.trust = t.votes[state]+weight, t.total+weight, max(t.trust, trust)
}

// support is from 0 to 1.
func (t *testimony) support(state int) float64 {
	if t.total == 0 {
		return 0
	}
	return t.trust * t.votes[state] / t.total
}

type evidence struct{ three, eight testimony }

// gather trusts an aligned residue by the identity of the whole alignment and
// of the residues around it, where a gap counts as a difference.
func (m *Model) gather(query protein.Residues, hits []homology.Hit) []evidence {
	const reach = 5
	found := make([]evidence, len(query))
	for _, hit := range hits {
		target := m.chains[hit.Target].Residues
		for _, block := range hit.Blocks {
			q, t := query[block.Query:], target[block.Target:]
			for k := range block.Length {
				identical := 0.0
				for near := max(0, k-reach); near < min(block.Length, k+reach+1); near++ {
					if q[near] == t[near] {
						identical++
					}
				}
				trust := 1 / (1 + math.Exp(-(trustAtZero + trustPerIdentity*hit.Identity + trustPerLocalIdentity*identical/(2*reach+1))))
				if state, ok := m.three.at(hit.Target, block.Target+k); ok {
					found[block.Query+k].three.add(state, trust)
				}
				if state, ok := m.eight.at(hit.Target, block.Target+k); ok {
					found[block.Query+k].eight.add(state, trust)
				}
			}
		}
	}
	return found
}

// blend adds the homologues' support to the base's log probabilities, which
// count for less the more the homologues are trusted.
func (m *Model) blend(base sequence.Prediction, found []evidence) sequence.Prediction {
	const floor = 0.002 // lets a homologue overrule a method that answers only 0 or 1
	alphabet := base.Alphabet
	reduced := protein.States(alphabet).Reduce(m.reduction)
	states, probabilities := []byte(base.States), make([]float32, 0, len(base.Probabilities))
	weights := make([]float64, len(alphabet))
	for i := range found {
		e := &found[i]
		if e.three.total == 0 {
			probabilities = append(probabilities, base.Row(i)...)
			continue
		}
		for state, p := range base.Row(i) {
			support := e.three.support(protein.Three.Index(reduced[state]))
			gain, trust := gainOfThree*support, e.three.trust
			if alphabet == protein.Eight {
				// A homologue labelled in three states moves weight only between those.
				detailed := e.eight.trust / e.three.trust
				gain = (1-detailed)*gain + detailed*gainOfKin*support + gainOfEight*e.eight.support(state)
				trust = e.eight.trust
			}
			weights[state] = math.Exp(gain + (1-discount*trust)*math.Log(float64(p)+floor))
		}
		probabilities, states[i] = appendNormalised(probabilities, weights), alphabet[floats.MaxIdx(weights)]
	}
	return sequence.Prediction{Alphabet: alphabet, States: protein.States(states), Probabilities: probabilities, RuleBased: base.RuleBased}
}
