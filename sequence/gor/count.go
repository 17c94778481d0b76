package gor

import (
	"context"

	"pleat/sequence/protein"
)

// A residue is counted in one class: its DSSP state, or, in a chain that has
// only three states, one of three classes after those.
const (
	classes   = len(protein.Eight) + len(protein.Three)
	uncounted = classes
)

// counts holds, for each cell, how often each class was at the window's centre.
type counts [][classes + 1]uint32

// add counts the windows of chains. It takes them in batches that stay in the
// processor's cache while one table after another is filled.
func (c counts) add(ctx context.Context, t terms, chains []protein.Chain) error {
	const batch = 1 << 16
	var codes, centres []uint8
	for i, chain := range chains {
		codes, centres = appendCodes(codes, chain.Residues), appendClasses(centres, chain)
		if len(codes) < batch && i < len(chains)-1 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		c.addWindows(t, codes, centres[:len(centres)-2*Reach])
		codes, centres = codes[:0], centres[:0]
	}
	return nil
}

func (c counts) addWindows(t terms, codes, centres []uint8) {
	for place := range window {
		for i, class := range centres {
			c[singleCell(place, int(codes[i+place]))][class]++
		}
	}
	for index, p := range t.pairs {
		table := c[pairCell(index, 0, 0):]
		first, second := codes[p.first:][:len(centres)], codes[p.second:][:len(centres)]
		for i, class := range centres {
			table[int(first[i])*letters+int(second[i])][class]++
		}
	}
}

// appendClasses adds the class of each residue, then marks as uncounted the
// windows that would reach into the next chain.
func appendClasses(centres []uint8, chain protein.Chain) []uint8 {
	alphabet, offset := protein.Eight, 0
	if chain.ThreeState {
		alphabet, offset = protein.Three, len(protein.Eight)
	}
	for i := range len(chain.States) + 2*Reach {
		class := uncounted
		if i < len(chain.States) {
			if state := alphabet.Index(chain.States[i]); state >= 0 {
				class = offset + state
			}
		}
		centres = append(centres, uint8(class))
	}
	return centres
}

// labelling says how chains are labelled in one alphabet.
type labelling struct {
	alphabet  protein.Alphabet
	reduction protein.Reduction
}

// states returns a chain's labels, or none if it has none in this alphabet.
func (l labelling) states(chain protein.Chain) protein.States {
	switch {
	case l.alphabet == protein.Three:
		return chain.States.Reduce(l.reduction)
	case chain.ThreeState:
		return ""
	}
	return chain.States
}

// byState holds one number for each state of an alphabet.
type byState [len(protein.Eight)]float64

func (b *byState) sum() (sum float64) {
	for _, value := range b {
		sum += value
	}
	return sum
}

// gather returns a function that adds a cell's classes up into states.
func (l labelling) gather(c counts) func(cell int) byState {
	stateOfClass := l.states(protein.Chain{States: protein.States(protein.Eight)}) +
		l.states(protein.Chain{States: protein.States(protein.Three), ThreeState: true})
	index := make([]int, len(stateOfClass))
	for class := range index {
		index[class] = l.alphabet.Index(stateOfClass[class])
	}
	return func(cell int) (n byState) {
		for class, state := range index {
			n[state] += float64(c[cell][class])
		}
		return n
	}
}
