package classic

import (
	"fmt"
	"math"
	"math/rand/v2"

	"pleat/sequence/protein"
)

const (
	subsetSize       = 8
	enoughSolutions  = 400
	fewestSolutions  = 5
	mostDraws        = 100_000
	cdsstrIterations = 20
)

// cdsstr is Johnson's (1999) variable selection: self-consistent solutions from
// random subsets of eight references.
func (p *problem) cdsstr(seed uint64, classes int) (solutions []solution, warnings []string, err error) {
	start := protein.Composition{0.36, 0.06, 0.18, 0.12, 0.07, 0.21}
	if classes == len(protein.Summary) {
		start = protein.NewComposition([]float64{start.Of(protein.Helix), start.Of(protein.Sheet), start[protein.Turn], start[protein.Other]})
	}
	const size = subsetSize + 1
	random := rand.New(rand.NewPCG(seed, 0))
	all, first := places(len(p.spectra))
	drawn, gram, weights, splitter := all[:size], newMatrix(size, size), make([]float64, size), newSplitter(size)
	for draw := 0; draw < mostDraws && len(solutions) < enoughSolutions; draw++ {
		for i := 1; i < size; i++ {
			j := i + random.IntN(len(all)-i)
			all[i], all[j] = all[j], all[i]
		}
		for i, row := range drawn {
			for j, column := range drawn {
				gram[i][j] = p.gram[row][column]
			}
		}
		values, parts := splitter.split(gram, first[:size], johnsonRank)
		r := p.project(drawn, values, parts, weights)
		if r.rmsd > rmsdLimit {
			continue
		}
		guess, done := start, false
		for i := 0; i < cdsstrIterations && !done; i++ {
			next := r.solve(guess)
			guess, done = next, settled(guess, next)
		}
		if breach(guess) == 0 {
			solutions = append(solutions, solution{guess, p.redraw(drawn, r.weights)})
		}
	}
	const remedy = "check the concentration and baseline, cut a noisy end with --range, or try another method or --data"
	found := len(solutions)
	if found < fewestSolutions {
		return nil, nil, fmt.Errorf("too few solutions: %d of %d subsets of the references fit the spectrum, and %d are needed; %s", found, mostDraws, fewestSolutions, remedy)
	}
	if solutions = cdsstrHelixRule(solutions, p.johnsonHelix()); len(solutions) == 0 {
		return nil, nil, fmt.Errorf("too few solutions: none of %d passed the helix rule; %s", found, remedy)
	}
	if found < enoughSolutions {
		warnings = append(warnings, fmt.Sprintf("few solutions: %d subsets gave %d of the %d wanted, so the answer varies more with --seed", mostDraws, found, enoughSolutions))
	}
	return solutions, warnings, nil
}

// cdsstrHelixRule differs from helixRule in trusting no single solution's helix.
func cdsstrHelixRule(solutions []solution, johnson float64) []solution {
	helices := sortedHelices(solutions)
	top := helices[len(helices)-max(4, len(helices)/20)]
	switch {
	case johnson >= mostlyHelix:
		return withHelix(solutions, top-helixWindow, math.Inf(1))
	case johnson > muchHelix:
		return nearHelix(solutions, (johnson+top)/2)
	case johnson >= someHelix:
		return nearHelix(solutions, johnson)
	}
	return nearHelix(solutions, (johnson+max(0, helices[0]))/2)
}
