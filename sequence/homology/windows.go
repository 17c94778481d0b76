package homology

import (
	"iter"
	"slices"

	"pleat/internal/kernel"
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
		var scores []int16
		for i := range len(query) {
			window := narrowWindow(codes, i+wallWidth)
			nearest = nearest[:0]
			for shape := range shapes {
				positions := x.seeds.matches(codes, i+wallWidth, shape)
				scores = slices.Grow(scores[:0], len(positions))[:len(positions)]
				kernel.ScoreWindows(scores, &window, x.text, positions, withoutWalls, 0)
				nearest = keepBest(nearest, k, positions, scores)
			}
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

// ignored is the code of a place that is too far from the centre to count.
const ignored = wall + 1

// withoutWalls scores a wall as an unknown residue, and an ignored place as 0.
var withoutWalls = func() *kernel.Substitutions {
	scores := new(kernel.Substitutions)
	for a := range wall + 1 {
		for b := range wall + 1 {
			scores[a][b] = blosum62[min(a, unknown)][min(b, unknown)]
		}
	}
	return scores
}()

func narrowWindow(codes []uint8, centre int) kernel.Window {
	window := *windowAt(codes, centre)
	for place := range window {
		if offset := place - kernel.WindowReach; max(offset, -offset) > WindowReach {
			window[place] = ignored
		}
	}
	return window
}

// keepBest merges the windows at positions in the text into nearest, up to k in all.
func keepBest(nearest []Window, k int, positions []int32, scores []int16) []Window {
	for n, score := range scores {
		w, rank := Window{Centre: int(positions[n]), Score: int(score)}, len(nearest)
		for rank > 0 && nearest[rank-1].Score < w.Score {
			rank--
		}
		if rank < k && !slices.Contains(nearest, w) { // both shapes can find one window
			nearest = slices.Insert(nearest, rank, w)[:min(len(nearest)+1, k)]
		}
	}
	return nearest
}
