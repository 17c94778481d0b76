package structure

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/biogo/biogo/align"
	"github.com/biogo/biogo/align/matrix"
	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq/linear"

	"pleat/sequence/protein"
)

// Unaligned is the place of a residue that has no counterpart.
const Unaligned = -1

// Alignment lays a construct along a chain.
type Alignment struct {
	// Places gives each residue of the construct its index in the chain.
	Places             []int
	Aligned, Identical int
	// Related says that the likeness is more than chance.
	Related bool
}

// constructAligner is BLOSUM62 with BLAST's gap costs, 11 and 1.
var constructAligner = sync.OnceValue(func() align.SWAffine {
	scores := make(align.Linear, len(matrix.BLOSUM62))
	for i, row := range matrix.BLOSUM62 {
		scores[i] = slices.Clone(row)
		scores[i][0], scores[0][i] = -1, -1 // biogo leaves the gap's row at zero
	}
	// A file with no sequence has X in its gaps, and the alignment must cross them.
	x := alphabet.Protein.LetterIndex()['x']
	for i := 1; i < len(scores); i++ {
		scores[i][x], scores[x][i] = 0, 0
	}
	return align.SWAffine{Matrix: scores, GapOpen: -11}
})

// Align finds the best local alignment, which leaves tags out and allows for
// mutations, insertions and deletions.
func Align(construct, chain protein.Residues) (Alignment, error) {
	const (
		mostCells    = 12 << 20 // biogo takes 24 bytes for each
		relatedScore = 70       // unrelated chains of 500 residues reach it once in 10,000 pairs
	)
	a := Alignment{Places: slices.Repeat([]int{Unaligned}, len(construct))}
	pair := func(from, to, length int) {
		for i := range length {
			a.Places[from+i] = to + i
			if a.Aligned++; construct[from+i] == chain[to+i] && chain[to+i] != 'X' {
				a.Identical++
			}
		}
	}
	score := 0
	if at := strings.Index(string(chain), string(construct)); at >= 0 {
		pair(0, at, len(construct))
	} else if at := strings.Index(string(construct), string(chain)); at >= 0 {
		pair(at, 0, len(chain))
	} else if len(construct)*len(chain) > mostCells {
		return a, fmt.Errorf("sequences of %d and %d residues that differ are too long to align; give the structure's own sequence", len(construct), len(chain))
	} else {
		blocks, err := constructAligner().Align(toBiogo(construct), toBiogo(chain))
		if err != nil {
			return a, err
		}
		for _, block := range blocks {
			score += block.(interface{ Score() int }).Score()
			if from, to := block.Features()[0], block.Features()[1]; from.Len() == to.Len() {
				pair(from.Start(), to.Start(), from.Len())
			}
		}
	}
	a.Related = score >= relatedScore || a.Identical > 0 && 10*a.Identical >= 8*min(len(construct), len(chain))
	return a, nil
}

// toBiogo spells residues in biogo's alphabet, which lacks U and O.
func toBiogo(residues protein.Residues) *linear.Seq {
	letters := make([]alphabet.Letter, len(residues))
	for i := range letters {
		letters[i] = alphabet.Letter((protein.AminoAcids + "X")[protein.Index(residues[i])])
	}
	return linear.NewSeq("", letters, alphabet.Protein)
}
