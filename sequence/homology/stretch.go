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

// bestStretch runs Gotoh's recurrence. It needs one row of memory, and
// is several times as fast as an alignment that keeps its path.
func bestStretch(query, target []uint8) (found stretch) {
	var cells [maxPiece]cell
	row := cells[:len(target)]
	for i, letter := range query {
		top := advance(row, point-1-int64(i*rowStep), &blosum62[letter], target)
		if score := int(top / point); score >= max(1, found.score) {
			start, end := int(point-1-top%point), slices.IndexFunc(row, func(c cell) bool { return c.best == top })
			found = stretch{score, start / rowStep, i + 1, start % rowStep, end + 1}
		}
	}
	return found
}

// advance turns a row into the next, and returns its best score. fresh is the
// score of starting at its first cell.
func advance(row []cell, fresh int64, scores *[32]int8, letters []uint8) (top int64) {
	const open, extend = gapOpen * point, gapExtend * point
	var diagonal, across int64
	for k, letter := range letters[:len(row)] {
		c := &row[k]
		paired := max(diagonal, fresh-int64(k)) + int64(scores[letter%32])*point
		diagonal = c.best
		c.down = max(c.down, diagonal-open) - extend
		entered := max(paired, c.down)
		c.best, top = max(entered, across), max(top, paired)
		across = max(across, entered-open) - extend
	}
	return top
}
