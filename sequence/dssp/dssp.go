// Package dssp assigns secondary structure from coordinates by the rules of
// Kabsch and Sander (1983), as mkdssp 4 applies them: π helix takes precedence
// over α, and polyproline II is a ninth state.
//
// Neighbours are found on a grid, so time is linear in the number of atoms.
// Lengths are in ångströms, angles in degrees and energies in kcal/mol.
package dssp

import (
	"pleat/internal/input"
	"pleat/sequence/structure"
)

// The states beyond the helices, strands and turns of protein.Eight.
const (
	Loop        = 'C'
	Polyproline = 'P'
)

// Undefined is the value of an angle that spans a chain's end or a break.
const Undefined = 360

// none is the index of no residue.
const none = -1

// Assignment holds the states of a structure's residues.
type Assignment struct {
	Structure *structure.Structure
	// Residues are those with a whole backbone, in file order.
	Residues []Residue

	ladders []ladder
}

// Residue is an amino acid and what DSSP says about it.
type Residue struct {
	*structure.Residue
	State    byte
	Phi, Psi float64

	piece        int // shared by residues with no break between them
	kappa, alpha float64
	// acceptors are the two best partners of its NH, and donors those of its CO.
	acceptors, donors [2]bond
	turnStarts        [3]bool // of 3, 4 and 5 residues
	polyproline       bool    // whether or not another state takes precedence
	partners          [2]partner
	sheet             int // from 1; 0 for none
}

// Assign finds the states. It does not modify s.
func Assign(s *structure.Structure) (*Assignment, error) {
	residues, piece := 0, 0
	for _, chain := range s.Chains {
		residues += len(chain.Residues)
	}
	a := &Assignment{Structure: s, Residues: make([]Residue, 0, residues)}
	for _, chain := range s.Chains {
		var previous *structure.Residue
		for i := range chain.Residues {
			r := &chain.Residues[i]
			if !r.Complete {
				continue
			}
			if previous == nil || !previous.BondedTo(r) {
				piece++
			}
			previous = r
			unbonded := [2]bond{{residue: none}, {residue: none}}
			a.Residues = append(a.Residues, Residue{
				Residue: r, State: Loop, piece: piece,
				acceptors: unbonded, donors: unbonded, partners: [2]partner{{residue: none}, {residue: none}},
			})
		}
	}
	if err := a.findBonds(); err != nil {
		return nil, &input.ParseError{File: s.File, Err: err}
	}
	a.measureAngles()
	a.markSheets()
	a.markHelices()
	a.markTurnsAndBends()
	a.markPolyproline()
	return a, nil
}

// unbroken reports whether the residues from i to j exist and are all joined.
func (a *Assignment) unbroken(i, j int) bool {
	return i >= 0 && j < len(a.Residues) && a.Residues[i].piece == a.Residues[j].piece
}
