package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// operands makes random matrices with gaps between their rows, and remembers
// all their memory so that a write outside a matrix shows up too.
type operands struct {
	rng    *rand.Rand
	memory [][]float32
}

func newOperands(seed uint64) *operands { return &operands{rng: rand.New(rand.NewPCG(seed, 0))} }

func (o *operands) matrix(rows, cols int) Matrix {
	stride := cols + o.rng.IntN(5)
	data := make([]float32, (rows+2)*stride)
	for i := range data {
		data[i] = float32(o.rng.NormFloat64())
	}
	o.memory = append(o.memory, data)
	return Matrix{Rows: rows, Cols: cols, Stride: stride, Data: data[stride:]}
}

func (o *operands) size() (rows, cols, depth int) {
	return 1 + o.rng.IntN(60), Lanes * (1 + o.rng.IntN(3)), 1 + o.rng.IntN(2*depthBlock)
}

func using(r routines, run func()) {
	defer func(saved routines) { active = saved }(active)
	active = r
	run()
}

func pack(b Matrix) *Packed {
	var p Packed
	p.Pack(b)
	return &p
}

func TestAssemblyAgreesWithGo(t *testing.T) {
	if Name() == portable.name {
		t.Skip("no assembly for this processor")
	}
	calls := map[string]func(m func(rows, cols int) Matrix, r, c, k int){
		"Mul":              func(m func(int, int) Matrix, r, c, k int) { Mul(m(r, c), m(r, k), pack(m(k, c))) },
		"MulAdd":           func(m func(int, int) Matrix, r, c, k int) { MulAdd(m(r, c), m(r, k), pack(m(k, c)), m(r, c)) },
		"AddTransposedMul": func(m func(int, int) Matrix, r, c, k int) { AddTransposedMul(m(r, c), m(k, r), m(k, c)) },
		"AddScaled":        func(m func(int, int) Matrix, r, c, _ int) { AddScaled(m(r, c), m(r, c), m(r, c), -0.3) },
		"Product":          func(m func(int, int) Matrix, r, c, _ int) { Product(m(r, c), m(r, c), m(r, c)) },
		"Gate":             func(m func(int, int) Matrix, r, c, _ int) { Gate(m(r, c), m(r, c), m(r, c)) },
		"GateGradient":     func(m func(int, int) Matrix, r, c, _ int) { GateGradient(m(r, c), m(r, c), m(r, c), m(r, c), m(r, c)) },
		"Normalise":        func(m func(int, int) Matrix, r, c, _ int) { Normalise(m(r, c), m(r, c), m(1, r).Data) },
		"AddNormaliseGradient": func(m func(int, int) Matrix, r, c, _ int) {
			AddNormaliseGradient(m(r, c), m(r, c), m(r, c), m(1, r).Data)
		},
		"Filter":            func(m func(int, int) Matrix, r, c, _ int) { Filter(m(r, c), m(r+Taps-1, c), m(Taps+1, c)) },
		"AddFilterGradient": func(m func(int, int) Matrix, r, c, _ int) { AddFilterGradient(m(Taps+1, c), m(r, c), m(r+Taps-1, c)) },
		"Scan":              func(m func(int, int) Matrix, r, c, k int) { Scan(m(r, c), m(r, c), m(r, c), k%2 == 0) },
		"ScanGradient": func(m func(int, int) Matrix, r, c, k int) {
			ScanGradient(m(r, c), m(r, c), m(r, c), m(r, c), m(r, c), m(r, c), k%2 == 0)
		},
	}
	for name, call := range calls {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(40) {
				memoryAfter := func(r routines) []float32 {
					o := newOperands(seed)
					rows, cols, depth := o.size()
					using(r, func() { call(o.matrix, rows, cols, depth) })
					return slices.Concat(o.memory...)
				}
				got, want := memoryAfter(active), memoryAfter(portable)
				for i := range want {
					if !(math.Abs(float64(got[i]-want[i])) < 1e-4) {
						t.Fatalf("seed %d: value %d is %g, but %g in plain Go", seed, i, got[i], want[i])
					}
				}
			}
		})
	}
}

func dense(m Matrix) *mat.Dense {
	d := mat.NewDense(m.Rows, m.Cols, nil)
	d.Apply(func(i, j int, _ float64) float64 { return float64(m.Row(i)[j]) }, d)
	return d
}

func TestProductsAgreeWithGonum(t *testing.T) {
	for seed := range uint64(20) {
		o := newOperands(seed)
		_, cols, depth := o.size()
		rows := 1 + int(seed) // every way to end in tiles of 4, 5 and 6
		cols += int(seed%2) * len(zeros)
		check := func(name string, got Matrix, a, b, start mat.Matrix) {
			var want mat.Dense
			want.Mul(a, b)
			want.Add(&want, start)
			if !mat.EqualApprox(dense(got), &want, 1e-4) {
				t.Errorf("%s of %d×%d by %d×%d differs from gonum's", name, rows, depth, depth, cols)
			}
		}
		c, a, b := o.matrix(rows, cols), o.matrix(rows, depth), o.matrix(depth, cols)
		bias := Repeat(rows, o.matrix(1, cols).Row(0))
		MulAdd(c, a, pack(b), bias)
		check("MulAdd", c, dense(a), dense(b), dense(bias))

		var packed Packed
		bt := o.matrix(cols, depth)
		packed.PackTransposed(bt)
		Mul(c, a, &packed)
		check("Mul with PackTransposed", c, dense(a), dense(bt).T(), mat.NewDense(rows, cols, nil))

		at, before := o.matrix(depth, rows), dense(c)
		AddTransposedMul(c, at, b)
		check("AddTransposedMul", c, dense(at).T(), dense(b), before)
	}
}

func TestSkippingZerosChangesNoBit(t *testing.T) {
	for depth := 1; depth < 200; depth++ {
		o := newOperands(uint64(depth))
		rows, share := 1+o.rng.IntN(20), o.rng.Float64()
		a, b, start := o.matrix(rows, depth), pack(o.matrix(depth, sparseWidth)), o.matrix(rows, sparseWidth)
		for i := range a.Data {
			if o.rng.Float64() < share {
				a.Data[i] = 0
			}
		}
		got, want := NewMatrix(rows, sparseWidth), NewMatrix(rows, sparseWidth)
		MulAddSparse(got, a, b, start)
		MulAdd(want, a, b, start)
		if !slices.Equal(got.Data, want.Data) {
			t.Fatalf("%d×%d with %.2f zeros: the products differ", rows, depth, share)
		}
	}
}

func TestWrongShapesPanic(t *testing.T) {
	square := NewMatrix(Lanes, Lanes)
	short := Matrix{Rows: Lanes, Cols: Lanes, Stride: Lanes, Data: make([]float32, Lanes*Lanes-1)}
	for name, call := range map[string]func(){
		"short data":      func() { Product(square, square, short) },
		"ragged width":    func() { m := NewMatrix(2, Lanes+1); Gate(m, m, m) },
		"no rows":         func() { m := NewMatrix(0, Lanes); Scan(m, m, m, false) },
		"inner dimension": func() { Mul(square, NewMatrix(Lanes, 3), pack(square)) },
		"no filter halo":  func() { Filter(square, square, NewMatrix(Taps+1, Lanes)) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}
