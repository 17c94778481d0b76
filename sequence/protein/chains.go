package protein

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// Chain is a sequence with one state per residue.
type Chain struct {
	Sequence
	States States
	// ThreeState marks labels that were reduced to H, E and C at their source,
	// and so say nothing about the eight states.
	ThreeState bool
	// Cluster is shared by homologues. It is empty when they are not known.
	Cluster string
}

// Labelled returns the chains that have a residue to learn from. It fails if
// a chain has more or fewer states than residues.
func Labelled(chains []Chain) ([]Chain, error) {
	kept := make([]Chain, 0, len(chains))
	for _, chain := range chains {
		if len(chain.States) != len(chain.Residues) {
			return nil, fmt.Errorf("chain %q has %d residues and %d states", chain.ID, len(chain.Residues), len(chain.States))
		}
		if strings.ContainsAny(string(chain.States), string(Eight)) {
			kept = append(kept, chain)
		}
	}
	return kept, nil
}

// ReadChains reads a 3line file of DSSP states, as ReadRecords does. A header
// may say states=3, states=8 and cluster=NAME. Without states=, a chain
// labelled only H, E and C counts as ThreeState, unless it is short enough to
// be a lone helix and others in the file use eight states.
func ReadChains(r io.Reader, file string) ([]Chain, error) {
	const loneHelix = 100 // residues
	var (
		count     int
		doubtful  []int
		usesEight bool
	)
	check := func(labels string) error {
		_, err := ParseStates(labels)
		return err
	}
	chains, err := ReadRecords(r, file, check, func(record Record) Chain {
		chain := Chain{Sequence: record.Sequence}
		chain.States, _ = ParseStates(record.Labels) // checked
		eight := chain.States.UsesEight()
		usesEight, chain.ThreeState = usesEight || eight, !eight && !slices.Contains(record.Notes, "states=8")
		for _, note := range record.Notes {
			if cluster, ok := strings.CutPrefix(note, "cluster="); ok {
				chain.Cluster = cluster
			}
		}
		if len(chain.States) <= loneHelix && !slices.Contains(record.Notes, "states=3") {
			doubtful = append(doubtful, count)
		}
		count++
		return chain
	})
	if err == nil && usesEight {
		for _, i := range doubtful {
			chains[i].ThreeState = false
		}
	}
	return chains, err
}
