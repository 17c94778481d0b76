package class

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// autocorrelation returns r(k) = Σ x(n)·x(n+k) for k from 0 to order.
func autocorrelation(x []float64, order int) []float64 {
	r := make([]float64, order+1)
	for k := range min(len(r), len(x)) {
		r[k] = floats.Dot(x[:len(x)-k], x[k:])
	}
	return r
}

// levinsonDurbin returns the a(1..p) of the best predictor x(n) ≈ Σ a(j)·x(n−j).
// Once no error is left, as for a signal of zeros, the rest stay zero.
func levinsonDurbin(r []float64) []float64 {
	a, previous := make([]float64, len(r)-1), make([]float64, len(r)-1)
	for m, residual := 0, r[0]; m < len(a) && residual > 1e-12*r[0]; m++ {
		reflection := r[m+1]
		for j := range m {
			reflection -= a[j] * r[m-j]
		}
		reflection /= residual
		copy(previous, a)
		for j := range m {
			a[j] -= reflection * previous[m-1-j]
		}
		a[m] = reflection
		residual *= 1 - reflection*reflection
	}
	return a
}

// predictorCepstrum returns c(1..p) of the all-pole model 1/(1 − Σ a(j)·z⁻ʲ), by
// c(n) = a(n) + Σ (k/n)·c(k)·a(n−k). It describes the spectrum's envelope.
func predictorCepstrum(a []float64) []float64 {
	c := slices.Clone(a)
	for n := 1; n <= len(c); n++ {
		for k := 1; k < n; k++ {
			c[n-1] += float64(k) / float64(n) * c[k-1] * a[n-k-1]
		}
	}
	return c
}

// fourierCepstrum returns c(1..order) of the inverse transform of the log power
// spectrum, fine structure and all.
func fourierCepstrum(x []float64, order int) []float64 {
	n := 2 << bits.Len(uint(max(len(x), order))) // padding limits aliasing
	padded := make([]float64, n)
	copy(padded, x)
	fft := fourier.NewFFT(n)
	spectrum := fft.Coefficients(nil, padded)
	floor := 1e-12*floats.Dot(x, x) + 1e-300 // a repeat has exact zeros in its spectrum
	for i, z := range spectrum {
		spectrum[i] = complex(math.Log(real(z)*real(z)+imag(z)*imag(z)+floor)/float64(n), 0)
	}
	return slices.Clone(fft.Sequence(padded, spectrum)[1 : order+1])
}

// meanProducts returns r(k)/(N−k) for k from 1 to order.
func meanProducts(x []float64, order int) []float64 {
	r := autocorrelation(x, order)
	for k := range min(len(r), len(x)) {
		r[k] /= float64(len(x) - k)
	}
	return r[1:]
}
