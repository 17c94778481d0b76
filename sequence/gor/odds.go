package gor

import "math"

// mantissas holds the fraction bits of a float32 for each 256th of an octave.
var mantissas = func() (table [256]uint32) {
	for step := range table {
		table[step] = math.Float32bits(float32(math.Exp2((float64(step)+0.5)/256))) & (1<<23 - 1)
	}
	return table
}()

// exp returns e to the x within 0.14%; math.Exp would take a third of a
// prediction's time. The result is kept within 2^±100, so sums stay finite.
func exp(x float32) float32 {
	const bias = 127 // of a float32's exponent
	steps := min(max(int(x*(256*math.Log2E)+256*bias), 256*(bias-100)), 256*(bias+100))
	return math.Float32frombits(uint32(steps>>8)<<23 | mantissas[steps&255])
}

// normalise turns odds against the last state, coil, into probabilities.
func normalise(odds []float32) {
	odds[len(odds)-1] = 1
	var sum float32
	for _, value := range odds {
		sum += value
	}
	share := 1 / sum
	for state := range odds {
		odds[state] *= share
	}
}
