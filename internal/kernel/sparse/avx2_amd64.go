//go:build !purego

package sparse

import "pleat/internal/kernel"

var hasAVX2 = kernel.Name() == "avx2"

//go:noescape
func multiplyBlocks(y, x []float64, blocks []int32, values []float64, start float64)

//go:noescape
func cheapestBlocks(y, x []float64, blocks []int32, values []float64, start float64)

//go:noescape
func addTransposedBlocks(y, x []float64, blocks []int32, values []float64)

//go:noescape
func addOuterBlocks(y, x []float64, blocks []int32, values []float64)

//go:noescape
func productAVX2(y, a, b []float64) float64

//go:noescape
func expAVX2(y []float64, x []float32, constants *[13]float64)
