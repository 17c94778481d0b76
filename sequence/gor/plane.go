package gor

import (
	"math"
	"sync"
)

// plane gives the log odds of one state against coil.
type plane struct {
	weights []int16 // of each cell
	unit    float32 // nats in a weight of 1
	filter  filter
	// lanes is built on first use, so that loading a model costs little.
	lanes func() *laneTable
}

func newPlane(t terms, weights []int16, unit float32, f filter) *plane {
	return &plane{weights, unit, f, sync.OnceValue(func() *laneTable { return packLanes(t, weights) })}
}

// quantise rounds weights to the finest unit at which no window, whatever its
// residues, can overflow a lane.
func quantise(weights []float64) (rounded []int16, unit float32) {
	largestSum, tables := 1.0, 0
	for start, size := 0, letters; start < len(weights); start += size {
		if start >= singleCells {
			size = cellsPerPair
		}
		largest := 0.0
		for _, w := range weights[start : start+size] {
			largest = max(largest, math.Abs(w))
		}
		largestSum += largest
		tables++
	}
	unit = float32(largestSum / float64(math.MaxInt16-tables)) // each table can round up
	rounded = make([]int16, len(weights))
	for cell, w := range weights {
		rounded[cell] = int16(math.Round(w / float64(unit)))
	}
	return rounded, unit
}

// Two residues d apart lie together in 17-d consecutive windows. Their weights
// for all of those windows are kept side by side, as 16-bit lanes of four
// words, so that four additions serve up to 16 windows. Lane k belongs to the
// window in which the first residue has place 15-k.
type lanes [4]uint64

// laneTable is indexed by first letter, distance less 1, and second letter.
type laneTable [letters][][letters]lanes

// packLanes folds the weights of single residues into those of adjacent pairs.
func packLanes(t terms, weights []int16) *laneTable {
	distances := 1
	for _, p := range t.pairs {
		distances = max(distances, p.second-p.first)
	}
	var table laneTable
	for a := range table {
		table[a] = make([][letters]lanes, distances)
	}
	add := func(p pair, weight func(a, b int) int16) {
		lane := window - 2 - p.first
		for a := range letters {
			row := &table[a][p.second-p.first-1]
			for b := range row {
				row[b][lane/4] += uint64(weight(a, b)) << (lane % 4 * 16)
			}
		}
	}
	for place := range window - 1 {
		add(pair{place, place + 1}, func(a, _ int) int16 { return weights[singleCell(place, a)] })
	}
	add(pair{window - 2, window - 1}, func(_, b int) int16 { return weights[singleCell(window-1, b)] })
	for index, p := range t.pairs {
		add(p, func(a, b int) int16 { return weights[pairCell(index, a, b)] })
	}
	return &table
}

// inform writes the summed information of each window of codes, in nats. It
// repeats the first and the last filterReach times, for the filter.
func (p *plane) inform(codes []uint8, padded []float32) {
	// A lane starts at the middle of its range, so it never borrows from or
	// carries into its neighbour.
	const zero, zeros = 0x8000, 0x8000_8000_8000_8000
	table, out := p.lanes(), padded[filterReach:len(padded)-filterReach]
	if len(out) == 0 {
		return
	}
	var w0, w1, w2, w3 uint64 = zeros, zeros, zeros, zeros
	for i := range len(codes) - 1 {
		w0, w1, w2, w3 = addPairs(w0, w1, w2, w3, table[codes[i]], codes[i+1:])
		if complete := i - (window - 2); complete >= 0 {
			out[complete] = p.unit * float32(int(uint16(w0))-zero)
		}
		w0, w1, w2, w3 = w0>>16|w1<<48, w1>>16|w2<<48, w2>>16|w3<<48, w3>>16|zero<<48
	}
	for i := range filterReach {
		padded[i], padded[len(padded)-1-i] = out[0], out[len(out)-1]
	}
}

// addPairs adds the lanes of one residue with each that follows it. Inlined,
// its loop would not keep its variables in registers.
//
//go:noinline
func addPairs(w0, w1, w2, w3 uint64, rows [][letters]lanes, following []uint8) (_, _, _, _ uint64) {
	for d := range min(len(rows), len(following)) {
		l := &rows[d][following[d]]
		w0, w1, w2, w3 = w0+l[0], w1+l[1], w2+l[2], w3+l[3]
	}
	return w0, w1, w2, w3
}
