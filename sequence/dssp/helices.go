package dssp

import (
	"math"
	"slices"
	"strings"
)

const shortestTurn, longestTurn = 3, 5

// startsTurn reports a bond from the CO of residue i to the NH of i+length.
func (a *Assignment) startsTurn(i, length int) bool {
	return i >= 0 && a.Residues[i].turnStarts[length-shortestTurn]
}

func (a *Assignment) insideTurn(i, length int) bool {
	for start := i - length + 1; start < i; start++ {
		if a.startsTurn(start, length) {
			return true
		}
	}
	return false
}

// markHelices makes a helix of every two consecutive turns, if all its
// residues are free to take it.
func (a *Assignment) markHelices() {
	for i := range a.Residues {
		for length := shortestTurn; length <= longestTurn; length++ {
			a.Residues[i].turnStarts[length-shortestTurn] = a.unbroken(i, i+length) && a.bonded(i+length, i)
		}
	}
	for _, helix := range []struct {
		state    byte
		length   int
		replaces string
	}{{'H', 4, "CHEB"}, {'G', 3, "CG"}, {'I', 5, "CIH"}} {
		taken := func(r Residue) bool { return strings.IndexByte(helix.replaces, r.State) < 0 }
		for i := range a.Residues {
			if !a.startsTurn(i-1, helix.length) || !a.startsTurn(i, helix.length) {
				continue
			}
			if span := a.Residues[i : i+helix.length]; !slices.ContainsFunc(span, taken) {
				for k := range span {
					span[k].State = helix.state
				}
			}
		}
	}
}

func (r *Residue) bends() bool { return r.kappa != Undefined && r.kappa > 70 }

func (a *Assignment) markTurnsAndBends() {
	for i := range a.Residues {
		switch r := &a.Residues[i]; {
		case r.State != Loop:
		case a.insideTurn(i, 3) || a.insideTurn(i, 4) || a.insideTurn(i, 5):
			r.State = 'T'
		case r.bends():
			r.State = 'S'
		}
	}
}

// markPolyproline looks for three residues in a row near φ = -75°, ψ = 145°.
func (a *Assignment) markPolyproline() {
	const shortest, tolerance = 3, 29
	run := 0
	for i := range a.Residues {
		if r := &a.Residues[i]; math.Abs(r.Phi+75) > tolerance || math.Abs(r.Psi-145) > tolerance {
			run = 0
		} else if run++; run >= shortest {
			for k := i - shortest + 1; k <= i; k++ {
				if a.Residues[k].polyproline = true; a.Residues[k].State == Loop {
					a.Residues[k].State = Polyproline
				}
			}
		}
	}
}
