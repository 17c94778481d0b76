//go:build !amd64 || purego

package dense

var hasAVX2 = false

// Without AVX2 these are never called.
var (
	lowerAVX2   func(least, values []float32)
	belowAVX2   func(places []int, values []float32, limit float32) int
	addDotsAVX2 func(product []float64, stride int, a []float64, depth int)
)
