// Package dense holds the inner loops of the vector-space methods, in plain Go
// and with AVX2.
package dense

import "gonum.org/v1/gonum/floats"

// Lanes must divide the length of every slice of values.
const Lanes = 8

// Lower sets each of least to the lower of itself and the same place of values.
// least must be at least as long.
func Lower(least, values []float32) {
	least = least[:len(values)]
	if hasAVX2 {
		lowerAVX2(least, values)
		return
	}
	for i, value := range values {
		least[i] = min(least[i], value)
	}
}

// Below fills places with those of the values that are under limit, and returns
// that part of it. places must be at least as long as values.
func Below(places []int, values []float32, limit float32) []int {
	places = places[:len(values)]
	if hasAVX2 {
		return places[:belowAVX2(places, values, limit)]
	}
	places = places[:0]
	for i, value := range values {
		if value < limit {
			places = append(places, i)
		}
	}
	return places
}

// AddGram adds A·Aᵀ to the upper half of product, and to some entries just below the
// diagonal. Both are stored by rows. A has n of them, and Lanes divides both its sides.
func AddGram(product, a []float64, n int) {
	depth := len(a) / n
	if n%Lanes != 0 || depth%Lanes != 0 || len(product) < n*n {
		panic("dense: the shapes do not fit")
	}
	for i := 0; i < n && depth > 0; i += 4 {
		if hasAVX2 {
			addDotsAVX2(product[i*n+i:], n, a[i*depth:n*depth], depth)
			continue
		}
		for j := i; j < n; j++ {
			for k := i; k < i+4; k++ {
				product[k*n+j] += floats.Dot(a[k*depth:][:depth], a[j*depth:][:depth])
			}
		}
	}
}
