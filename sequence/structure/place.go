package structure

import (
	"fmt"
	"slices"
	"strings"

	"pleat/sequence/protein"
)

// placeResidues gives a chain its full sequence, and each residue its place in it.
func (b *builder) placeResidues(c *Chain, drafts []*draft) error {
	names := b.sequences[drafts[0].site.sequenceKey]
	var declared []byte
	for _, name := range names {
		if kind, _ := b.identify(name); !isCap(name) {
			declared = append(declared, kind.letter)
		}
	}
	c.Sequence = protein.Residues(declared)
	switch {
	case len(declared) > protein.MaxResidues:
	case len(declared) == 0:
		c.placeByNumber()
	case c.placeByOrdinal(drafts, names), c.placeFragments(), c.placeByAlignment():
	default:
		b.warn("the residues of chain %s do not fit the sequence in the header, which is ignored", c.ID)
		c.placeByNumber()
	}
	if len(c.Sequence) > protein.MaxResidues {
		return fmt.Errorf("chain %s is longer than the limit of %d residues", c.ID, protein.MaxResidues)
	}
	return nil
}

// placeByOrdinal uses mmCIF's own places, if they are sound.
func (c *Chain) placeByOrdinal(drafts []*draft, names []string) bool {
	place, previous, wrong := -1, 0, 0
	for i, d := range drafts {
		ordinal := d.site.ordinal
		if ordinal <= previous || ordinal > len(names) || isCap(names[ordinal-1]) {
			return false
		}
		for ; previous < ordinal; previous++ {
			if !isCap(names[previous]) {
				place++
			}
		}
		if c.Residues[i].Place = place; c.Sequence[place] != d.Letter {
			wrong++
		}
	}
	return 10*wrong <= len(drafts)
}

// fragment is a run of residues with no sign of a gap.
type fragment struct {
	residues []Residue
	letters  string
}

func (c *Chain) fragments() (all []fragment) {
	observed, start := string(c.observed()), 0
	for end := 1; end <= len(c.Residues); end++ {
		if end == len(c.Residues) || c.Residues[end].Number > c.Residues[end-1].Number+1 || !c.Residues[end-1].BondedTo(&c.Residues[end]) {
			all, start = append(all, fragment{c.Residues[start:end], observed[start:end]}), end
		}
	}
	return all
}

func (c *Chain) observed() protein.Residues {
	letters := make([]byte, len(c.Residues))
	for i, r := range c.Residues {
		letters[i] = r.Letter
	}
	return protein.Residues(letters)
}

// placeFragments finds each fragment in the sequence, in order. A short one
// fits in several places, and then the author's numbering decides.
func (c *Chain) placeFragments() bool {
	sequence, fragments := string(c.Sequence), c.fragments()
	latest, end := make([]int, len(fragments)), len(sequence)
	for k, f := range slices.Backward(fragments) {
		if end = strings.LastIndex(sequence[:end], f.letters); end < 0 {
			return false
		}
		latest[k] = end
	}
	earliest, shift := 0, -1 // from a residue's number to its place
	if len(fragments) > 1 {
		shift = latest[1] - fragments[1].residues[0].Number
	}
	for k, f := range fragments {
		start := f.residues[0].Number + shift
		if start < earliest || start > latest[k] || !strings.HasPrefix(sequence[start:], f.letters) {
			start = earliest + strings.Index(sequence[earliest:], f.letters)
		}
		for i := range f.residues {
			f.residues[i].Place = start + i
		}
		earliest = start + len(f.residues)
		shift = earliest - 1 - f.residues[len(f.residues)-1].Number
	}
	return true
}

// placeByAlignment allows for residues that differ from the header's.
func (c *Chain) placeByAlignment() bool {
	alignment, err := Align(c.observed(), c.Sequence)
	if err != nil || !alignment.Related || slices.Contains(alignment.Places, Unaligned) {
		return false
	}
	for i, place := range alignment.Places {
		c.Residues[i].Place = place
	}
	return true
}

// placeByNumber makes up the sequence from the residues that are there.
func (c *Chain) placeByNumber() {
	var letters []byte
	for i := range c.Residues {
		r := &c.Residues[i]
		if i > 0 && len(letters) <= protein.MaxResidues && !c.Residues[i-1].BondedTo(r) {
			letters = append(letters, strings.Repeat("X", GapLength(c.Residues[i-1].Number, r.Number))...)
		}
		r.Place, letters = len(letters), append(letters, r.Letter)
	}
	c.Sequence = protein.Residues(letters)
}

// GapLength returns how many residues a break lacks, going by the numbers on
// either side. A long jump is a convention, as for a fusion partner, and counts as one.
func GapLength(before, after int) int {
	const longest = 200
	if skipped := after - before - 1; skipped <= longest {
		return max(0, skipped)
	}
	return 1
}
