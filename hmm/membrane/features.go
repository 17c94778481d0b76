package membrane

import (
	"math"

	"pleat/internal/kernel"
	"pleat/sequence/protein"
)

// The features of a residue, after its one-hot code.
const (
	hydrophobicityAt = len(protein.AminoAcids) + iota
	chargeAt
	windowAt // mean hydrophobicity over the length of a helix
	noiseAt  // the share of residues redrawn in training; 0 for a real sequence
	startAt  // nearness to the N terminus, on two scales
	_
	endAt // and to the C terminus
	_
	features
)

// hydropathy is Kyte and Doolittle's (1982) scale, by protein.Index.
var hydropathy = [protein.Unknown + 1]float32{
	1.8, -4.5, -3.5, -3.5, 2.5, -3.5, -3.5, -0.4, -3.2, 4.5, 3.8, -3.9, 1.9, 2.8, -1.6, -0.8, -0.7, -0.9, -1.3, 4.2, -0.5,
}

// windowHydropathy returns the mean over the 17 residues around each.
func windowHydropathy(residues protein.Residues) []float32 {
	const half = 8
	means, sum := make([]float32, len(residues)), 0.0
	for i := -half; i < len(residues); i++ {
		if i+half < len(residues) {
			sum += float64(hydropathy[protein.Index(residues[i+half])])
		}
		if i > half {
			sum -= float64(hydropathy[protein.Index(residues[i-half-1])])
		}
		if i >= 0 {
			means[i] = float32(sum / (2*half + 1))
		}
	}
	return means
}

// encode fills x with the features of the residues from first on.
func encode(x kernel.Matrix, residues protein.Residues, windows []float32, first int) {
	nearness := func(row []float32, distance int) {
		if distance < 200 {
			far := float32(math.Exp(-float64(distance) / 40))
			row[0], row[1] = 2*far, 2*far*far*far*far
		}
	}
	for k := range x.Rows {
		i, row := first+k, x.Row(k)
		index := protein.Index(residues[i])
		if index != protein.Unknown {
			row[index] = 1
		}
		switch residues[i] {
		case 'K', 'R':
			row[chargeAt] = 1
		case 'D', 'E':
			row[chargeAt] = -1
		}
		row[hydrophobicityAt], row[windowAt] = hydropathy[index]/4, windows[i]/2
		nearness(row[startAt:], i)
		nearness(row[endAt:], len(residues)-1-i)
	}
}
