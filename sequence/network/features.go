package network

import (
	"math"

	"pleat/sequence/protein"
)

const aminoAcids = len(protein.AminoAcids)

// column is one row of a profile.
type column = protein.Frequencies

// The features of a residue. The first are its frequencies, or without a
// profile its one-hot code. The rest are zero wherever a profile shows no
// variation, so a single-sequence model is a fair start for a profile model.
const (
	sequenceFeatures = aminoAcids + 1
	queryAt          = sequenceFeatures
	logarithmsAt     = queryAt + aminoAcids
	entropyAt        = logarithmsAt + aminoAcids
	profileFeatures  = entropyAt + 1
)

// encodeColumn writes the features of a residue, given by its index, and its column.
func encodeColumn(features []float32, residue int, frequencies *column) {
	// Logarithms level off below 2%, where PSI-BLAST's whole percentages are mostly noise.
	const floor = 0.02
	perNat := 1 / math.Log(1+1/floor)
	var entropy float32
	for a, f := range frequencies {
		if f > 0 {
			logarithm := float32(math.Log(1+float64(f)/floor) * perNat)
			features[a], features[queryAt+a], features[logarithmsAt+a] = f, -f, logarithm-f
			entropy += f * (1 - logarithm)
		}
	}
	features[entropyAt] = 2 * entropy
	if residue != protein.Unknown {
		features[queryAt+residue]++
	}
}
