package dssp

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	coupling        = 27.888 // 0.42 e × 0.20 e × 332 kcal Å/(mol e²)
	weakestBond     = -0.5
	strongestBond   = -9.9
	closestAtoms    = 0.5
	farthestPartner = 9 // between C-alpha atoms
)

// bond is the electrostatic energy between an NH and a CO.
type bond struct {
	residue int
	energy  float64
}

// keep enters b among the best two. Of equals the earlier residue wins, so the
// order of the search does not matter.
func (b bond) keep(best *[2]bond) {
	beats := func(other bond) bool {
		return b.energy < other.energy || b.energy == other.energy && b.residue < other.residue
	}
	if beats(best[0]) {
		best[0], best[1] = b, best[0]
	} else if beats(best[1]) {
		best[1] = b
	}
}

func (a *Assignment) findBonds() error {
	alphas, hydrogens := make([]r3.Vec, len(a.Residues)), make([]r3.Vec, len(a.Residues))
	for i := range a.Residues {
		r := &a.Residues[i]
		// The hydrogen lies 1 Å from N, opposite the previous oxygen. mkdssp
		// takes that oxygen even across a break, and so do we.
		if alphas[i], hydrogens[i] = r.CA, r.N; i > 0 && a.Residues[i-1].C != a.Residues[i-1].O {
			hydrogens[i] = r3.Add(r.N, r3.Unit(r3.Sub(a.Residues[i-1].C, a.Residues[i-1].O)))
		}
	}
	const crowd = 60 // a protein has about 6 residues in such a cube
	var near []int32
	return eachCell(alphas, farthestPartner, crowd, func(inside, around []point) {
		for _, own := range inside {
			i := own.index
			donor := &a.Residues[i]
			if donor.Letter == 'P' {
				continue
			}
			near = within(near, around, own.Vec, farthestPartner)
			for _, k := range near {
				j := around[k].index
				if j == i || j == i-1 {
					continue
				}
				acceptor := &a.Residues[j]
				energy := bondEnergy(donor.N, hydrogens[i], acceptor.C, acceptor.O)
				bond{j, energy}.keep(&donor.acceptors)
				bond{i, energy}.keep(&acceptor.donors)
			}
		}
	})
}

func bondEnergy(n, h, c, o r3.Vec) float64 {
	distance := func(p, q r3.Vec) float64 { return math.Sqrt(squaredDistance(p, q)) }
	no, hc, ho, nc := distance(n, o), distance(h, c), distance(h, o), distance(n, c)
	if min(no, hc, ho, nc) < closestAtoms {
		return strongestBond
	}
	return max(strongestBond, math.Round(1000*coupling*(1/no+1/hc-1/ho-1/nc))/1000)
}

// bonded reports a hydrogen bond from the NH of donor to the CO of acceptor.
func (a *Assignment) bonded(donor, acceptor int) bool {
	best := &a.Residues[donor].acceptors
	return best[0].residue == acceptor && best[0].energy < weakestBond || best[1].residue == acceptor && best[1].energy < weakestBond
}
