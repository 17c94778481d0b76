// Package homology finds related sequences: a query's homologues in a library,
// and the families within a set.
//
// A search narrows in stages. Shared seeds are extended without gaps; the best
// diagonal of each library sequence is scored with gaps in a narrow band; and
// what remains is scored in full. biogo's Smith-Waterman then finds the path of
// each that could be accepted. Scores are BLOSUM62's. Purification tags are ignored,
// and E-values allow for biased composition.
package homology

import (
	"fmt"
	"sort"

	"pleat/sequence/protein"
)

// Index is a searchable library. It is immutable and safe for concurrent use.
// It takes about 10 bytes a residue, and holds up to MaxLibrary residues.
type Index struct {
	text     []uint8 // the codes of every sequence, between walls
	pieces   []piece
	seeds    seedTable
	residues int
}

// MaxLibrary is the most residues that an Index can hold.
const MaxLibrary = 500_000_000

// piece is the unit that is aligned: a sequence, or an equal part of one that
// is longer than maxPiece. Full alignment takes 24 bytes a cell.
type piece struct {
	sequence   int
	origin     int // of the sequence in the text
	start, end int // in the text
}

const maxPiece = 1500

// NewIndex indexes a library.
func NewIndex(library []protein.Residues) (*Index, error) {
	size := wallWidth
	for _, residues := range library {
		size += len(residues) + wallWidth
	}
	if size > MaxLibrary {
		return nil, fmt.Errorf("the library is larger than the limit of %d million residues; remove redundant sequences", MaxLibrary/1_000_000)
	}
	x := &Index{text: appendWall(make([]uint8, 0, size))}
	for number, residues := range library {
		origin, n := len(x.text), len(residues)
		parts := (n + maxPiece - 1) / maxPiece
		for part := range parts {
			x.pieces = append(x.pieces, piece{number, origin, origin + part*n/parts, origin + (part+1)*n/parts})
		}
		x.text, x.residues = appendCodes(x.text, residues), x.residues+n
	}
	x.seeds = newSeedTable(x.text)
	return x, nil
}

// pieceAt returns the number of the piece that holds a position of the text.
func (x *Index) pieceAt(position int) int {
	return sort.Search(len(x.pieces), func(i int) bool { return x.pieces[i].end > position })
}

// encode returns a query between walls.
func encode(query protein.Residues) []uint8 {
	return appendCodes(appendWall(make([]uint8, 0, len(query)+2*wallWidth)), query)
}
