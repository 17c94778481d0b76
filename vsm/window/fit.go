package window

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pleat/sequence/protein"
	"pleat/vsm"
	"pleat/vsm/logistic"
)

// Options configures training.
type Options struct {
	// Reduction defines the three states. Empty means protein.Standard.
	Reduction protein.Reduction
	// Rank is the number of latent dimensions. Zero keeps all 20, which is best:
	// the leading ones follow rare residues, not structure.
	Rank int
	Seed uint64
}

const (
	prototypes     = 1024
	mostWindows    = 600_000 // that are condensed
	mostCalibrated = 60_000
	calibratedPart = 5 // one chain in this many is kept from the prototypes, to fit the regression
	rounds         = 4 // of k-means
)

// Fit learns from the labelled residues of chains.
func (o Options) Fit(ctx context.Context, chains []protein.Chain) (*Model, error) {
	rng := rand.New(rand.NewPCG(o.Seed, 0))
	var condensed, calibrated []protein.Chain
	for _, i := range rng.Perm(len(chains)) {
		chain := chains[i]
		if chain.States = chain.States.Reduce(cmp.Or(o.Reduction, protein.Standard)); !strings.ContainsAny(string(chain.States), string(protein.Three)) {
			continue
		}
		if len(condensed) < (calibratedPart-1)*(len(calibrated)+1) {
			condensed = append(condensed, chain)
		} else {
			calibrated = append(calibrated, chain)
		}
	}
	if len(condensed) == 0 {
		return nil, errors.New("the training chains have no labelled residue")
	} else if len(calibrated) == 0 {
		calibrated = condensed
	}
	m := &Model{}
	if err := m.condense(ctx, condensed, cmp.Or(o.Rank, protein.Unknown), rng); err != nil {
		return nil, err
	}
	rows, labels := examples(calibrated, mostCalibrated, func(residues protein.Residues) func(int) []float64 {
		votes := m.votes(residues)
		return func(i int) []float64 { return votes[i*states:][:inputs] }
	})
	var err error
	m.regression, err = logistic.Options{Classes: states, Penalty: 10}.Fit(ctx, rows, labels)
	return m, err
}

// examples describes the labelled residues of the first chains, until there are enough.
func examples(chains []protein.Chain, enough int, describer func(protein.Residues) func(i int) []float64) (rows [][]float64, labels []int) {
	for _, chain := range chains {
		if len(rows) >= enough {
			break
		}
		describe := describer(chain.Residues)
		for i := range len(chain.States) {
			if label := protein.Three.Index(chain.States[i]); label >= 0 {
				rows, labels = append(rows, describe(i)), append(labels, label)
			}
		}
	}
	return rows, labels
}

// condense fits the space, and gives each state prototypes in proportion to its windows.
func (m *Model) condense(ctx context.Context, chains []protein.Chain, rank int, rng *rand.Rand) (err error) {
	windows, labels := examples(chains, mostWindows, func(residues protein.Residues) func(int) []float64 {
		return func(i int) []float64 { return counts(residues, i) }
	})
	if m.space, err = vsm.NewSpace(windows, rank); err != nil {
		return err
	}
	var vectors [states][][]float64
	for i, words := range windows {
		vectors[labels[i]] = append(vectors[labels[i]], m.space.Vector(words))
	}
	for label, members := range vectors {
		if err := ctx.Err(); err != nil {
			return err
		}
		if count := min(len(members), prototypes*len(members)/len(windows)); count > 0 {
			m.prototypes = append(m.prototypes, kMeans(members, count, rng)...)
			m.labels = append(m.labels, slices.Repeat([]byte{byte(label)}, count)...)
		}
	}
	m.index = vsm.NewIndex(m.prototypes)
	return nil
}

// kMeans returns k unit vectors, each the mean direction of the members that are nearest to it.
func kMeans(members [][]float64, k int, rng *rand.Rand) [][]float64 {
	centres := make([][]float64, k)
	for c, i := range rng.Perm(len(members))[:k] {
		centres[c] = members[i]
	}
	for range rounds {
		sums := make([][]float64, k)
		for c := range sums {
			sums[c] = slices.Clone(centres[c]) // so that a centre with no members stays
		}
		vsm.NewIndex(centres).Search(members, 1, func(i int, nearest []int) { floats.Add(sums[nearest[0]], members[i]) })
		for c, sum := range sums {
			centres[c] = vsm.Unit(sum)
		}
	}
	return centres
}
