package homology

import (
	"cmp"
	"slices"
)

// candidate is a piece of the library that may be related to a query.
type candidate struct {
	piece    int
	diagonal int // position in the text less position in the coded query
	score    int
}

// leastUngapped is the score without gaps that earns a diagonal a banded alignment.
const leastUngapped = 38

// candidates returns the best diagonal of each promising piece that starts
// before limit in the text, the highest banded score first.
func (x *Index) candidates(query []uint8, limit int) []candidate {
	best := map[int]candidate{}
	for i := wallWidth; i < len(query)-wallWidth; i++ {
		for shape := range shapes {
			for _, position := range x.seeds.matches(query, i, shape) {
				j := int(position)
				if j >= limit {
					break
				}
				if score := ungappedScore(query, x.text, i, j); score >= leastUngapped {
					if p := x.pieceAt(j); score > best[p].score {
						best[p] = candidate{p, j - i, score}
					}
				}
			}
		}
	}
	found := make([]candidate, 0, len(best))
	for _, c := range best {
		c.score = bandedScore(query, x.text, x.pieces[c.piece], c.diagonal)
		found = append(found, c)
	}
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(b.score-a.score, a.piece-b.piece) })
	return found
}

// ungappedScore returns the best score of a stretch through query[i] and
// text[j] that reaches at most wallWidth residues each way.
func ungappedScore(query, text []uint8, i, j int) int {
	q, t := (*[2 * wallWidth]uint8)(query[i-wallWidth:]), (*[2 * wallWidth]uint8)(text[j-wallWidth:])
	var left, right int
	for k := range wallWidth {
		left = max(0, left+substitution(q[k], t[k]))
		right = max(0, right+substitution(q[2*wallWidth-1-k], t[2*wallWidth-1-k]))
	}
	return left + right
}

// bandedScore returns the best local score near one diagonal.
func bandedScore(query, text []uint8, p piece, diagonal int) int {
	const reach = 20
	return bestStretch(query[wallWidth:len(query)-wallWidth], text[p.start:p.end], diagonal+wallWidth-p.start, reach).score
}
