package gor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/sequence/protein"
)

// filterReach is how far along the chain the filter smooths.
const filterReach = 2

// features describes a residue for one state: 1, its own information, and the
// summed information of its neighbours at distance 1 and at distance 2.
type features struct{ one, own, near, far float32 }

const featureCount = 4

// neighbourhood returns the features of residue i from the output of inform.
func neighbourhood(padded []float32, i int) features {
	x := padded[i : i+2*filterReach+1]
	return features{1, x[2], x[1] + x[3], x[0] + x[4]}
}

// filter weighs features into log odds. Its first weight is the state's
// decision constant.
type filter [featureCount]float32

// plainFilter adds the information to the prior, as the published formulas do.
func plainFilter(prior float64) filter { return filter{float32(prior), 1} }

func (f *filter) apply(x features) float32 {
	return f[0]*x.one + f[1]*x.own + f[2]*x.near + f[3]*x.far
}

// examples holds held-out residues: a state each, and features for each plane.
type examples struct {
	states   []int
	features []features
}

// sampleExamples takes evenly spaced residues of chains that planes never saw.
func sampleExamples(planes []*plane, l labelling, chains []protein.Chain) examples {
	const perChain, enough = 10, 20_000
	residues := 0
	for _, chain := range chains {
		residues += len(chain.Residues)
	}
	stride := 1 + residues/max(enough, perChain*len(chains))
	var e examples
	information := make([][]float32, len(planes))
	for n, chain := range chains {
		states, codes := l.states(chain), appendCodes(nil, chain.Residues)
		for k, p := range planes {
			information[k] = make([]float32, len(chain.Residues)+2*filterReach)
			p.inform(codes, information[k])
		}
		for i := n % stride; i < len(states); i += stride {
			if state := l.alphabet.Index(states[i]); state >= 0 {
				e.states = append(e.states, state)
				for k := range planes {
					e.features = append(e.features, neighbourhood(information[k], i))
				}
			}
		}
	}
	return e
}

// fitFilters is multinomial logistic regression by Newton's method, drawn
// toward start so that it changes little when there are few examples.
func fitFilters(start []filter, e examples) []filter {
	var origin []float64
	for _, f := range start {
		for _, w := range f {
			origin = append(origin, float64(w))
		}
	}
	w := slices.Clone(origin)
	at := e.lossAt(w, origin)
	for range 30 {
		var cholesky mat.Cholesky
		var step mat.VecDense
		if !cholesky.Factorize(at.hessian) || cholesky.SolveVecTo(&step, at.gradient) != nil || mat.Dot(&step, at.gradient) < 0.5 {
			break
		}
		for length := 1.0; length > 1e-3; length /= 2 {
			trial := floats.AddScaledTo(make([]float64, len(w)), w, -length, step.RawVector().Data)
			if next := e.lossAt(trial, origin); next.value < at.value {
				w, at = trial, next
				break
			}
		}
	}
	fitted := make([]filter, len(start))
	for j, value := range w {
		fitted[j/featureCount][j%featureCount] = float32(value)
	}
	return fitted
}

// loss is a negative log posterior, in nats, with its derivatives.
type loss struct {
	value    float64
	gradient *mat.VecDense
	hessian  *mat.SymDense
}

func (e examples) lossAt(w, origin []float64) loss {
	const stiffness = 20 // precision of the Gaussian prior on each weight
	n, planes := len(w), len(w)/featureCount
	value, gradient, hessian := 0.0, make([]float64, n), make([]float64, n*n)
	for j := range w {
		shift := w[j] - origin[j]
		value, gradient[j], hessian[j*n+j] = value+stiffness*shift*shift/2, stiffness*shift, stiffness
	}
	inputs, expected := make([]float64, n), make([]float64, n)
	for i, observed := range e.states {
		var logOdds, odds byState
		odds[planes] = 1 // coil
		for k, x := range e.features[i*planes : (i+1)*planes] {
			own := inputs[k*featureCount:][:featureCount]
			own[0], own[1], own[2], own[3] = float64(x.one), float64(x.own), float64(x.near), float64(x.far)
			logOdds[k] = floats.Dot(own, w[k*featureCount:][:featureCount])
			odds[k] = math.Exp(logOdds[k])
		}
		total := odds.sum()
		value += math.Log(total) - logOdds[observed]
		for j, input := range inputs {
			expected[j] = input * odds[j/featureCount] / total
		}
		for j, input := range inputs {
			gradient[j] += expected[j]
			if j/featureCount == observed {
				gradient[j] -= input
			}
			// Only the upper triangle is kept.
			row, sameState := hessian[j*n:][:n], (j/featureCount+1)*featureCount
			floats.AddScaled(row[j:], -expected[j], expected[j:])
			for k := j; k < sameState; k++ {
				row[k] += expected[j] * inputs[k]
			}
		}
	}
	return loss{value, mat.NewVecDense(n, gradient), mat.NewSymDense(n, hessian)}
}
