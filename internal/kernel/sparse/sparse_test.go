package sparse

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func randomVector(n int, random *rand.Rand) []float64 {
	v := make([]float64, n)
	for k := range v {
		v[k] = random.Float64()
	}
	return v
}

func TestLayoutsEqualTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vector := func(n int) []float64 { return randomVector(n, random) }
	for trial := range 1000 {
		rows, columns, offset := 1+random.IntN(40), 1+random.IntN(40), 2*random.IntN(2)-1
		entries := make([]Entry, random.IntN(1+rows*columns>>random.IntN(6)))
		for k := range entries {
			entries[k] = Entry{random.IntN(rows), random.IntN(columns)}
		}
		values, x, height := vector(len(entries)), vector(Padded(columns)), Padded(rows)
		product, cheapest := slices.Repeat([]float64{3}, height), slices.Repeat([]float64{math.Inf(1)}, height)
		for k, e := range entries {
			product[e.Row] += values[k] * x[e.Column]
			cheapest[e.Row] = min(cheapest[e.Row], values[k]+x[e.Column])
		}
		p, of := newPattern(rows, columns, offset, entries, hasAVX2 && trial%2 == 0), func(k int) float64 { return values[k] }
		gotProduct, gotCheapest := vector(height), vector(height)
		p.Matrix(of).Multiply(gotProduct, x, 3)
		p.Costs(of).Cheapest(gotCheapest, x)
		if !floats.EqualApprox(gotProduct, product, 1e-13) || !slices.Equal(gotCheapest, cheapest) {
			t.Fatalf("trial %d differs: %v", trial, entries)
		}
		sums := p.Zeros()
		sums.AddOuter(product, x)
		sums.AddOuter(product, x)
		for k, e := range entries {
			if want := 2 * product[e.Row] * x[e.Column]; math.Abs(sums.At(k)-want) > 1e-13*want {
				t.Fatalf("trial %d: the outer product at %v is %v, want %v", trial, e, sums.At(k), want)
			}
		}
	}
}

func TestClassesEqualTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 500 {
		classes, classOf := 1+random.IntN(20), make([]int, Padded(1+random.IntN(40)))
		n := len(classOf)
		a, b, values := randomVector(n, random), randomVector(n, random), randomVector(Padded(classes), random)
		scaled, charged, totals := make([]float64, n), slices.Repeat([]float64{math.Inf(1)}, n), make([]float64, len(values))
		for k := range classOf {
			if classOf[k] = random.IntN(classes+1) - 1; k > 0 && random.IntN(2) == 0 {
				classOf[k] = classOf[k-1]
			}
			if class := classOf[k]; class >= 0 {
				scaled[k], charged[k] = a[k]*values[class], b[k]+values[class]
				totals[class] += a[k] * b[k]
			}
		}
		c, room, gotTotals := newClasses(classOf, classes, hasAVX2 && trial%2 == 0), make([]float64, n), slices.Clone(values)
		c.Dot(gotTotals, a, b, room)
		c.Charge(b, values, room)
		sum := c.Scale(a, values, room)
		if !floats.EqualApprox(gotTotals, totals, 1e-13) || !slices.Equal(b, charged) || !slices.Equal(a, scaled) || math.Abs(sum-floats.Sum(scaled)) > 1e-13 {
			t.Fatalf("trial %d differs: %v", trial, classOf)
		}
	}
}

func TestExp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 200 {
		x, y := []float32{0, float32(math.Inf(-1))}, make([]float64, n+2)
		for range n {
			x = append(x, float32(1400*random.Float64()-700))
		}
		Exp(y, x)
		for k, v := range x {
			if want := math.Exp(float64(v)); !(math.Abs(y[k]-want) <= 2e-11*want) {
				t.Fatalf("exp(%v) is %v, want %v", v, y[k], want)
			}
		}
	}
}
