package vsm

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"pleat/internal/kernel"
	"pleat/internal/kernel/dense"
)

// Index searches unit vectors by cosine. It is immutable and safe for concurrent use.
//
// A float32 product gives each reference a rough distance, which settles most of
// them. Those near the boundary are scored in float64, so the answer does not
// depend on the processor.
type Index struct {
	vectors [][]float64
	packed  kernel.Packed
	origins []float32 // from which cosines are subtracted; far off for the padding
}

// Neighbour is a reference vector's place in its Index, and its cosine with a query.
type Neighbour struct {
	Place  int
	Cosine float64
}

const (
	// A rough distance is origin less the cosine. It is positive, so it sorts as its bits do.
	origin = 1 + 0x1p-12
	slack  = 4e-5 // above twice the error of float32, for MaxWords

	tileRows        = 6 // queries that the kernel takes at once; a part of a tile is slower than a whole
	cachedDistances = 400_000
)

// NewIndex indexes one or more vectors of the same length, and keeps them.
func NewIndex(vectors [][]float64) *Index {
	x := &Index{vectors: vectors, origins: slices.Repeat([]float32{math.MaxFloat32}, kernel.RoundUp(len(vectors)))}
	negated := kernel.NewMatrix(len(x.origins), len(vectors[0]))
	for i, vector := range vectors {
		x.origins[i] = origin
		narrow(negated.Row(i), vector, -1)
	}
	x.packed.PackTransposed(negated)
	return x
}

func narrow(dst []float32, vector []float64, scale float64) {
	for j, value := range vector {
		dst[j] = float32(scale * value)
	}
}

// Nearest returns up to k neighbours of each query, the nearest first. Cosines
// are rounded to 1e-9, and of equals the earlier reference wins: short
// segments tie all the time.
func (x *Index) Nearest(queries [][]float64, k int) [][]Neighbour {
	nearest := make([][]Neighbour, len(queries))
	x.Search(queries, k, func(q int, places []int) {
		nearest[q] = x.best(make([]Neighbour, 0, len(places)), queries[q], places, len(places))
	})
	return nearest
}

// Search gives visit the places of each query's Nearest, in no useful order,
// which is several times faster. The slice is reused.
func (x *Index) Search(queries [][]float64, k int, visit func(query int, places []int)) {
	s := searches.Get().(*search)
	defer searches.Put(s)
	width, size := len(x.origins), len(x.vectors[0])
	most := tileRows * max(1, min(8, cachedDistances/tileRows/width))
	for from := 0; from < len(queries); from += most {
		rows := min(most, len(queries)-from)
		padded := (rows + tileRows - 1) / tileRows * tileRows
		tile, distances := kernel.View(padded, size, resize(&s.tile, padded*size)), kernel.View(padded, width, resize(&s.distances, padded*width))
		for i := range rows {
			narrow(tile.Row(i), queries[from+i], 1)
		}
		kernel.MulAdd(distances, tile, &x.packed, kernel.Repeat(padded, x.origins))
		for i := range rows {
			candidates := s.screen(distances.Row(i), k)
			visit(from+i, s.settle(x, queries[from+i], distances.Row(i), candidates, min(k, len(x.vectors))))
		}
	}
}

// search is the memory that one goroutine reuses from query to query.
type search struct {
	tile, distances, least, rough []float32
	places, doubtful              []int
	scored                        []Neighbour
}

var searches = sync.Pool{New: func() any { return new(search) }}

func resize[T any](buffer *[]T, size int) []T {
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	return *buffer
}

// screen returns places among which are the k nearest. Of any groups of references,
// the kth nearest is no nearer than the kth nearest reference.
func (s *search) screen(distances []float32, k int) []int {
	least := resize(&s.least, min(len(distances), kernel.RoundUp(max(3*k, 128))))
	for from := copy(least, distances); from < len(distances); from += len(least) {
		dense.Lower(least, distances[from:min(from+len(least), len(distances))])
	}
	_, limit := bracket(least, k)
	return dense.Below(resize(&s.places, len(distances)), distances, limit)
}

// settle returns the k nearest of the candidates, in their place.
func (s *search) settle(x *Index, query []float64, distances []float32, candidates []int, k int) []int {
	rough := resize(&s.rough, len(candidates))
	for i, place := range candidates {
		rough[i] = distances[place]
	}
	sure, limit := bracket(rough, k)
	doubtful, kept, doubted := resize(&s.doubtful, len(candidates)), 0, 0
	for i, place := range candidates { // storing first and counting after spares mispredicted branches
		candidates[kept], doubtful[doubted] = place, place
		kept, doubted = kept+oneIf(rough[i] < sure), doubted+oneIf(rough[i] >= sure)&oneIf(rough[i] < limit)
	}
	s.scored = x.best(s.scored[:0], query, doubtful[:doubted], k-kept)
	for _, n := range s.scored {
		candidates[kept] = n.Place
		kept++
	}
	return candidates[:kept]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// bracket returns a distance that is surely below the kth least, and one that is
// surely above. It counts them in bins, 32 to each doubling.
func bracket(distances []float32, k int) (low, high float32) {
	const shift, first, bins = 18, (127 - 13) << 5, 15 << 5 // from 2⁻¹³ to 4
	var counts [bins + 1]int32
	for _, distance := range distances {
		counts[min(math.Float32bits(distance)>>shift-first, bins)]++
	}
	for bin, count := range counts[:bins] {
		if k -= int(count); k <= 0 {
			from, to := math.Float32frombits(uint32(first+bin)<<shift), math.Float32frombits(uint32(first+bin+1)<<shift)
			return from - slack, to + slack
		}
	}
	return 0, math.MaxFloat32
}

// best appends the k best of places to an empty slice, in order.
func (x *Index) best(best []Neighbour, query []float64, places []int, k int) []Neighbour {
	for _, place := range places {
		n := Neighbour{place, math.RoundToEven(1e9*floats.Dot(query, x.vectors[place])) / 1e9}
		before := func(other Neighbour) bool {
			return n.Cosine > other.Cosine || n.Cosine == other.Cosine && n.Place < other.Place
		}
		if len(best) < k {
			best = append(best, n)
		} else if k <= 0 || !before(best[k-1]) {
			continue
		}
		at := len(best) - 1
		for ; at > 0 && before(best[at-1]); at-- {
			best[at] = best[at-1]
		}
		best[at] = n
	}
	return best
}
