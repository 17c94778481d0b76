package structure

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"
)

// atom is a record of either format.
type atom struct {
	site
	name, residue string
	alternate     bool // it has an alternate-location mark
	position      r3.Vec
	bFactor       float64
}

// site is what the atoms of one residue share.
type site struct {
	ResidueID
	segment string // a change of it ends a chain, as one of Chain does
	// sequenceKey finds the declared sequence, and ordinal is the place in it
	// from 1, or 0 if the file does not say.
	sequenceKey string
	ordinal     int
	hetero      bool
}

// draft is a residue that has yet to be given a chain.
type draft struct {
	Residue
	site     site
	name     string
	afterTER bool
	uniformB bool // all its atoms have one B-factor
}

const (
	hasN = 1 << iota
	hasCA
	hasC
	hasO
	hasBackbone = hasN | hasCA | hasC | hasO
)

// builder turns the records of either format into a Structure.
type builder struct {
	Structure
	sequences map[string][]string // residue names, by sequenceKey
	parents   map[string]string   // of modified residues
	claimsAI  bool                // the file names a prediction program or pLDDT
	names     map[string]string   // so that each is allocated once
	atoms     []atom              // of the residue being read
	drafts    []draft
	afterTER  bool
}

func newBuilder(file string, model int) *builder {
	return &builder{Structure: Structure{File: file, Model: model}, sequences: map[string][]string{}, parents: map[string]string{}, names: map[string]string{}}
}

func (b *builder) intern(text []byte) string {
	name, ok := b.names[string(text)]
	if !ok {
		name = string(text)
		b.names[name] = name
	}
	return name
}

func (b *builder) wantsModel() bool { return b.Models == b.Model }

func (b *builder) add(a atom) error {
	if len(b.atoms) > 0 && b.startsResidue(a) {
		b.endResidue()
	}
	const mostAtoms = 2000
	if b.atoms = append(b.atoms, a); len(b.atoms) > mostAtoms {
		return fmt.Errorf("residue %s has more than %d atoms; number the residues", a.Label(), mostAtoms)
	}
	return nil
}

// startsResidue allows for two kinds of residue as alternatives at one site,
// and for programs that repeat a number.
func (b *builder) startsResidue(a atom) bool {
	first := &b.atoms[0]
	if a.ResidueID != first.ResidueID || a.segment != first.segment {
		return true
	}
	return !a.alternate && !first.alternate && (a.residue != first.residue || a.name == first.name)
}

func (b *builder) endResidue() {
	atoms := b.atoms
	if b.atoms = b.atoms[:0]; len(atoms) == 0 {
		return
	}
	last := atoms[len(atoms)-1]
	d := draft{site: last.site, name: last.residue, afterTER: b.afterTER, uniformB: true}
	d.ResidueID = last.ResidueID
	// Force fields give a C-terminus two oxygens, and call neither O.
	oxygen := "O"
	for _, name := range []string{"OXT", "O1", "OC1", "OT1", "O"} {
		if slices.ContainsFunc(atoms, func(a atom) bool { return a.name == name }) {
			oxygen = name
		}
	}
	for i, a := range atoms {
		d.uniformB = d.uniformB && a.bFactor == last.bFactor
		switch a.name {
		case "N":
			d.N, d.present = a.position, d.present|hasN
		case "CA":
			d.CA, d.BFactor, d.present = a.position, a.bFactor, d.present|hasCA
		case "C":
			d.C, d.present = a.position, d.present|hasC
		case oxygen:
			d.O, d.present = a.position, d.present|hasO
		default:
			superseded := a.alternate && (a.residue != d.name || slices.ContainsFunc(atoms[i+1:], func(later atom) bool { return later.name == a.name }))
			if !superseded {
				d.Side = append(slices.Grow(d.Side, len(atoms)-i), a.position)
			}
		}
	}
	d.Complete = d.present == hasBackbone
	if _, known := b.identify(d.name); d.Complete || known && d.present != 0 {
		b.drafts, b.afterTER = append(b.drafts, d), false
	}
}

// endChain follows a TER record.
func (b *builder) endChain() {
	b.endResidue()
	b.afterTER = true
}

func (b *builder) finish() (*Structure, error) {
	b.endResidue()
	switch {
	case b.Models == 0:
		return nil, errors.New("there are no atoms in it; it is cut short, or not a PDB or mmCIF file of coordinates")
	case b.Model > b.Models:
		return nil, fmt.Errorf("there is no model %d; the last is %d", b.Model, b.Models)
	}
	drafts := b.polymer()
	complete := 0
	for i := range drafts {
		kind, _ := b.identify(drafts[i].name)
		if drafts[i].Letter, drafts[i].Modified = kind.letter, kind.modified; drafts[i].Complete {
			complete++
		}
	}
	switch {
	case len(drafts) == 0:
		return nil, errors.New("there is no protein in it, only nucleic acid, ligands or water")
	case 2*complete < len(drafts) && !slices.ContainsFunc(drafts, func(d draft) bool { return d.present&hasN != 0 }):
		return nil, errors.New("it has only C-alpha atoms, and hydrogen bonds need N, CA, C and O; use a full model, or rebuild the backbone first")
	case complete == 0:
		return nil, errors.New("no residue has all of N, CA, C and O, which hydrogen bonds need; use a full model, or rebuild the backbone first")
	case complete < len(drafts):
		b.warn("%d of %d residues lack N, CA, C or O, and count as unresolved", len(drafts)-complete, len(drafts))
	}
	b.readConfidence(drafts)
	if err := b.makeChains(drafts); err != nil {
		return nil, err
	}
	s := b.Structure
	return &s, nil
}

func (b *builder) warn(format string, args ...any) {
	b.Warnings = append(b.Warnings, b.File+": "+fmt.Sprintf(format, args...))
}

// polymer drops the amino acids that are ligands: a HETATM residue belongs to a
// chain if the file says so or a peptide bond does.
func (b *builder) polymer() []draft {
	inChain := make([]bool, len(b.drafts))
	for i := range b.drafts {
		d := &b.drafts[i]
		kind, known := b.identify(d.name)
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

// readConfidence decides whether the B-factors are pLDDT. Prediction programs
// that write no header still give themselves away by one value per residue.
func (b *builder) readConfidence(drafts []draft) {
	low, high, uniform := math.Inf(1), math.Inf(-1), true
	for _, d := range drafts {
		if d.Complete {
			low, high, uniform = min(low, d.BFactor), max(high, d.BFactor), uniform && d.uniformB
		}
	}
	scale := 1.0
	if high <= 1 { // as from ESMFold
		scale = 100
	}
	method := strings.ToUpper(b.Method)
	experimental := method != "" && !strings.Contains(method, "MODEL") && !strings.Contains(method, "PREDICT")
	if b.Predicted = !experimental && 0 <= low && low < high && high <= 100 && (b.claimsAI || uniform && low > 0 && high*scale > 50); b.Predicted {
		for i := range drafts {
			drafts[i].BFactor *= scale
		}
	}
}

func (b *builder) noteProvenance(text string) {
	text = strings.ToUpper(text)
	for _, word := range []string{"ALPHAFOLD", "ESMFOLD", "COLABFOLD", "PLDDT"} {
		b.claimsAI = b.claimsAI || strings.Contains(text, word)
	}
}

func (b *builder) makeChains(drafts []draft) error {
	named, given, spare := map[string]bool{}, map[string]bool{"": true}, 0
	for _, d := range drafts {
		named[d.Chain] = true
	}
	for len(drafts) > 0 {
		n := 1
		for n < len(drafts) && !startsChain(&drafts[n-1], &drafts[n]) {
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

// startsChain allows for files with no chain ids, and for those that put TER
// at a gap within a chain.
func startsChain(previous, d *draft) bool {
	if d.Chain != previous.Chain {
		return true
	}
	if previous.BondedTo(&d.Residue) {
		return false
	}
	unnamed, restarts := d.Chain == "", d.Number < previous.Number
	return d.site.segment != previous.site.segment || unnamed && (d.afterTER || restarts) || d.afterTER && restarts
}

// parsePosition reads coordinates to the precision that mkdssp keeps.
func parsePosition(x, y, z []byte) (r3.Vec, error) {
	const farthest = 1e6 // Å
	var values [3]float64
	for i, text := range [...][]byte{x, y, z} {
		value, err := strconv.ParseFloat(string(text), 32)
		if err != nil || !(math.Abs(value) < farthest) {
			return r3.Vec{}, fmt.Errorf("the %c coordinate is %q; want a number of ångströms", 'x'+i, string(text))
		}
		values[i] = value
	}
	return r3.Vec{X: values[0], Y: values[1], Z: values[2]}, nil
}

// parseBFactor gives 0 for what is not a number: many programs leave it out.
func parseBFactor(text []byte) float64 {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0
	}
	return value
}
