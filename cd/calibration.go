package cd

import (
	"cmp"
	"iter"
	"slices"
)

// CalibrationRanges lists the ranges at which a model of the given range
// measures its errors: the low end in steps of 5 nm, the high end of 10.
func CalibrationRanges(full Range) []Range {
	var ranges []Range
	for high := full.High; high >= Required.High; high = (high - 1) / 10 * 10 {
		for low := full.Low; low <= Required.Low; low = (low/5 + 1) * 5 {
			ranges = append(ranges, Range{low, high})
		}
	}
	return ranges
}

// CalibrationFor returns the place in CalibrationRanges(full) of the widest
// range that measured covers, so that errors are never understated. measured
// must cover Required.
func CalibrationFor(full, measured Range) int {
	return slices.IndexFunc(CalibrationRanges(full), measured.Covers)
}

// HeldOut splits references into at most n folds that keep homologues together,
// and yields each fold's training references and the places of the others.
func HeldOut(references []Reference, n int) iter.Seq2[[]Reference, []int] {
	// Dealing in order of helix gives every fold the whole span of structures.
	order := make([]int, len(references))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(references[a].Composition[0], references[b].Composition[0])
	})
	foldOf, clusterFold, dealt := make([]int, len(references)), map[string]int{}, 0
	for _, i := range order {
		fold, seen := clusterFold[references[i].Cluster]
		if !seen || references[i].Cluster == "" {
			fold = dealt % n
			clusterFold[references[i].Cluster] = fold
			dealt++
		}
		foldOf[i] = fold
	}
	return func(yield func([]Reference, []int) bool) {
		for fold := range min(n, dealt) {
			var train []Reference
			var test []int
			for i, r := range references {
				if foldOf[i] == fold {
					test = append(test, i)
				} else {
					train = append(train, r)
				}
			}
			if !yield(train, test) {
				return
			}
		}
	}
}
