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

var backboneRadii = [...]float64{radiusN, radiusCA, radiusC, radiusO}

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
	atoms := 0
	for _, r := range a.Residues {
		atoms += len(backboneRadii) + len(r.Side)
	}
	centres, radii := make([]r3.Vec, 0, atoms), make([]float64, 0, atoms)
	for _, r := range a.Residues {
		centres, radii = append(append(centres, r.N, r.CA, r.C, r.O), r.Side...), append(radii, backboneRadii[:]...)
		for range r.Side {
			radii = append(radii, radiusSide)
		}
	}
	exposed, err := exposedDots(centres, radii)
	if err != nil {
		return nil, &input.ParseError{File: a.Structure.File, Err: err}
	}
	areas, atom := make([]float64, len(a.Residues)), 0
	for i, r := range a.Residues {
		for end := atom + len(backboneRadii) + len(r.Side); atom < end; atom++ {
			areas[i] += 4 * math.Pi * radii[atom] * radii[atom] * float64(exposed[atom]) / dotCount
		}
	}
	return areas, nil
}

// exposedDots counts, for each sphere, the dots that lie in no other.
func exposedDots(centres []r3.Vec, radii []float64) ([]int16, error) {
	const (
		reach = 2 * radiusCA
		crowd = 200 // a protein has about 17 atoms in such a cube
	)
	exposed := make([]int16, len(centres))
	// Sorted roughly by size: the large caps leave few dots for the rest to test.
	var covers [6][]cover
	var near []int32
	err := eachCell(centres, reach, crowd, func(inside, around []point) {
		for _, own := range inside {
			for k := range covers {
				covers[k] = covers[k][:0]
			}
			radius := radii[own.index]
			near = within(near, around, own.Vec, radius+radiusCA)
			for _, k := range near {
				d, other := r3.Sub(around[k].Vec, own.Vec), radii[around[k].index]
				if squared := r3.Norm2(d); squared < (radius+other)*(radius+other) && around[k].index != own.index {
					rank := min(len(covers)-1, int(squared/5))
					height := (squared + radius*radius - other*other) / (2 * radius)
					covers[rank] = append(covers[rank], cover{dot{float32(d.X), float32(d.Y), float32(d.Z)}, float32(height)})
				}
			}
			exposed[own.index] = int16(countExposed(covers[:]))
		}
	})
	return exposed, err
}

func countExposed(covers [][]cover) int {
	dots := *sphereDots()
	left := dots[:]
	for _, group := range covers {
		for _, c := range group {
			kept := 0
			for _, d := range left {
				left[kept] = d // with no branch, as in within
				kept += int(math.Float32bits(d.x*c.toward.x+d.y*c.toward.y+d.z*c.toward.z-c.height) >> 31)
			}
			if left = left[:kept]; kept == 0 {
				return 0
			}
		}
	}
	return len(left)
}
