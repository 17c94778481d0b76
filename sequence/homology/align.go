package homology

import (
	"slices"

	"github.com/biogo/biogo/align"
	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq/linear"
)

// aligner charges for extending a gap, which biogo's own BLOSUM62 leaves free.
var aligner = func() align.SWAffine {
	index := alphabet.Protein.LetterIndex()
	scores := make(align.Linear, alphabet.Protein.Len())
	for i := range scores {
		scores[i] = slices.Repeat([]int{-gapExtend}, len(scores))
	}
	for a := range wall {
		for b := range wall {
			scores[index[letterOfCode[a]]][index[letterOfCode[b]]] = substitution(a, b)
		}
	}
	return align.SWAffine{Matrix: scores, GapOpen: -gapOpen}
}()

// alignLocally returns the blocks and the score of the best local alignment.
func alignLocally(query, target []uint8) (blocks []Block, score int) {
	pairs, err := aligner.Align(spell(query), spell(target))
	if err != nil {
		panic(err) // spell gives only letters of the alphabet
	}
	for _, pair := range pairs {
		score += pair.(interface{ Score() int }).Score()
		if q, t := pair.Features()[0], pair.Features()[1]; q.Len() > 0 && q.Len() == t.Len() {
			blocks = append(blocks, Block{q.Start(), t.Start(), q.Len()})
		}
	}
	return blocks, score
}

func spell(codes []uint8) *linear.Seq {
	letters := make([]alphabet.Letter, len(codes))
	for i, code := range codes {
		letters[i] = alphabet.Letter(letterOfCode[code])
	}
	return linear.NewSeq("", letters, alphabet.Protein)
}
