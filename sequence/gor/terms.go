package gor

// pair names two places in the window, counted from its start.
type pair struct{ first, second int }

// terms is what sets one version of the method apart.
type terms struct {
	pairs      []pair
	pairWeight float64
	// pseudocount is added to observed and expected counts alike. It was chosen
	// on held-out clusters, training on 500 chains; on 20,000 it hardly matters.
	pseudocount float64
}

var versions = map[int]terms{
	1: {nil, 0, 1},
	3: {pairsWhere(func(p pair) bool { return p.first == Reach || p.second == Reach }), 1, 20},
	4: {pairsWhere(func(pair) bool { return true }), 2.0 / window, 1},
}

func pairsWhere(keep func(pair) bool) []pair {
	var pairs []pair
	for first := range window {
		for second := first + 1; second < window; second++ {
			if p := (pair{first, second}); keep(p) {
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// Counts and weights share one layout of cells: a table of letters for each
// place in the window, then a table of letters × letters for each pair.
const (
	singleCells  = window * letters
	cellsPerPair = letters * letters
)

func (t terms) cells() int { return singleCells + len(t.pairs)*cellsPerPair }

func singleCell(place, letter int) int { return place*letters + letter }

func pairCell(index, first, second int) int {
	return singleCells + index*cellsPerPair + first*letters + second
}
