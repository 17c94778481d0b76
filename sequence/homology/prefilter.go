package homology

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"pleat/internal/kernel"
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
	var scores []int16
	for i := wallWidth; i < len(query)-wallWidth; i++ {
		for shape := range shapes {
			positions := x.seeds.matches(query, i, shape)
			before, _ := slices.BinarySearch(positions, int32(limit))
			scores = slices.Grow(scores[:0], before)[:before]
			kernel.ScoreWindows(scores, windowAt(query, i), x.text, positions[:before], blosum62, math.MinInt8)
			for n, score := range scores {
				if score >= leastUngapped {
					j := int(positions[n])
					if p := x.pieceAt(j); int(score) > best[p].score {
						best[p] = candidate{p, j - i, int(score)}
					}
				}
			}
		}
	}
	found, bands := slices.Collect(maps.Values(best)), make([]kernel.Band, len(best))
	for n, c := range found {
		p := x.pieces[c.piece]
		bands[n] = kernel.Band{Target: x.text[p.start:p.end], Diagonal: c.diagonal + wallWidth - p.start}
	}
	kernel.ScoreBands(bands, query[wallWidth:len(query)-wallWidth], blosum62, gaps)
	for n := range found {
		found[n].score = bands[n].Score
	}
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(b.score-a.score, a.piece-b.piece) })
	return found
}

func windowAt(codes []uint8, centre int) *kernel.Window {
	return (*kernel.Window)(codes[centre-kernel.WindowReach:])
}
