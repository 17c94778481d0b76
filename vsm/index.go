package vsm

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"pleat/internal/kernel"
)

// Tiles of this size keep their cosines in cache.
const queryTile, referenceTile = 48, 512

// Index searches unit vectors by cosine. It is immutable and safe for concurrent use.
//
// A float32 product screens the references, and those that pass are scored in
// float64, so the answer does not depend on the processor.
type Index struct {
	vectors [][]float64
	tiles   []kernel.Packed
}

// Neighbour is a reference vector's place in its Index, and its cosine with a query.
type Neighbour struct {
	Place  int
	Cosine float64
}

// NewIndex indexes one or more vectors of the same length, and keeps them.
func NewIndex(vectors [][]float64) *Index {
	x := &Index{vectors: vectors, tiles: make([]kernel.Packed, (len(vectors)+referenceTile-1)/referenceTile)}
	for t := range x.tiles {
		x.tiles[t].PackTransposed(narrowed(vectors[t*referenceTile:], referenceTile))
	}
	return x
}

// narrowed returns the first vectors as a matrix, padded with zeros to the given rows.
func narrowed(vectors [][]float64, rows int) kernel.Matrix {
	m := kernel.NewMatrix(rows, len(vectors[0]))
	for i, vector := range vectors[:min(rows, len(vectors))] {
		for j, value := range vector {
			m.Data[i*m.Stride+j] = float32(value)
		}
	}
	return m
}

var cosineTiles = sync.Pool{New: func() any { return new([queryTile * referenceTile]float32) }}

// Nearest returns up to k neighbours of each query, the nearest first. Cosines
// are rounded to 1e-9, and of equals the earlier reference wins: short
// segments tie all the time.
func (x *Index) Nearest(queries [][]float64, k int) [][]Neighbour {
	k = min(k, len(x.vectors))
	nearest := make([][]Neighbour, len(queries))
	buffer := cosineTiles.Get().(*[queryTile * referenceTile]float32)
	defer cosineTiles.Put(buffer)
	for from := 0; from < len(queries); from += queryTile {
		rows := min(queryTile, len(queries)-from)
		tile, cosines := narrowed(queries[from:], rows), kernel.View(rows, referenceTile, buffer[:])
		for t := range x.tiles {
			kernel.Mul(cosines, tile, &x.tiles[t])
			first := t * referenceTile
			for i := range rows {
				nearest[from+i] = x.improve(nearest[from+i], k, queries[from+i], first, cosines.Row(i)[:min(referenceTile, len(x.vectors)-first)])
			}
		}
	}
	return nearest
}

// improve merges the references from first on into the k best, given their rough cosines.
func (x *Index) improve(best []Neighbour, k int, query []float64, first int, rough []float32) []Neighbour {
	const slack = 1e-5 // above the error of float32
	floor := float32(-2)
	if best == nil {
		best = make([]Neighbour, 0, k)
	} else if len(best) == k {
		floor = float32(best[k-1].Cosine) - slack
	}
	for j, cosine := range rough {
		if cosine < floor {
			continue
		}
		n := Neighbour{first + j, math.RoundToEven(1e9*floats.Dot(query, x.vectors[first+j])) / 1e9}
		if len(best) < k {
			best = append(best, n)
		} else if n.Cosine <= best[k-1].Cosine {
			continue
		}
		at := len(best) - 1
		for ; at > 0 && best[at-1].Cosine < n.Cosine; at-- {
			best[at] = best[at-1]
		}
		if best[at] = n; len(best) == k {
			floor = float32(best[k-1].Cosine) - slack
		}
	}
	return best
}
