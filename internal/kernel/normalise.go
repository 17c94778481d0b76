package kernel

import "math"

// normFloor keeps a row of zeros from being divided by zero. The assembly repeats it.
const normFloor = 1e-5

// Normalise scales each row of x to a root mean square of 1 (Zhang and
// Sennrich, 2019), and records the factor of row i in scales[i].
func Normalise(y, x Matrix, scales []float32) {
	mustMatch(y, x)
	active.normalise(y, x, scales[:y.Rows])
}

// AddNormaliseGradient adds to dx the gradient of Normalise's input, given that of its output y.
func AddNormaliseGradient(dx, dy, y Matrix, scales []float32) {
	mustMatch(dx, dy, y)
	active.normaliseGradient(dx, dy, y, scales[:y.Rows])
}

func normaliseGo(y, x Matrix, scales []float32) {
	for i := range scales {
		in, out := x.Row(i), y.Row(i)
		scale := inverseRoot(meanProduct(in, in) + normFloor)
		for j, v := range in {
			out[j] = v * scale
		}
		scales[i] = scale
	}
}

func normaliseGradientGo(dx, dy, y Matrix, scales []float32) {
	for i, scale := range scales {
		dx, dy, y := dx.Row(i), dy.Row(i), y.Row(i)
		along := meanProduct(dy, y)
		for j, d := range dy {
			dx[j] += scale * (d - along*y[j])
		}
	}
}

func meanProduct(a, b []float32) float32 {
	var sum float32
	for j, v := range a {
		sum += v * b[j]
	}
	return sum / float32(len(a))
}

func inverseRoot(v float32) float32 { return 1 / float32(math.Sqrt(float64(v))) }
