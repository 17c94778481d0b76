//go:build !purego

package dense

import "pleat/internal/kernel"

var hasAVX2 = kernel.Name() == "avx2"

//go:noescape
func lowerAVX2(least, values []float32)

//go:noescape
func belowAVX2(places []int, values []float32, limit float32) int

// addDotsAVX2 adds the dot product of each of a's first four rows with each of
// its rows to four rows of product.
//
//go:noescape
func addDotsAVX2(product []float64, stride int, a []float64, depth int)
