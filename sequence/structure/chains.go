package structure

import "strconv"

// polymer drops the amino acids that are ligands: a HETATM residue belongs to a
// chain if the file says so or a peptide bond does.
func (b *builder) polymer() []*draft {
	inChain := make([]bool, len(b.drafts))
	for i, d := range b.drafts {
		kind, known := b.identify(d.site.residue)
		inChain[i] = inChain[i] || d.site.ordinal > 0 || known && (!d.site.hetero || kind.modified && !d.afterTER)
		if i+1 < len(b.drafts) && d.BondedTo(&b.drafts[i+1].Residue) {
			inChain[i], inChain[i+1] = true, true
		}
	}
	kept := b.drafts[:0]
	for i, d := range b.drafts {
		if inChain[i] {
			kept = append(kept, d)
		}
	}
	return kept
}

func (b *builder) makeChains(drafts []*draft) error {
	named, given, spare := map[string]bool{}, map[string]bool{"": true}, 0
	for _, d := range drafts {
		named[d.Chain] = true
	}
	for len(drafts) > 0 {
		n := 1
		for n < len(drafts) && !b.startsChain(drafts[0], drafts[n-1], drafts[n]) {
			n++
		}
		chain := Chain{ID: drafts[0].Chain, Residues: make([]Residue, n)}
		if given[chain.ID] {
			for chain.ID = spareID(spare); named[chain.ID] || given[chain.ID]; spare++ {
				chain.ID = spareID(spare + 1)
			}
		}
		given[chain.ID] = true
		for i := range n {
			chain.Residues[i] = drafts[i].Residue
			chain.Residues[i].Chain = chain.ID
		}
		if err := b.placeResidues(&chain, drafts[:n]); err != nil {
			return err
		}
		clear(drafts[:n]) // for the collector: an assembly can have millions
		b.Chains, drafts = append(b.Chains, chain), drafts[n:]
	}
	return nil
}

func spareID(n int) string {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	if n < len(letters) {
		return letters[n : n+1]
	}
	return strconv.Itoa(n + 1)
}

// startsChain reports that d is not of the chain that runs from first to
// previous. Simulation programs give chains no id, or all the same one, and
// others put TER at a gap within a chain.
func (b *builder) startsChain(first, previous, d *draft) bool {
	if d.Chain != previous.Chain {
		return true
	}
	if previous.BondedTo(&d.Residue) {
		return false
	}
	parted, restarts := d.afterTER || d.site.segment != previous.site.segment, d.Number < previous.Number
	switch {
	case d.site.labelChain != previous.site.labelChain:
		return true
	case d.Chain == "":
		return parted || restarts || previous.terminal
	case b.sequences[d.site.sequenceKey] != nil:
		return restarts && parted
	}
	return restarts && (parted || previous.terminal || d.Number <= first.Number)
}
