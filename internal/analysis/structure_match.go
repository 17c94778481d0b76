package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pleat/eval"
	"pleat/sequence/dssp"
	"pleat/sequence/protein"
	"pleat/sequence/structure"
)

// LaidChain is a structure's states, laid along a chain of the construct.
type LaidChain struct {
	// States is masked where the structure has nothing: tags, insertions and
	// unresolved residues.
	States  protein.States
	Unsure  []bool // where a predicted structure has LowConfidence
	Matches []ChainMatch
}

// ChainMatch says how a chain of the structure fits the construct.
type ChainMatch struct {
	Chain string `json:"chain"`
	// First and Last are residues of the construct, from 1.
	First     int `json:"first"`
	Last      int `json:"last"`
	Aligned   int `json:"aligned"`
	Identical int `json:"identical"`
	// Mutations read from the structure to the construct, in the construct's numbering.
	Mutations []string `json:"mutations,omitempty"`
}

// candidate is a chain of the structure that is related to a sequence.
type candidate struct {
	dssp.Chain
	structure.Alignment
	merit int // identical residues that have a state
}

// candidatesFor returns the related chains, the one that resolves most first.
func candidatesFor(construct protein.Residues, chains []dssp.Chain) (candidates []candidate, err error) {
	alignments := map[protein.Residues]structure.Alignment{}
	for _, chain := range chains {
		alignment, ok := alignments[chain.Residues]
		if !ok {
			if alignment, err = structure.Align(construct, chain.Residues); err != nil {
				return nil, fmt.Errorf("chain %s: %w", chain.AuthorID, err)
			}
			alignments[chain.Residues] = alignment
		}
		if !alignment.Related {
			continue
		}
		c := candidate{Chain: chain, Alignment: alignment}
		for i, place := range alignment.Places {
			if place != structure.Unaligned && chain.States[place] != protein.Masked && chain.Residues[place] == construct[i] {
				c.merit++
			}
		}
		candidates = append(candidates, c)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	return candidates, nil
}

// layChain takes the chain that resolves most of the construct, and then any
// that cover other parts of it, as those of a cleaved protein do. What is left
// is sought on its own, because a circular permutation, a tandem repeat or a
// fusion has its parts in another order than the structure.
func layChain(construct protein.Residues, chains []dssp.Chain) (LaidChain, error) {
	const shortestPart = 20 // residues
	laid := LaidChain{Unsure: make([]bool, len(construct))}
	states, covered := slices.Repeat([]byte{protein.Masked}, len(construct)), make([]bool, len(construct))
	lay := func(c candidate, from int) {
		match, unsure := ChainMatch{Chain: c.AuthorID, Aligned: c.Aligned, Identical: c.Identical}, Unsure(c.Chain, LowConfidence)
		for k, place := range c.Places {
			i := from + k
			if place == structure.Unaligned || covered[i] {
				continue
			}
			covered[i], states[i], laid.Unsure[i] = true, c.States[place], unsure[place]
			match.First, match.Last = cmp.Or(match.First, i+1), i+1
			if was := c.Residues[place]; was != construct[i] && was != 'X' && construct[i] != 'X' {
				match.Mutations = append(match.Mutations, fmt.Sprintf("%c%d%c", was, i+1, construct[i]))
			}
		}
		laid.Matches = append(laid.Matches, match)
	}
	candidates, err := candidatesFor(construct, chains)
	if err != nil {
		return laid, err
	}
	for _, c := range candidates {
		overlap := 0
		for i, place := range c.Places {
			if place != structure.Unaligned && covered[i] {
				overlap++
			}
		}
		if 10*overlap <= c.Aligned {
			lay(c, 0)
		}
	}
	for from := 0; from < len(construct) && candidates != nil; {
		to := from
		for to < len(construct) && !covered[to] {
			to++
		}
		var found []candidate
		if to-from >= shortestPart {
			if found, err = candidatesFor(construct[from:to], chains); err != nil {
				return laid, err
			}
		}
		// Only the same part will do: a related domain of the chain is not this one.
		if found != nil && found[0].Aligned >= shortestPart && 10*found[0].Identical >= 9*found[0].Aligned {
			lay(found[0], from)
		} else {
			from = to + 1
		}
	}
	laid.States = protein.States(states)
	return laid, nil
}

// MatchToStructures pairs each chain of a structure with its prediction: the
// one with its id, else its sequence, else the most alike. A FASTA file seldom
// has a structure's ids or exactly its residues, so the two are aligned. Chains
// with no prediction are named in unmatched.
func MatchToStructures(truth, predictions []protein.Chain) (pairs []eval.Pair, unmatched []string, err error) {
	byID, bySequence := map[string]protein.Chain{}, map[protein.Residues]protein.Chain{}
	for _, p := range predictions {
		if _, repeated := byID[p.ID]; repeated && p.ID != "" {
			return nil, nil, fmt.Errorf("id %q is repeated in the predictions; give each chain its own id", p.ID)
		}
		byID[p.ID], bySequence[p.Residues] = p, p
	}
	seen := map[string]bool{}
	for _, chain := range truth {
		if seen[chain.ID] {
			return nil, nil, fmt.Errorf("chain %q is in two files; keep one form of each structure", chain.ID)
		}
		seen[chain.ID] = true
		candidates := predictions
		if p, ok := byID[chain.ID]; ok {
			candidates = []protein.Chain{p}
		} else if p, ok := bySequence[chain.Residues]; ok {
			candidates = []protein.Chain{p}
		}
		pair, err := pairByAlignment(chain, candidates)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("chain %q: %w", chain.ID, err)
		case pair.Observed == "":
			unmatched = append(unmatched, chain.ID)
		default:
			pairs = append(pairs, pair)
		}
	}
	if len(pairs) == 0 {
		return nil, nil, fmt.Errorf("no prediction has the sequence of %s; predict from the output of `pleat assign --format 3line`", unmatched[0])
	}
	return pairs, unmatched, nil
}

// pairByAlignment takes only the same protein, give or take tags and mutations.
func pairByAlignment(truth protein.Chain, candidates []protein.Chain) (best eval.Pair, err error) {
	mostIdentical := 0
	for _, p := range candidates {
		if len(candidates) > 1 && !shareWord(truth.Residues, p.Residues) {
			continue
		}
		alignment, err := structure.Align(p.Residues, truth.Residues)
		if err != nil {
			return best, err
		}
		known := min(alignment.Aligned, len(truth.Residues)-strings.Count(string(truth.Residues), "X"))
		if p.Residues != truth.Residues && (!alignment.Related || 10*alignment.Identical < 9*known || alignment.Identical <= mostIdentical) {
			continue
		}
		observed := slices.Repeat([]byte{protein.Masked}, len(p.Residues))
		for i, place := range alignment.Places {
			if place != structure.Unaligned {
				observed[i] = truth.States[place]
			}
		}
		best, mostIdentical = eval.Pair{ID: truth.ID, Observed: protein.States(observed), Predicted: p.States}, alignment.Identical
	}
	return best, nil
}

// shareWord is a quick test that chains 90% identical nearly always pass.
func shareWord(a, b protein.Residues) bool {
	word := min(8, len(a))
	for i := 0; i+word <= len(a); i += (word + 1) / 2 {
		if strings.Contains(string(b), string(a[i:i+word])) {
			return true
		}
	}
	return false
}
