package dssp

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

var errOverlap = errors.New("its atoms lie on top of each other; check that the coordinates are in ångströms, and that models are separated by MODEL and ENDMDL")

// eachCell divides space into cubes whose side is reach. For each occupied
// cube, in no fixed order, it gives visit the points inside and all those
// within reach of any of them, with some more.
//
// More than crowd points in one cube is an error: time would be quadratic.
func eachCell(points []r3.Vec, reach float64, crowd int, visit func(inside, around []int32)) error {
	cells := map[[3]int32][]int32{}
	for i, p := range points {
		key := [3]int32{int32(math.Floor(p.X / reach)), int32(math.Floor(p.Y / reach)), int32(math.Floor(p.Z / reach))}
		if cells[key] = append(cells[key], int32(i)); len(cells[key]) > crowd {
			return errOverlap
		}
	}
	var around []int32
	for key, inside := range cells {
		around = around[:0]
		for k := range int32(27) {
			around = append(around, cells[[3]int32{key[0] + k/9 - 1, key[1] + k/3%3 - 1, key[2] + k%3 - 1}]...)
		}
		visit(inside, around)
	}
	return nil
}
