package network

import (
	"math"
	"math/rand/v2"

	"pleat/internal/nn"
	"pleat/sequence/protein"
)

// schedule decides which chains each step learns from.
type schedule struct {
	examples  []*example
	visits    []float64 // of each example, in the average epoch
	batchSize int       // residues
	seed      uint64
}

func newSchedule(chains []protein.Chain, readProfile bool, seed uint64) *schedule {
	s := &schedule{seed: seed}
	substitutions := countSubstitutions(chains)
	residues := 0.0
	for _, cluster := range clusters(chains) {
		for _, chain := range cluster {
			// Homologues teach less than unrelated chains, but more than copies.
			visits := math.Pow(float64(len(cluster)), -0.6) * emphasis(chain, readProfile)
			residues += visits * float64(len(chain.Residues))
			for _, piece := range cut(chain) {
				s.examples = append(s.examples, &example{Chain: piece, substitutions: substitutions, readProfile: readProfile})
				s.visits = append(s.visits, visits)
			}
		}
	}
	// A small set gets small batches, so that its epochs still have enough steps.
	s.batchSize = min(max(int(residues)/50, 256), 8192)
	return s
}

// emphasis favours chains with a profile, which look different at every visit.
// A profile model still sees some chains without, so as not to forget them.
func emphasis(chain protein.Chain, readProfile bool) float64 {
	switch {
	case chain.Profile != nil:
		return 2
	case readProfile:
		return 0.25
	}
	return 1
}

// clusters groups homologues, in order of first appearance. A chain of unknown cluster stands alone.
func clusters(chains []protein.Chain) [][]protein.Chain {
	var groups [][]protein.Chain
	places := map[string]int{}
	for _, chain := range chains {
		place, seen := places[chain.Cluster]
		if !seen || chain.Cluster == "" {
			place, groups = len(groups), append(groups, nil)
			places[chain.Cluster] = place
		}
		groups[place] = append(groups[place], chain)
	}
	return groups
}

// cut divides a chain into equal pieces of at most pieceLength residues.
func cut(chain protein.Chain) []protein.Chain {
	length := len(chain.Residues)
	pieces := make([]protein.Chain, (length+pieceLength-1)/pieceLength)
	for n := range pieces {
		from, to := n*length/len(pieces), (n+1)*length/len(pieces)
		piece := chain
		piece.Residues, piece.States = chain.Residues[from:to], chain.States[from:to]
		if chain.Profile != nil {
			piece.Profile = chain.Profile[from:to]
		}
		pieces[n] = piece
	}
	return pieces
}

// epoch returns the batches of an epoch, counted from 1. There is at least one.
func (s *schedule) epoch(number int) [][]nn.Example {
	rng := rand.New(rand.NewPCG(^s.seed, uint64(number)))
	// Systematic sampling gives each cluster its share in every epoch, not just on average.
	var drawn []*example
	owed := rng.Float64()
	for i, e := range s.examples {
		for owed += s.visits[i]; owed >= 1; owed-- {
			drawn = append(drawn, e)
		}
	}
	rng.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })

	var batches [][]nn.Example
	size := s.batchSize
	for _, e := range drawn {
		if size >= s.batchSize {
			batches, size = append(batches, nil), 0
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], e)
		size += e.Len()
	}
	return batches
}
