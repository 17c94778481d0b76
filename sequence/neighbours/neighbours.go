// Package neighbours predicts structure from a library of labelled chains, in
// two ways. A Model lets the library's nearest windows vote, which needs no
// relative of the query. Lifted copies from a real homologue where there is
// one, and otherwise leaves another predictor's answer as it is.
package neighbours

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pleat/sequence/homology"
	"pleat/sequence/protein"
)

// Options configures a library.
type Options struct {
	// Reduction defines the three states. Empty means protein.Standard.
	Reduction protein.Reduction
}

// Model is an indexed library.
type Model struct {
	chains       []protein.Chain
	reduction    protein.Reduction
	index        *homology.Index
	three, eight labels
}

// Fit indexes the chains that have a labelled residue.
func (o Options) Fit(ctx context.Context, chains []protein.Chain) (*Model, error) {
	chains, err := protein.Labelled(chains)
	if err != nil {
		return nil, err
	}
	m := &Model{chains: chains, reduction: cmp.Or(o.Reduction, protein.Standard)}
	library := make([]protein.Residues, len(chains))
	for i := range chains {
		chains[i].Profile, library[i] = nil, chains[i].Residues
	}
	if len(library) == 0 {
		return nil, errors.New("the library has no labelled residue")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m.three = newLabels(m.chains, protein.Three, func(c protein.Chain) protein.States { return c.States.Reduce(m.reduction) })
	m.eight = newLabels(m.chains, protein.Eight, func(c protein.Chain) protein.States {
		if c.ThreeState {
			return ""
		}
		return c.States
	})
	if m.index, err = homology.NewIndex(library); err != nil {
		return nil, err
	}
	return m, nil
}

// labels holds the library's states as places in one alphabet.
type labels struct {
	ofChain [][]int8
	shares  []float64 // of each state, or nil if nothing is labelled
}

func newLabels(chains []protein.Chain, alphabet protein.Alphabet, statesOf func(protein.Chain) protein.States) labels {
	l := labels{ofChain: make([][]int8, len(chains))}
	counts, total := slices.Repeat([]float64{1}, len(alphabet)), float64(len(alphabet))
	for c, chain := range chains {
		states := statesOf(chain)
		l.ofChain[c] = make([]int8, len(states))
		for i := range len(states) {
			state := alphabet.Index(states[i])
			if l.ofChain[c][i] = int8(state); state >= 0 {
				counts[state]++
				total++
			}
		}
	}
	if total > float64(len(alphabet)) {
		for _, count := range counts {
			l.shares = append(l.shares, count/total)
		}
	}
	return l
}

// at returns the state of a residue, unless it is masked or there is none.
func (l *labels) at(chain, position int) (state int, ok bool) {
	states := l.ofChain[chain]
	if position < 0 || position >= len(states) {
		return 0, false
	}
	return int(states[position]), states[position] >= 0
}

// appendNormalised adds a row of probabilities in proportion to weights.
func appendNormalised(probabilities []float32, weights []float64) []float32 {
	sum := 0.0
	for _, weight := range weights {
		sum += weight
	}
	for _, weight := range weights {
		probabilities = append(probabilities, float32(weight/sum))
	}
	return probabilities
}
