//go:build !purego

package kernel

import (
	"math"
	"slices"
)

// windowLanes is how many windows the assembly scores at once.
const windowLanes = 16

func scoreWindowsInLanes(scores []int16, query *Window, text []uint8, centres []int32, s *Substitutions, start int8) {
	whole := len(centres) / windowLanes * windowLanes
	if whole > 0 {
		windowsAVX2(scores[:whole], query, text, centres, s, start)
	}
	if whole < len(centres) {
		var rest [windowLanes]int32
		var restScores [windowLanes]int16
		for n := range rest {
			rest[n] = centres[min(whole+n, len(centres)-1)]
		}
		windowsAVX2(restScores[:], query, text, rest[:], s, start)
		copy(scores[whole:], restScores[:])
	}
}

// bandLanes holds a byte for each of the bands that the assembly scores at once.
type bandLanes [32]uint8

// scoreBandsInLanes takes bands that meet about the same part of the query
// together, and leaves to plain Go those whose scores do not fit in a byte.
func scoreBandsInLanes(bands []Band, query []uint8, s *Substitutions, g Gaps) {
	var order []int
	for n := range bands {
		bands[n].Score = 0
		if from, to := bands[n].rows(query); from < to {
			order = append(order, n)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return bands[b].Diagonal - bands[a].Diagonal })
	// The assembly scores this letter as 0, which adds to no alignment.
	outside := bandLanes(slices.Repeat([]uint8{math.MaxUint8}, len(bandLanes{})))
	var columns []bandLanes
	for group := range slices.Chunk(order, len(outside)) {
		from, to := bands[group[0]].rows(query)
		for _, n := range group {
			_, end := bands[n].rows(query)
			to = max(to, end)
		}
		columns = columns[:0]
		for range to - from + bandWidth - 1 {
			columns = append(columns, outside)
		}
		for lane, n := range group {
			first, target := from+bands[n].Diagonal-BandReach, bands[n].Target
			for j := max(0, first); j < min(len(target), first+len(columns)); j++ {
				columns[j-first][lane%len(outside)] = target[j]
			}
		}
		var best bandLanes
		bandsAVX2(&best, query[from:to], columns, s, g)
		for lane, n := range group {
			if bands[n].Score = int(best[lane]); best[lane] == math.MaxUint8 {
				scoreBandsGo(bands[n:n+1], query, s, g)
			}
		}
	}
}

//go:noescape
func windowsAVX2(scores []int16, query *Window, text []uint8, centres []int32, s *Substitutions, start int8)

//go:noescape
func bandsAVX2(best *bandLanes, query []uint8, columns []bandLanes, s *Substitutions, g Gaps)
