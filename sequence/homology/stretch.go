package homology

import "slices"

// stretch is where the best local alignment lies, without its path.
type stretch struct {
	score                int
	queryFrom, queryTo   int
	targetFrom, targetTo int
}

// A score is kept in points, less the place where its alignment starts, so that
// max carries the place along and prefers the longer of two equals.
const (
	point   = 1 << 32
	rowStep = 2 * maxPiece // places from one residue of the query to the next
)

// cell has the best scores of an alignment that ends there, and of one that ends in a gap from above.
type cell struct{ best, down int64 }

// bestStretch runs Gotoh's recurrence within reach of a diagonal, on which a
// target's position is the query's plus shift. It needs one row of memory, and
// is several times as fast as an alignment that keeps its path.
func bestStretch(query, target []uint8, shift, reach int) (found stretch) {
	var cells [1 + maxPiece]cell
	for i := max(0, -shift-reach); i < min(len(query), len(target)-shift+reach); i++ {
		from, to := max(0, i+shift-reach), min(len(target), i+shift+reach+1)
		row := cells[1+from : 1+to]
		top := advance(row, cells[from].best, point-1-int64(i*rowStep+from), &blosum62[query[i]%32], target[from:to])
		if score := int(top / point); score >= max(1, found.score) {
			start, end := int(point-1-top%point), from+slices.IndexFunc(row, func(c cell) bool { return c.best == top })
			found = stretch{score, start / rowStep, i + 1, start % rowStep, end + 1}
		}
	}
	return found
}

// advance turns a row into the next, and returns its best score. diagonal is the
// score before the row's first cell, and fresh that of starting there.
func advance(row []cell, diagonal, fresh int64, scores *[256]int8, letters []uint8) (top int64) {
	const open, extend = gapOpen * point, gapExtend * point
	var across int64
	for k, letter := range letters[:len(row)] {
		c := &row[k]
		paired := max(diagonal, fresh-int64(k)) + int64(scores[letter])*point
		diagonal = c.best
		c.down = max(c.down, diagonal-open) - extend
		entered := max(paired, c.down)
		c.best, top = max(entered, across), max(top, paired)
		across = max(across, entered-open) - extend
	}
	return top
}
