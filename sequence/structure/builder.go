package structure

import (
	"errors"
	"fmt"
	"slices"
)

// builder turns the records of either format into a Structure.
type builder struct {
	Structure
	sequences map[string][]string // residue names, by sequenceKey
	parents   map[string]string   // of modified residues
	claimsAI  bool                // the file names a prediction program or pLDDT
	names     map[string]string   // so that each is allocated once
	groups    []*group            // the latest residues, which more atoms may join
	current   *group              // that of the latest atom
	spare     []atom              // the memory of a closed group
	drafts    []*draft
	afterTER  bool // no amino acid has been drafted since the latest TER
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

func (b *builder) finish() (*Structure, error) {
	b.closeAll()
	switch {
	case b.Models == 0:
		return nil, errors.New("there are no atoms in it; it is cut short, or not a PDB or mmCIF file of coordinates")
	case b.Model > b.Models:
		return nil, fmt.Errorf("there is no model %d; the last is %d", b.Model, b.Models)
	}
	drafts := b.polymer()
	complete := 0
	for _, d := range drafts {
		kind, _ := b.identify(d.site.residue)
		if d.Letter, d.Modified = kind.letter, kind.modified; d.Complete {
			complete++
		}
	}
	switch {
	case len(drafts) == 0:
		return nil, errors.New("there is no protein in it, only nucleic acid, ligands or water")
	case 2*complete < len(drafts) && !slices.ContainsFunc(drafts, func(d *draft) bool { return d.present&hasN != 0 }):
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
