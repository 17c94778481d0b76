package classic

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pleat/cd"
	"pleat/sequence/protein"
)

// problem is a query and the references, cut to the query's range. Place 0 is
// the query's, and the references follow from the nearest on.
type problem struct {
	spectra      [][]float64
	compositions []protein.Composition // zero for the query
	gram         [][]float64           // the dot products of spectra
	neighbours   []cd.Neighbour        // of the references alone
	identical    []string              // references that were left out
}

// sameSpectrum is the RMSD, in Δε, of rounding to two decimals.
const sameSpectrum = 0.004

// newProblem leaves out a reference that is the query itself, as CDPro does.
func newProblem(query cd.Spectrum, references []cd.Reference) *problem {
	type ranked struct {
		cd.Reference
		rmsd float64
	}
	p := &problem{spectra: [][]float64{query.Values}, compositions: []protein.Composition{{}}}
	var ranking []ranked
	for _, r := range references {
		if rmsd := query.Residual(r.Spectrum).RMS(); rmsd < sameSpectrum {
			p.identical = append(p.identical, r.Name)
		} else {
			ranking = append(ranking, ranked{r, rmsd})
		}
	}
	slices.SortStableFunc(ranking, func(a, b ranked) int { return cmp.Compare(a.rmsd, b.rmsd) })
	for _, r := range ranking {
		p.spectra = append(p.spectra, r.Spectrum.Cut(query.Range()).Values)
		p.compositions = append(p.compositions, r.Composition)
		p.neighbours = append(p.neighbours, cd.Neighbour{Name: r.Name, RMSD: r.rmsd, Helix: r.Composition.Of(protein.Helix), Sheet: r.Composition.Of(protein.Sheet)})
	}
	p.gram = newMatrix(len(p.spectra), len(p.spectra))
	for i, a := range p.spectra {
		for j, b := range p.spectra[:i+1] {
			p.gram[i][j] = floats.Dot(a, b)
			p.gram[j][i] = p.gram[i][j]
		}
	}
	return p
}

func newMatrix(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

// johnsonRank is how many singular vectors a far-UV spectrum supports
// (Hennessey and Johnson, 1981).
const johnsonRank = 5

// johnsonHelix returns the helix of Hennessey and Johnson's method, F V S⁻¹ Uᵀ q
// on the whole set, which anchors every helix rule.
func (p *problem) johnsonHelix() float64 {
	gram := make([][]float64, len(p.gram)-1)
	for i := range gram {
		gram[i] = p.gram[i+1][1:]
	}
	helix := 0.0
	values, parts := newSplitter(len(gram)).split(gram, p.gram[0][1:], johnsonRank)
	for k, part := range parts {
		for i, weight := range part {
			helix += weight / values[k] * p.compositions[i+1].Of(protein.Helix)
		}
	}
	return helix
}

// projection is the query redrawn from the leading singular vectors of some of
// a problem's spectra, the query among them. With X = U S Vᵀ and q its first
// column, F V S⁻¹ Uᵀ q is F times the weights V Vᵀ e₁.
type projection struct {
	weights []float64           // of the spectra, the query's first
	known   protein.Composition // what the references add to the solution
	rmsd    float64             // between the query and its redrawing
}

// project sums the parts that a splitter gives for e₁, over the spectra at the
// given places. The weights are written to buffer.
func (p *problem) project(places []int, values []float64, parts [][]float64, buffer []float64) projection {
	out := projection{weights: buffer[:len(places)]}
	clear(out.weights)
	missed := p.gram[0][0]
	for k, part := range parts {
		floats.Add(out.weights, part)
		missed -= values[k] * part[0]
	}
	out.rmsd = math.Sqrt(max(0, missed) / float64(len(p.spectra[0])))
	for i, place := range places {
		for class, fraction := range &p.compositions[place] {
			out.known[class] += out.weights[i] * fraction
		}
	}
	return out
}

// solve returns the fractions that follow from a guess at the query's own.
func (r *projection) solve(guess protein.Composition) protein.Composition {
	for class := range guess {
		guess[class] = r.known[class] + r.weights[0]*guess[class]
	}
	return guess
}

// redraw returns the weighted sum of the spectra at the given places.
func (p *problem) redraw(places []int, weights []float64) []float64 {
	fit := make([]float64, len(p.spectra[0]))
	for i, weight := range weights {
		floats.AddScaled(fit, weight, p.spectra[places[i]])
	}
	return fit
}

// places returns 0 to n-1, and e₁ of that length.
func places(n int) (all []int, first []float64) {
	all, first = make([]int, n), make([]float64, n)
	for i := range all {
		all[i] = i
	}
	first[0] = 1
	return all, first
}
