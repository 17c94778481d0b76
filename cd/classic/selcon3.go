package classic

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pleat/sequence/protein"
)

const (
	selconFewestSpectra = 3
	selconHighestRank   = 7
	selconIterations    = 50
)

// candidate is a projection with its latest solution.
type candidate struct {
	projection
	composition protein.Composition
}

// selcon3 is the self-consistent method of Sreerama, Venyaminov and Woody
// (1999). The query joins its nearest references with a guess at its own
// fractions, and the guess is replaced by the solution until it settles.
func (p *problem) selcon3() (solutions []solution, warnings []string, err error) {
	all, first := places(len(p.spectra))
	splitter := newSplitter(len(all))
	var subsets [][]candidate // by size, then by rank
	for size := selconFewestSpectra; size <= len(all); size++ {
		values, parts := splitter.split(p.gram, first[:size], selconHighestRank)
		ranks := make([]candidate, len(parts))
		for k := range ranks {
			ranks[k].projection = p.project(all[:size], values, parts[:k+1], make([]float64, size))
		}
		subsets = append(subsets, ranks)
	}

	var chosen []candidate
	var widened float64
	guess, done := p.compositions[1], false
	for i := 0; i < selconIterations && !done; i++ {
		if chosen, widened = choose(subsets, guess); len(chosen) == 0 {
			return nil, nil, errors.New("no subset of the references gives a solution; check the spectrum's units")
		}
		solutions = solutions[:0]
		for _, c := range chosen {
			solutions = append(solutions, solution{composition: c.composition})
		}
		next := mean(solutions).composition
		guess, done = next, settled(guess, next)
	}
	if !done {
		warnings = append(warnings, fmt.Sprintf("the guess had not settled after %d iterations", selconIterations))
	}
	if widened > 0 {
		warnings = append(warnings, fmt.Sprintf("no solution passed the sum and fraction rules until they were widened %.3g times", 1+widened/5))
	}

	const rmsdStep = 0.01
	closest := slices.MinFunc(chosen, func(a, b candidate) int { return cmp.Compare(a.rmsd, b.rmsd) }).rmsd
	limit := max(rmsdLimit, rmsdStep*math.Ceil(closest/rmsdStep), closest)
	if limit > rmsdLimit {
		warnings = append(warnings, fmt.Sprintf("no solution fits the spectrum within %g Δε, so the limit was widened to %.2f", rmsdLimit, limit))
	}
	solutions = solutions[:0]
	for _, c := range chosen {
		if c.rmsd <= limit {
			solutions = append(solutions, solution{c.composition, p.redraw(all, c.weights)})
		}
	}
	if kept := helixRule(solutions, p.johnsonHelix()); len(kept) > 0 {
		return kept, warnings, nil
	}
	return solutions, append(warnings, "no solution passed the helix rule, so it fell back to SELCON2"), nil
}

// choose solves every candidate for a guess, and returns from each subset the
// one whose sum is nearest 1 among those that pass. The rules are widened as
// often as it takes for any to pass.
func choose(subsets [][]candidate, guess protein.Composition) (chosen []candidate, widened float64) {
	widened = math.Inf(1)
	for _, ranks := range subsets {
		for k := range ranks {
			ranks[k].composition = ranks[k].solve(guess)
			widened = min(widened, breach(ranks[k].composition))
		}
	}
	for _, ranks := range subsets {
		best := -1
		for k, c := range ranks {
			if breach(c.composition) <= widened && (best < 0 || sumError(c.composition) < sumError(ranks[best].composition)) {
				best = k
			}
		}
		if best >= 0 {
			chosen = append(chosen, ranks[best])
		}
	}
	return chosen, widened
}
