package homology

import (
	"math"
	"regexp"

	"github.com/biogo/biogo/align/matrix"
	"github.com/biogo/biogo/alphabet"

	"pleat/internal/kernel"
	"pleat/sequence/protein"
)

// A gap of n residues costs gapOpen + n·gapExtend. With BLOSUM62 these are
// BLAST's defaults, and so we can use its Karlin-Altschul constants.
const (
	gapOpen, gapExtend    = 11, 1
	gappedLambda, gappedK = 0.267, 0.041
	ungappedLambda        = 0.3176
)

// A sequence is coded by protein.Index, with walls around it that no
// alignment crosses.
const (
	unknown = uint8(protein.Unknown)
	wall    = unknown + 1
	// letterOfCode spells codes in biogo's alphabet, which lacks U and O.
	letterOfCode = protein.AminoAcids + "X"
)

var gaps = kernel.Gaps{Open: gapOpen, Extend: gapExtend}

// blosum62 is indexed by code.
var blosum62 = func() *kernel.Substitutions {
	scores := new(kernel.Substitutions)
	index := alphabet.Protein.LetterIndex()
	for a := range wall + 1 {
		for b := range wall + 1 {
			switch max(a, b) {
			case wall:
				scores[a][b] = -100
			case unknown:
				scores[a][b] = -1
			default:
				scores[a][b] = int8(matrix.BLOSUM62[index[letterOfCode[a]]][index[letterOfCode[b]]])
			}
		}
	}
	return scores
}()

func substitution(a, b uint8) int { return int(blosum62[a][b]) }

// tags matches what cloning vectors add to unrelated proteins: histidine,
// T7, FLAG, Strep, myc and V5 tags, and thrombin, TEV and 3C sites.
var tags = regexp.MustCompile(`(MGSS|MRGS|LE)?H{5,}(SSG(VDLGT|RE)?)?|LVPRGSH?M?|E?NLYFQ[GS]?(NA|HM)?|LEVLFQGP|M?ASMTGGQQMG|DYKDDDDK|WSHPQFEK|EQKLISEEDL|GKPIPNPLLGLDST`)

// appendCodes adds a sequence and a wall. Tags near its ends become unknown.
func appendCodes(codes []uint8, residues protein.Residues) []uint8 {
	const terminal = 50
	start := len(codes)
	for i := range len(residues) {
		codes = append(codes, uint8(protein.Index(residues[i])))
	}
	for _, from := range []int{0, max(0, len(residues)-terminal)} {
		for _, tag := range tags.FindAllStringIndex(string(residues[from:min(from+terminal, len(residues))]), -1) {
			for i := tag[0]; i < tag[1]; i++ {
				codes[start+from+i] = unknown
			}
		}
	}
	return appendWall(codes)
}

// wallWidth is the furthest that any loop looks beyond a sequence unchecked.
const wallWidth = kernel.WindowReach

func appendWall(codes []uint8) []uint8 {
	for range wallWidth {
		codes = append(codes, wall)
	}
	return codes
}

// eValue returns the number of alignments this good expected by chance. None
// can start too near the end of a sequence to reach a significant score, so
// the lengths are shortened, by up to half.
func (x *Index) eValue(score float64, queryLength int) float64 {
	const edge = 70 // residues in a typical chance alignment
	m, n := float64(queryLength), float64(x.residues)
	return gappedK * max(m-edge, m/2) * max(n-edge*float64(len(x.pieces)), n/2) * math.Exp(-gappedLambda*score)
}

// compositionScale returns the factor, at most 1, by which a score must shrink
// because the two stretches are rich in the same residues, as coiled coils and
// membrane proteins are (Schäffer et al., 2001). It is the λ that solves
// Σ p(a) q(b) exp(λ s(a,b)) = 1, over that of a typical composition.
func compositionScale(query, target []uint8) float64 {
	var p, q [wall]float64
	for _, code := range query {
		p[code] += 1 / float64(len(query))
	}
	for _, code := range target {
		q[code] += 1 / float64(len(target))
	}
	const lowest, highest = -4, 11 // of BLOSUM62
	var chance [highest - lowest + 1]float64
	for a := range wall {
		for b := range wall {
			chance[substitution(a, b)-lowest] += p[a] * q[b]
		}
	}
	low, high := 0.0, 1.0
	for range 12 {
		middle, sum := (low+high)/2, 0.0
		for i, share := range chance {
			sum += share * math.Exp(middle*ungappedLambda*float64(i+lowest))
		}
		if sum > 1 {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
