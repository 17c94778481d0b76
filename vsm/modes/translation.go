package modes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Translation is the linear model Y(t+Δt) = M·Y(t) of the modes' amplitudes Y
// (Holter et al. 2001). It is run from the first time alone, as Z(t).
type Translation struct {
	Step   float64     `json:"step"`
	Matrix [][]float64 `json:"matrix"`
	// Cost is Σ|Y − Z|² / Σ|Y|² over the measured times.
	Cost float64 `json:"cost"`
	// Interpolates says that M has as many entries as there are numbers to fit, so that a low Cost shows nothing.
	Interpolates bool         `json:"interpolates"`
	Eigenvalues  []Eigenvalue `json:"eigenvalues"`
	// Path holds each mode's Z at every step, and Fitted at each measured time.
	Path   [][]float64 `json:"-"`
	Fitted [][]float64 `json:"fitted"`
}

// Eigenvalue is a real one of M, or a conjugate pair.
type Eigenvalue struct {
	Modulus float64 `json:"modulus"`          // growth in each step
	Period  float64 `json:"period,omitempty"` // in the unit of the times; zero if it does not oscillate
}

// MostSearched bounds the modes of a Translation that has no closed form.
const MostSearched = 16

// ErrTooManyModes reports more than MostSearched.
var ErrTooManyModes = fmt.Errorf("a time-translation matrix of more than %d modes can be fitted only where it is exact", MostSearched)

// exact is a cost that no search can better.
const exact = 1e-18

// Translate fits M by least squares. The cost has local minima, so it keeps the
// best of several starts, which is not proven to be the least.
func Translate(ctx context.Context, modes []Mode, times Times, seed uint64) (Translation, error) {
	step, steps, err := times.Steps()
	if err != nil {
		return Translation{}, err
	}
	k := len(modes)
	s := series{steps: steps, y: mat.NewDense(len(steps), k, nil)}
	s.y.Apply(func(n, i int, _ float64) float64 { return modes[i].Amplitudes[times.Columns[n]] }, s.y)
	if floats.Norm(s.y.RawRowView(0), 2) <= 1e-9*mat.Norm(s.y, 2) {
		return Translation{}, errors.New("the modes are zero at the first time, so nothing can evolve from it; pass --centre, or leave that column out")
	}
	best := s.regress()
	if s.cost(best) > exact && k > MostSearched {
		return Translation{}, ErrTooManyModes
	}
	const work, mostStarts = 2e7, 25
	rng := rand.New(rand.NewPCG(seed, 0))
	regressed, starts := best, min(mostStarts, 2+int(work/(100*s.last()*math.Pow(float64(k), 4))))
	for start := 0; start < starts && s.cost(best) > exact; start++ {
		m := regressed
		if start > 1 { // a slow drift, so as not to find an alias between the measured times
			m = mat.NewDense(k, k, nil)
			m.Apply(func(i, j int, _ float64) float64 {
				return regressed.At(i, j) + rng.NormFloat64()*2/s.last()/math.Sqrt(float64(k))
			}, m)
		}
		// Odd starts take in later times by degrees, which keeps them from diverging.
		for n := 3; start%2 == 1 && n < len(steps); n += 1 + len(steps)/12 {
			m = series{steps[:n], s.y.Slice(0, n, 0, k).(*mat.Dense)}.refine(ctx, m, 10)
		}
		if m = s.refine(ctx, m, 300); s.cost(m) < s.cost(best) {
			best = m
		}
	}
	if math.IsInf(s.cost(best), 0) {
		return Translation{}, errors.New("every time-translation matrix that was tried diverges; lower --rank")
	}
	return s.describe(best, step), ctx.Err()
}

// series is the amplitudes y, a row for each time, and the step at which each was measured.
type series struct {
	steps []int
	y     *mat.Dense
}

func (s series) last() float64 { return float64(s.steps[len(s.steps)-1]) }

// regress fits each step to the one before, on straight lines between the measured times.
func (s series) regress() *mat.Dense {
	_, k := s.y.Dims()
	total := int(s.last())
	line := mat.NewDense(total+1, k, nil)
	line.SetRow(0, s.y.RawRowView(0))
	for n := 1; n < len(s.steps); n++ {
		for at := s.steps[n-1] + 1; at <= s.steps[n]; at++ {
			along := float64(at-s.steps[n-1]) / float64(s.steps[n]-s.steps[n-1])
			floats.AddScaled(floats.ScaleTo(line.RawRowView(at), 1-along, s.y.RawRowView(n-1)), along, s.y.RawRowView(n))
		}
	}
	var svd mat.SVD
	transposed := mat.NewDense(k, k, nil)
	if svd.Factorize(line.Slice(0, total, 0, k), mat.SVDThin) {
		svd.SolveTo(transposed, line.Slice(1, total+1, 0, k), svd.Rank(1e-12))
	}
	return mat.DenseCopyOf(transposed.T())
}

// run returns Z, a row for each step.
func (s series) run(m *mat.Dense) *mat.Dense {
	k, _ := m.Dims()
	z := mat.NewDense(int(s.last())+1, k, nil)
	z.SetRow(0, s.y.RawRowView(0))
	for at := range int(s.last()) {
		for i := range k {
			z.Set(at+1, i, floats.Dot(m.RawRowView(i), z.RawRowView(at)))
		}
	}
	return z
}

// residuals returns Y − Z, time after time.
func (s series) residuals(z *mat.Dense) (residuals []float64) {
	for n, at := range s.steps {
		residuals = append(residuals, floats.SubTo(make([]float64, len(z.RawRowView(at))), s.y.RawRowView(n), z.RawRowView(at))...)
	}
	return residuals
}

func (s series) cost(m *mat.Dense) float64 {
	cost := math.Pow(floats.Norm(s.residuals(s.run(m)), 2)/mat.Norm(s.y, 2), 2)
	if math.IsNaN(cost) {
		return math.Inf(1)
	}
	return cost
}

// jacobian returns the derivative of Z at the measured times by each entry of M.
// It follows from Z(t+Δt) = M·Z(t) by the product rule.
func (s series) jacobian(m, z *mat.Dense) *mat.Dense {
	k, _ := m.Dims()
	jacobian := mat.NewDense(len(s.steps)*k, k*k, nil)
	now, next := mat.NewDense(k, k*k, nil), mat.NewDense(k, k*k, nil)
	for at, n := 1, 1; n < len(s.steps); at++ {
		next.Mul(m, now)
		for i := range k {
			floats.Add(next.RawRowView(i)[i*k:][:k], z.RawRowView(at-1))
		}
		if now, next = next, now; at == s.steps[n] {
			copy(jacobian.RawMatrix().Data[n*k*k*k:], now.RawMatrix().Data)
			n++
		}
	}
	return jacobian
}

// refine lowers the cost by Levenberg and Marquardt's method.
func (s series) refine(ctx context.Context, m *mat.Dense, rounds int) *mat.Dense {
	k, _ := m.Dims()
	cost, damping := s.cost(m), 1e-3
	for ; rounds > 0 && cost > exact && !math.IsInf(cost, 0) && ctx.Err() == nil; rounds-- {
		z := s.run(m)
		jacobian, before := s.jacobian(m, z), cost
		var curvature mat.SymDense
		var slope, change mat.VecDense
		curvature.SymOuterK(1, jacobian.T())
		slope.MulVec(jacobian.T(), mat.NewVecDense(len(s.steps)*k, s.residuals(z)))
		for scale, added := curvature.Trace()/float64(k*k), 0.0; cost == before && damping < 1e6; damping *= 4 {
			for i := range k * k {
				curvature.SetSym(i, i, curvature.At(i, i)+damping*scale-added)
			}
			added = damping * scale
			var root mat.Cholesky
			if !root.Factorize(&curvature) || root.SolveVecTo(&change, &slope) != nil {
				continue
			}
			trial := mat.NewDense(k, k, floats.AddTo(make([]float64, k*k), m.RawMatrix().Data, change.RawVector().Data))
			if lower := s.cost(trial); lower < cost {
				m, cost, damping = trial, lower, max(damping/16, 1e-16)
			}
		}
		if cost > before*(1-1e-9) {
			break
		}
	}
	return m
}

func (s series) describe(m *mat.Dense, step float64) Translation {
	k, _ := m.Dims()
	t, z := Translation{Step: step, Cost: s.cost(m), Interpolates: k >= len(s.steps)-1}, s.run(m)
	for i := range k {
		t.Matrix, t.Path, t.Fitted = append(t.Matrix, m.RawRowView(i)), append(t.Path, mat.Col(nil, i, z)), append(t.Fitted, nil)
		for _, at := range s.steps {
			t.Fitted[i] = append(t.Fitted[i], z.At(at, i))
		}
	}
	var eigen mat.Eigen
	if !eigen.Factorize(m, mat.EigenNone) {
		return t
	}
	for _, value := range eigen.Values(nil) {
		if modulus, angle := cmplx.Polar(value); angle > 0 {
			t.Eigenvalues = append(t.Eigenvalues, Eigenvalue{modulus, 2 * math.Pi * step / angle})
		} else if angle == 0 {
			t.Eigenvalues = append(t.Eigenvalues, Eigenvalue{Modulus: modulus})
		}
	}
	slices.SortFunc(t.Eigenvalues, func(a, b Eigenvalue) int { return cmp.Compare(b.Modulus, a.Modulus) })
	return t
}
