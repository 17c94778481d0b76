package dssp

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

const degrees = 180 / math.Pi

func (a *Assignment) measureAngles() {
	all := a.Residues
	for i := range all {
		r := &all[i]
		r.Phi, r.Psi, r.kappa, r.alpha = Undefined, Undefined, Undefined, Undefined
		if a.unbroken(i-1, i) {
			r.Phi = dihedral(all[i-1].C, r.N, r.CA, r.C)
		}
		if a.unbroken(i, i+1) {
			r.Psi = dihedral(r.N, r.CA, r.C, all[i+1].N)
		}
		if a.unbroken(i-1, i+2) {
			r.alpha = dihedral(all[i-1].CA, r.CA, all[i+1].CA, all[i+2].CA)
		}
		if a.unbroken(i-2, i+2) {
			r.kappa = degrees * math.Acos(cosine(r3.Sub(r.CA, all[i-2].CA), r3.Sub(all[i+2].CA, r.CA)))
		}
	}
}

// carbonylCosine is DSSP's TCO: near 1 in a helix and -1 in a strand.
func (a *Assignment) carbonylCosine(i int) float64 {
	if !a.unbroken(i-1, i) {
		return 0
	}
	r, previous := &a.Residues[i], &a.Residues[i-1]
	return cosine(r3.Sub(r.C, r.O), r3.Sub(previous.C, previous.O))
}

// cosine is 0 if either vector is.
func cosine(u, v r3.Vec) float64 {
	lengths := math.Sqrt(r3.Norm2(u) * r3.Norm2(v))
	if lengths == 0 {
		return 0
	}
	return max(-1, min(1, r3.Dot(u, v)/lengths))
}

// dihedral follows IUPAC's sign.
func dihedral(p, q, r, s r3.Vec) float64 {
	first, axis := r3.Sub(q, p), r3.Sub(r, q)
	far := r3.Cross(axis, r3.Sub(s, r))
	return degrees * math.Atan2(math.Sqrt(r3.Norm2(axis))*r3.Dot(first, far), r3.Dot(r3.Cross(first, axis), far))
}
