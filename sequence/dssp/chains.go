package dssp

import (
	"bytes"
	"strings"

	"pleat/sequence/protein"
	"pleat/sequence/structure"
)

// Chain is a full sequence, named as structure.ChainName does, with eight
// states. An unresolved residue is masked.
type Chain struct {
	protein.Chain
	AuthorID string
	// Nine is States with polyproline II told from coil.
	Nine string
	// Confidence is each residue's pLDDT. It is nil unless the structure is predicted.
	Confidence []float64
	// First and End bound its part of the Assignment's Residues.
	First, End int
}

// Resolved returns the number of residues that have a state.
func (c Chain) Resolved() int { return c.End - c.First }

// Chains lays the states along each chain that has any.
func (a *Assignment) Chains() []Chain {
	var chains []Chain
	end := 0
	for _, source := range a.Structure.Chains {
		c := Chain{AuthorID: source.ID, First: end}
		c.ID, c.Residues = structure.ChainName(a.Structure.File, source.ID), source.Sequence
		if a.Structure.Predicted {
			c.Confidence = make([]float64, len(c.Residues))
		}
		states := bytes.Repeat([]byte{protein.Masked}, len(c.Residues))
		for ; end < len(a.Residues) && a.Residues[end].Chain == source.ID; end++ {
			r := &a.Residues[end]
			if states[r.Place] = r.State; c.Confidence != nil {
				c.Confidence[r.Place] = r.BFactor
			}
		}
		c.Nine, c.End = string(states), end
		if c.States = protein.States(strings.ReplaceAll(c.Nine, string(Polyproline), string(Loop))); c.Resolved() > 0 {
			chains = append(chains, c)
		}
	}
	return chains
}
