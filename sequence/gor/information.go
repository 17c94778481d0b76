package gor

import (
	"math"

	"pleat/sequence/protein"
)

// information holds, for each state but coil, the log odds against coil that
// each cell adds, and those that hold before any residue is seen.
type information struct {
	weights [][]float64
	prior   []float64
}

// newInformation leaves unknown residues without information.
func newInformation(t terms, c counts, l labelling) information {
	coil, observed := len(l.alphabet)-1, l.gather(c)
	var total byState
	for letter := range letters {
		for state, n := range observed(singleCell(Reach, letter)) {
			total[state] += n
		}
	}
	in := information{weights: make([][]float64, coil), prior: make([]float64, coil)}
	for state := range coil {
		in.weights[state] = make([]float64, t.cells())
		in.prior[state] = math.Log((total[state] + 0.5) / (total[coil] + 0.5))
	}

	// fill sets a cell's weights, given the odds of the states expected in it,
	// and returns the factor by which its counts change those odds.
	fill := func(cell int, odds byState, weight float64) (factor byState) {
		n := observed(cell)
		scale := n.sum() / max(odds.sum(), math.SmallestNonzeroFloat64)
		for state := range coil + 1 {
			factor[state] = (n[state] + t.pseudocount) / (odds[state]*scale + t.pseudocount)
		}
		for state := range coil {
			in.weights[state][cell] = weight * math.Log(factor[state]/factor[coil])
		}
		return factor
	}

	var singles [window][letters]byState
	for place := range window {
		for _, letter := range informative {
			singles[place][letter] = fill(singleCell(place, letter), total, 1)
		}
	}
	for index, p := range t.pairs {
		for _, a := range informative {
			for _, b := range informative {
				odds := total
				for state := range odds {
					odds[state] *= singles[p.first][a][state] * singles[p.second][b][state]
				}
				fill(pairCell(index, a, b), odds, t.pairWeight)
			}
		}
	}
	return in
}

// informative lists every letter but protein.Unknown.
var informative = func() (list []int) {
	for letter := range letters {
		if letter != protein.Unknown {
			list = append(list, letter)
		}
	}
	return list
}()
