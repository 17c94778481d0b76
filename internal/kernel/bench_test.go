package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

// benchmarkAgainstPeak alternates run with a loop of nothing but fused
// multiply-adds, so that both meet the same clock speed. It compares the
// quickest round of each, which other processes did not interrupt.
func benchmarkAgainstPeak(b *testing.B, flops int, run func()) {
	quickest := func(best *time.Duration, f func()) {
		start := time.Now()
		f()
		*best = min(*best, time.Since(start))
	}
	work, peak := time.Hour, time.Hour
	for b.Loop() {
		quickest(&work, run)
		if active.spin != nil {
			quickest(&peak, func() { active.spin(flops / active.spinFlops) })
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(flops)/float64(work), "GFLOP/s")
	if active.spin != nil {
		b.ReportMetric(float64(flops)/float64(peak), "peak-GFLOP/s")
		b.ReportMetric(100*float64(peak)/float64(work), "%peak")
	}
}

// The rate counts the products that are skipped, so it can pass the peak.
func BenchmarkSparse(b *testing.B) {
	const rows = 250
	rng := rand.New(rand.NewPCG(1, 1))
	x, y, w := NewMatrix(rows, sparseWidth), NewMatrix(rows, sparseWidth), pack(NewMatrix(sparseWidth, sparseWidth))
	for i := range x.Data {
		x.Data[i] = max(0, rng.Float32()-0.6)
	}
	benchmarkAgainstPeak(b, 2*rows*sparseWidth*sparseWidth, func() { MulAddSparse(y, x, w, y) })
}

func BenchmarkMultiply(b *testing.B) {
	for _, size := range [][3]int{{512, 384, 128}, {250, 96, 192}, {13, 96, 192}} {
		rows, depth, cols := size[0], size[1], size[2]
		x, w, y := NewMatrix(rows, depth), NewMatrix(depth, cols), NewMatrix(rows, cols)
		packed, flops := pack(w), 2*rows*depth*cols
		name := fmt.Sprintf("%dx%dx%d", rows, depth, cols)
		b.Run("Mul/"+name, func(b *testing.B) {
			benchmarkAgainstPeak(b, flops, func() { Mul(y, x, packed) })
		})
		b.Run("AddTransposedMul/"+name, func(b *testing.B) {
			benchmarkAgainstPeak(b, flops, func() { AddTransposedMul(w, x, y) })
		})
		b.Run("PlainGo/"+name, func(b *testing.B) {
			using(portable, func() { benchmarkAgainstPeak(b, flops, func() { Mul(y, x, packed) }) })
		})
	}
}
