package homology

import (
	"iter"
	"slices"

	"pleat/sequence/protein"
)

// WindowReach is the number of residues on each side of a Window's centre.
const WindowReach = 9

// Window is a stretch of the library that resembles one of the query.
type Window struct {
	// Target is the sequence's place in the library, and Centre a position in it.
	Target, Centre int
	// Score is the sum of BLOSUM62 scores, without gaps. A position beyond the
	// end of either sequence scores as an unknown residue.
	Score int
}

// NearestWindows yields each position of a query with up to k windows that
// score highest against the window centred there, the best first. Only windows
// that share a seed with it are tried. The slice is reused.
func (x *Index) NearestWindows(query protein.Residues, k int) iter.Seq2[int, []Window] {
	return func(yield func(int, []Window) bool) {
		codes, nearest := encode(query), make([]Window, 0, k+1)
		for i := range len(query) {
			nearest = x.nearestTo(codes, i+wallWidth, k, nearest[:0])
			for n, w := range nearest {
				p := x.pieces[x.pieceAt(w.Centre)]
				nearest[n] = Window{p.sequence, w.Centre - p.origin, w.Score}
			}
			if !yield(i, nearest) {
				return
			}
		}
	}
}

// nearestTo gives each Centre as a position in the text.
func (x *Index) nearestTo(codes []uint8, centre, k int, nearest []Window) []Window {
	const width = 2*WindowReach + 1
	var scores [width][32]int8
	for place := range scores {
		for code := range wall + 1 {
			scores[place][code] = int8(substitution(min(codes[centre-WindowReach+place], unknown), min(code, unknown)))
		}
	}
	for shape := range shapes {
		for _, position := range x.seeds.matches(codes, centre, shape) {
			w := Window{Centre: int(position)}
			for place, code := range (*[width]uint8)(x.text[w.Centre-WindowReach:]) {
				w.Score += int(scores[place][code%32])
			}
			rank := len(nearest)
			for rank > 0 && nearest[rank-1].Score < w.Score {
				rank--
			}
			if rank < k && !slices.Contains(nearest, w) { // both shapes can find one window
				nearest = slices.Insert(nearest, rank, w)[:min(len(nearest)+1, k)]
			}
		}
	}
	return nearest
}
