package kernel

// Taps is the length of Filter's window: as many weights as fit in registers,
// and enough to span one turn of a helix on each side.
const Taps = 9

// Filter convolves each column of x with its own column of taps (a depthwise
// convolution): y[i] = Σₖ taps[k]·x[i+k] + taps[Taps]. The last row of taps is
// thus a bias, and x has Taps-1 more rows than y.
func Filter(y, x, taps Matrix) {
	mustFilter(y, x, taps)
	active.filter(y, x, taps)
}

// AddFilterGradient adds to dTaps the gradient of Filter's taps, given that of its output.
func AddFilterGradient(dTaps, dy, x Matrix) {
	mustFilter(dy, x, dTaps)
	active.filterGradient(dTaps, dy, x)
}

func mustFilter(y, x, taps Matrix) {
	mustMatch(y)
	x.mustBe(y.Rows+Taps-1, y.Cols)
	taps.mustBe(Taps+1, y.Cols)
}

func filterGo(y, x, taps Matrix) {
	for i := range y.Rows {
		out := y.Row(i)
		copy(out, taps.Row(Taps))
		for k := range Taps {
			addProducts(out, taps.Row(k), x.Row(i+k))
		}
	}
}

func filterGradientGo(dTaps, dy, x Matrix) {
	dBias := dTaps.RowRange(Taps, Taps+1)
	for i := range dy.Rows {
		for k := range Taps {
			addProducts(dTaps.Row(k), dy.Row(i), x.Row(i+k))
		}
		addScaledGo(dBias, dBias, dy.RowRange(i, i+1), 1)
	}
}

func addProducts(sums, a, b []float32) {
	a, b = a[:len(sums)], b[:len(sums)]
	for j := range sums {
		sums[j] += a[j] * b[j]
	}
}
