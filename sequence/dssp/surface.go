package dssp

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"pleat/internal/input"
)

// DSSP's radii, each with that of a water molecule added.
const (
	water                               = 1.4
	radiusN, radiusCA, radiusC, radiusO = 1.65 + water, 1.87 + water, 1.76 + water, 1.4 + water
	radiusSide                          = 1.8 + water
)

const dotCount = 401

type dot struct{ x, y, z float32 }

// sphereDots is a Fibonacci lattice on the unit sphere.
var sphereDots = sync.OnceValue(func() (dots *[dotCount]dot) {
	dots = new([dotCount]dot)
	for k := range dots {
		i := float64(k - dotCount/2)
		latitude, longitude := math.Asin(2*i/dotCount), 2*math.Pi*i/math.Phi
		dots[k] = dot{float32(math.Sin(longitude) * math.Cos(latitude)), float32(math.Cos(longitude) * math.Cos(latitude)), float32(math.Sin(latitude))}
	}
	return dots
})

// cover is the cap that a neighbour buries: the dots whose projection on toward
// exceeds height.
type cover struct {
	toward dot
	height float32
}

// Accessibility returns the area of each of Residues that water can touch, in
// Å², by Shrake and Rupley's count of dots. Only protein shields.
func (a *Assignment) Accessibility() ([]float64, error) {
	var (
		centres []r3.Vec
		radii   []float64
		owners  []int
	)
	for i, r := range a.Residues {
		centres, radii = append(append(centres, r.N, r.CA, r.C, r.O), r.Side...), append(radii, radiusN, radiusCA, radiusC, radiusO)
		for range r.Side {
			radii = append(radii, radiusSide)
		}
		for len(owners) < len(centres) {
			owners = append(owners, i)
		}
	}
	exposed := make([]int, len(centres))
	// Sorted roughly by size: the large caps leave few dots for the rest to test.
	var covers [4][]cover
	const crowd = 200 // a protein has about 17 atoms in such a cube
	err := eachCell(centres, 2*radiusCA, crowd, func(inside, around []int32) {
		for _, i := range inside {
			for k := range covers {
				covers[k] = covers[k][:0]
			}
			centre, radius := centres[i], radii[i]
			for _, j := range around {
				d, other := r3.Sub(centres[j], centre), radii[j]
				if squared := r3.Norm2(d); squared < (radius+other)*(radius+other) && j != i {
					rank := min(len(covers)-1, int(squared/7))
					height := (squared + radius*radius - other*other) / (2 * radius)
					covers[rank] = append(covers[rank], cover{dot{float32(d.X), float32(d.Y), float32(d.Z)}, float32(height)})
				}
			}
			exposed[i] = countExposed(covers[:])
		}
	})
	if err != nil {
		return nil, &input.ParseError{File: a.Structure.File, Err: err}
	}
	areas := make([]float64, len(a.Residues))
	for i, count := range exposed {
		areas[owners[i]] += 4 * math.Pi * radii[i] * radii[i] * float64(count) / dotCount
	}
	return areas, nil
}

func countExposed(covers [][]cover) int {
	dots := *sphereDots()
	left := dots[:]
	for _, group := range covers {
		for _, c := range group {
			kept := 0
			for _, d := range left {
				// The sign bit stands in for a branch that could not be predicted.
				left[kept] = d
				kept += int(math.Float32bits(d.x*c.toward.x+d.y*c.toward.y+d.z*c.toward.z-c.height) >> 31)
			}
			if left = left[:kept]; kept == 0 {
				return 0
			}
		}
	}
	return len(left)
}
