package homology

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"pleat/sequence/protein"
)

// Cluster joins sequences that are identical or of the SameFamily, by single
// linkage. It returns a group for each: the place of the group's first member.
// The result is the same for any number of threads; 0 means all processors.
func Cluster(ctx context.Context, sequences []protein.Residues, threads int) ([]int, error) {
	return Join(ctx, sequences, nil, len(sequences), threads)
}

// Join is Cluster for sequences that already have groups, in the form that it
// returns. It keeps each group together. Sequences from the place settled on are
// not searched against each other. An empty sequence is related to no other.
func Join(ctx context.Context, sequences []protein.Residues, known []int, settled, threads int) ([]int, error) {
	index, err := NewIndex(sequences)
	if err != nil {
		return nil, err
	}
	families := newForest(len(sequences))
	for i, group := range known {
		families.join(i, group)
	}
	first, origins, settledOrigin := firstPlaces(sequences), make([]int, len(sequences)), len(index.text)
	for _, p := range index.pieces {
		if origins[p.sequence] = p.origin; p.sequence >= settled {
			settledOrigin = min(settledOrigin, p.origin)
		}
	}
	err = forEach(ctx, len(sequences), threads, func(i int) {
		if sequences[i] == "" {
			return
		}
		families.join(i, first[sequences[i]])
		apart := func(j int) bool { return families.root(i) != families.root(j) }
		for hit := range index.hits(sequences[i], SameFamily, min(origins[i], settledOrigin), apart) {
			families.join(i, hit.Target)
		}
	})
	if err != nil {
		return nil, err
	}
	groups := make([]int, len(sequences))
	for i := range groups {
		groups[i] = families.root(i)
	}
	return groups, nil
}

// Overlapping returns the places of the test sequences that are identical to a
// training sequence or of the SameFamily as one.
func Overlapping(ctx context.Context, test, train []protein.Residues, threads int) ([]int, error) {
	index, err := NewIndex(train)
	if err != nil {
		return nil, err
	}
	known, overlaps := firstPlaces(train), make([]bool, len(test))
	err = forEach(ctx, len(test), threads, func(i int) {
		_, identical := known[test[i]]
		overlaps[i] = identical || len(index.Search(test[i], SameFamily, 1)) > 0
	})
	var places []int
	for i, overlap := range overlaps {
		if overlap {
			places = append(places, i)
		}
	}
	return places, err
}

// firstPlaces finds copies that are too short or too plain to be significant.
func firstPlaces(sequences []protein.Residues) map[protein.Residues]int {
	places := make(map[protein.Residues]int, len(sequences))
	for i := len(sequences) - 1; i >= 0; i-- {
		places[sequences[i]] = i
	}
	return places
}

func forEach(ctx context.Context, n, threads int, do func(i int)) error {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	var workers errgroup.Group
	workers.SetLimit(threads)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		workers.Go(func() error {
			do(i)
			return nil
		})
	}
	return cmp.Or(workers.Wait(), ctx.Err())
}

// forest is a union-find structure, safe for concurrent use, in which each
// tree's root is its lowest member.
type forest struct {
	mu      sync.Mutex
	parents []int
}

func newForest(n int) *forest {
	f := &forest{parents: make([]int, n)}
	for i := range f.parents {
		f.parents[i] = i
	}
	return f
}

func (f *forest) root(i int) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.climb(i)
}

func (f *forest) join(i, j int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	a, b := f.climb(i), f.climb(j)
	f.parents[max(a, b)] = min(a, b)
}

func (f *forest) climb(i int) int {
	for f.parents[i] != i {
		f.parents[i] = f.parents[f.parents[i]]
		i = f.parents[i]
	}
	return i
}
