package sparse

import "math"

// Exp sets y to the exponential of x, which needs no padding, to eleven digits.
// Each of x must lie within ±700 or be -Inf.
func Exp(y []float64, x []float32) {
	if y = y[:len(x)]; hasAVX2 && len(x) >= 4 {
		expAVX2(y, x, &expConstants)
		return
	}
	for k, v := range x {
		y[k] = math.Exp(float64(v))
	}
}

// expConstants are the least argument, those that split it as n ln 2 + r, and
// the Taylor series of exp(r) from its highest term.
var expConstants = [...]float64{
	-701, math.Log2E, math.Ln2,
	1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
}
