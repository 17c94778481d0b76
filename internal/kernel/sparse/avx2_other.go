//go:build !amd64 || purego

package sparse

const hasAVX2 = false

// Without AVX2 these are never called.
var (
	multiplyBlocks, cheapestBlocks      func(y, x []float64, blocks []int32, values []float64, start float64)
	addTransposedBlocks, addOuterBlocks func(y, x []float64, blocks []int32, values []float64)
	productAVX2                         func(y, a, b []float64) float64
	expAVX2                             func(y []float64, x []float32, constants *[13]float64)
)
