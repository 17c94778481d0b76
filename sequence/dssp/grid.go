package dssp

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

var errOverlap = errors.New("its atoms lie on top of each other; check that the coordinates are in ångströms, and that models are separated by MODEL and ENDMDL")

// point is a position and its index among those given.
type point struct {
	r3.Vec
	index int
}

func squaredDistance(p, q r3.Vec) float64 { return r3.Norm2(r3.Sub(p, q)) }

// A cell's key packs its three coordinates, so that a step along an axis adds a constant.
const stepZ, stepY, stepX = 1, 1 << 20, 1 << 40

// eachCell divides space into cubes whose side is reach. For each occupied
// cube it gives visit the points inside and all those within reach of any of
// them, with some more.
//
// More than crowd points in one cube is an error: time would be quadratic.
func eachCell(positions []r3.Vec, reach float64, crowd int, visit func(inside, around []point)) error {
	type entry struct{ key, index int64 }
	along := func(coordinate float64) int64 { return int64(math.Floor(coordinate / reach)) }
	entries := make([]entry, len(positions))
	for i, p := range positions {
		entries[i] = entry{stepX*along(p.X) + stepY*along(p.Y) + stepZ*along(p.Z), int64(i)}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	// In that order the 27 cubes about one are nine stretches, which only ever move on.
	var starts [9]int
	var inside, around []point
	collect := func(points []point, from int, lastKey int64) []point {
		for ; from < len(entries) && entries[from].key <= lastKey; from++ {
			points = append(points, point{positions[entries[from].index], int(entries[from].index)})
		}
		return points
	}
	for first := 0; first < len(entries); first += len(inside) {
		key := entries[first].key
		if inside, around = collect(inside[:0], first, key), around[:0]; len(inside) > crowd {
			return errOverlap
		}
		for k := range int64(len(starts)) {
			middle := key + stepX*(k/3-1) + stepY*(k%3-1)
			for starts[k] < len(entries) && entries[starts[k]].key < middle-stepZ {
				starts[k]++
			}
			around = collect(around, starts[k], middle+stepZ)
		}
		visit(inside, around)
	}
	return nil
}

// within returns the places of the points nearer to centre than reach, in the
// memory of room.
func within(room []int32, points []point, centre r3.Vec, reach float64) []int32 {
	room, kept := slices.Grow(room[:0], len(points))[:len(points)], 0
	for k := range points {
		// The sign bit stands in for a branch that could not be predicted.
		room[kept] = int32(k)
		kept += int(math.Float64bits(squaredDistance(points[k].Vec, centre)-reach*reach) >> 63)
	}
	return room[:kept]
}
