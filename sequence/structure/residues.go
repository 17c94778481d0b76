package structure

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// atom is a record of either format.
type atom struct {
	*site
	name      atomName
	alternate bool // it has an alternate-location mark
	position  r3.Vec
	bFactor   float64
}

// atomName is padded with zeros. Those of an amino acid have at most four letters.
type atomName [4]byte

func nameOf(text []byte) (name atomName) {
	copy(name[:], text)
	return name
}

// site is what a record says of its residue. A run of atoms shares one.
type site struct {
	ResidueID
	residue    string // its name
	segment    string // of a PDB file
	labelChain string // of an mmCIF file
	// sequenceKey finds the declared sequence, and ordinal is the place in it
	// from 1, or 0 if the file does not say.
	sequenceKey string
	ordinal     int
	hetero      bool
}

// group is the atoms of one residue.
type group struct{ atoms []atom }

// A residue's atoms need not be consecutive: PyMOL mixes those of 82, 82A and
// 82B, and a loop's second conformation may follow the whole of its first.
const openGroups = 32

func (b *builder) add(a atom) error {
	if b.current == nil || !b.current.continuesWith(a) {
		b.current = b.groupFor(a)
	}
	const mostAtoms = 2000
	if b.current.atoms = append(b.current.atoms, a); len(b.current.atoms) > mostAtoms {
		return fmt.Errorf("residue %s has more than %d atoms; number the residues", a.Label(), mostAtoms)
	}
	return nil
}

// continuesWith settles the usual case quickly.
func (g *group) continuesWith(a atom) bool {
	return a.site == g.atoms[0].site && a.name != g.atoms[0].name
}

func (b *builder) groupFor(a atom) *group {
	for _, g := range slices.Backward(b.groups) {
		if s := g.atoms[0].site; s.Number == a.Number && s.ResidueID == a.ResidueID && s.segment == a.segment && s.labelChain == a.labelChain {
			if g.takes(a, g == b.current) {
				return g
			}
			break
		}
	}
	if len(b.groups) == openGroups {
		b.close(b.groups[0])
		b.groups = slices.Delete(b.groups, 0, 1)
	}
	g := &group{b.spare}
	b.groups, b.spare = append(b.groups, g), nil
	return g
}

// takes decides whether an atom with the group's number is of its residue or,
// as programs do repeat numbers, of another.
func (g *group) takes(a atom, adjacent bool) bool {
	const sameAtom, sameResidue = 2, 12 // Å; like atoms of neighbours lie 2.7 or more apart
	first := g.atoms[0]
	within := func(other atom, reach float64) bool {
		return r3.Norm2(r3.Sub(a.position, other.position)) < reach*reach
	}
	if adjacent && (a.alternate || first.alternate) { // even if they are two kinds of residue
		return true
	}
	if k := slices.IndexFunc(g.atoms, func(other atom) bool { return other.name == a.name }); k >= 0 {
		twin := g.atoms[k]
		return a.alternate && twin.alternate || a.residue == twin.residue && within(twin, sameAtom) // PQR has no marks
	}
	// PDB2PQR names some atoms after CHARMM's patches, such as TER and DISU.
	return (adjacent && a.residue == first.residue) || (adjacent || a.residue == first.residue) && a.hetero == first.hetero && within(first, sameResidue)
}

func (b *builder) closeAll() {
	for _, g := range b.groups {
		b.close(g)
	}
	b.groups, b.current = b.groups[:0], nil
}

// endChain follows a TER record.
func (b *builder) endChain() {
	b.closeAll()
	b.afterTER = true
}

// draft is a residue that has yet to be given a chain.
type draft struct {
	Residue
	site     *site
	afterTER bool
	terminal bool // it has the second oxygen of a C terminus
	uniformB bool // all its atoms have one B-factor
}

const (
	hasN = 1 << iota
	hasCA
	hasC
	hasO
	hasBackbone = hasN | hasCA | hasC | hasO
)

// oxygens can each be the carbonyl's, the first by preference. Force fields give
// a C terminus two, and call neither O.
var oxygens = []atomName{{'O'}, {'O', 'T', '1'}, {'O', 'C', '1'}, {'O', '1'}, {'O', 'X', 'T'}}

// close drafts a group's residue, if it could be an amino acid.
func (b *builder) close(g *group) {
	atoms := g.atoms
	b.spare = atoms[:0]
	s, known := b.lastKnown(atoms)
	const backbone = 4
	if !known && len(atoms) < backbone {
		return
	}
	d := &draft{site: s, afterTER: b.afterTER, uniformB: true}
	d.ResidueID, d.Side = s.ResidueID, slices.Grow(d.Side, max(0, len(atoms)-backbone))
	oxygen := len(oxygens) - 1
	for _, a := range atoms {
		if a.name[0] != 'O' {
			continue
		}
		if k := slices.Index(oxygens, a.name); k >= 0 {
			oxygen, d.terminal = min(oxygen, k), d.terminal || k > 0
		}
	}
	for i, a := range atoms {
		d.uniformB = d.uniformB && a.bFactor == atoms[0].bFactor
		switch a.name {
		case atomName{'N'}:
			d.N, d.present = a.position, d.present|hasN
		case atomName{'C', 'A'}:
			d.CA, d.BFactor, d.present = a.position, a.bFactor, d.present|hasCA
		case atomName{'C'}:
			d.C, d.present = a.position, d.present|hasC
		case oxygens[oxygen]:
			d.O, d.present = a.position, d.present|hasO
		default:
			superseded := a.alternate && a.residue != s.residue || slices.ContainsFunc(atoms[i+1:], func(later atom) bool { return later.name == a.name })
			if !superseded {
				d.Side = append(d.Side, a.position)
			}
		}
	}
	if d.Complete = d.present == hasBackbone; d.Complete || known && d.present != 0 {
		b.drafts, b.afterTER = append(b.drafts, d), false
	}
}

// lastKnown returns the last site that names a known amino acid, or else the last.
func (b *builder) lastKnown(atoms []atom) (s *site, known bool) {
	for _, a := range slices.Backward(atoms) {
		if a.site != s {
			s = a.site
			if _, known := b.identify(s.residue); known {
				return s, true
			}
		}
	}
	return atoms[len(atoms)-1].site, false
}
