package svd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/cd"
	"pleat/internal/conformal"
	"pleat/sequence/protein"
)

// Options configures fitting.
type Options struct {
	FourClasses bool // helix, sheet, turn and other, in place of the six
	Rank        int  // singular values kept; 0 is the paper's choice, the number of classes
}

// Solution is one of the paper's two ways from a spectrum to its fractions.
type Solution int

// The solutions.
const (
	Projector Solution = iota // X times the spectrum
	Basis                     // least squares on B
)

// Model is a reference set ready for spectra of any range. It is safe for concurrent use.
type Model struct {
	settings settings
	// axes stacks D over F, rotated to their principal axes: it holds their
	// second moments and no protein's spectrum.
	axes     *mat.Dense
	means    []float64
	solution Solution
	analyses *sync.Map // of cd.Range to *Analysis
}

type settings struct {
	Options
	Range    cd.Range
	Proteins int
	// HalfWidths are held-out 95% errors by solution, calibration range and class.
	HalfWidths [2][][]float64
}

// Classes returns the rows of F.
func (o Options) Classes() []protein.Class {
	if o.FourClasses {
		return protein.Summary[:]
	}
	return protein.Six[:]
}

// reported is how many of protein.Classes the model can estimate.
func (o Options) reported() int {
	if o.FourClasses {
		return len(protein.Summary)
	}
	return len(protein.Classes)
}

// Fit returns a new model, with intervals from ten held-out folds. The paper's
// own uncertainties describe the fit to the spectrum and are far too narrow;
// Explain gives them.
func (o Options) Fit(ctx context.Context, references []cd.Reference) (*Model, error) {
	span, err := cd.SharedRange(references)
	if err != nil {
		return nil, err
	}
	o.FourClasses = o.FourClasses || cd.KnownClasses(references) == len(protein.Summary)
	m := o.stack(references, span)
	if _, err := m.analysis(span); err != nil {
		return nil, err
	}
	for _, r := range cd.CalibrationRanges(span) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for solution, halfWidths := range o.heldOutErrors(references, r) {
			m.settings.HalfWidths[solution] = append(m.settings.HalfWidths[solution], halfWidths)
		}
	}
	var svd mat.SVD
	if !svd.Factorize(m.axes, mat.SVDThinU) {
		return nil, errors.New("the singular value decomposition did not converge")
	}
	var u mat.Dense
	svd.UTo(&u)
	values := svd.Values(nil)
	m.axes = product(&u, mat.NewDiagDense(len(values), values))
	return m, nil
}

// stack returns an uncalibrated model with one column per reference.
func (o Options) stack(references []cd.Reference, span cd.Range) *Model {
	rows := span.Len() + len(o.Classes())
	m := &Model{
		settings: settings{Options: o, Range: span, Proteins: len(references)},
		axes:     mat.NewDense(rows, len(references), nil),
		means:    make([]float64, rows),
		analyses: new(sync.Map),
	}
	for j, r := range references {
		column := slices.Clone(r.Spectrum.Cut(span).Values)
		for _, class := range o.Classes() {
			column = append(column, r.Composition.Of(class))
		}
		m.axes.SetCol(j, column)
		floats.AddScaled(m.means, 1/float64(len(references)), column)
	}
	return m
}

func (o Options) heldOutErrors(references []cd.Reference, r cd.Range) (halfWidths [2][]float64) {
	var misses [2][len(protein.Classes)][]float64
	for train, test := range cd.HeldOut(references, 10) {
		if len(train) == 0 {
			continue
		}
		a, err := o.Database(train, r).Analyse(o.Rank)
		if err != nil {
			continue // too few proteins or wavelengths for the rank: the bound becomes 1
		}
		for _, i := range test {
			x := references[i].Spectrum.Cut(r).Values
			for solution, raw := range [2][]float64{Projector: a.Project(x), Basis: a.FitBasis(x).Fractions} {
				for k, class := range protein.Classes {
					misses[solution][k] = append(misses[solution][k], math.Abs(composition(raw).Of(class)-references[i].Composition.Of(class)))
				}
			}
		}
	}
	for solution := range misses {
		for _, scores := range misses[solution][:o.reported()] {
			halfWidths[solution] = append(halfWidths[solution], min(1, conformal.Bound(scores)))
		}
	}
	return halfWidths
}

// composition drops negative fractions and applies the paper's rescaling to the rest.
func composition(raw []float64) protein.Composition { return cd.Normalise(protein.NewComposition(raw)) }

func (m *Model) analysis(r cd.Range) (*Analysis, error) {
	if a, ok := m.analyses.Load(r); ok {
		return a.(*Analysis), nil
	}
	a, err := m.database(r).Analyse(m.settings.Rank)
	if err != nil {
		return nil, fmt.Errorf("%d references over %v: %w", m.settings.Proteins, r, err)
	}
	m.analyses.Store(r, a)
	return a, nil
}

// Database returns D and F for references that all cover the range r.
func (o Options) Database(references []cd.Reference, r cd.Range) Database {
	return o.stack(references, r).database(r)
}

func (m *Model) database(r cd.Range) Database {
	rows, columns := m.axes.Dims()
	first, points := m.settings.Range.High-r.High, m.settings.Range.Len()
	return Database{
		D:            m.axes.Slice(first, first+r.Len(), 0, columns).(*mat.Dense),
		F:            m.axes.Slice(points, rows, 0, columns).(*mat.Dense),
		MeanSpectrum: m.means[first : first+r.Len()],
		MeanFraction: m.means[points:],
		Proteins:     m.settings.Proteins,
	}
}

// Using returns the model with Predict taking that solution. It starts with Projector.
func (m *Model) Using(solution Solution) *Model {
	changed := *m
	changed.solution = solution
	return &changed
}

// Explanation is every step of the paper for one spectrum, with nothing clipped.
type Explanation struct {
	*Analysis
	Classes      []protein.Class
	Spectrum     cd.Spectrum // the part that was used
	Projected    []float64
	LeastSquares LeastSquares
}

// Explain applies both solutions to a spectrum.
func (m *Model) Explain(s cd.Spectrum) (Explanation, error) {
	s, err := s.Within(m.settings.Range)
	if err != nil {
		return Explanation{}, err
	}
	a, err := m.analysis(s.Range())
	if err != nil {
		return Explanation{}, err
	}
	return Explanation{a, m.settings.Classes(), s, a.Project(s.Values), a.FitBasis(s.Values)}, nil
}

// Predict returns the fractions, with negative ones set to zero and the rest
// rescaled to sum to one.
func (m *Model) Predict(s cd.Spectrum) (cd.Estimate, error) {
	e, err := m.Explain(s)
	if err != nil {
		return cd.Estimate{}, err
	}
	raw, fit := e.LeastSquares.Fractions, e.LeastSquares.Fit
	if m.solution == Projector {
		raw, fit = e.Projected, apply(e.RotatedBasis, e.Projected)
		floats.Add(fit, e.MeanNoise)
	}
	halfWidths := m.settings.HalfWidths[m.solution][cd.CalibrationFor(m.settings.Range, e.Spectrum.Range())]
	estimate := cd.Estimate{
		Fractions: cd.NewFractions(composition(raw), halfWidths),
		Fit:       cd.Spectrum{High: e.Spectrum.High, Values: fit},
	}
	if sum, least := floats.Sum(raw), floats.Min(raw); least < -0.05 || math.Abs(sum-1) > 0.25 {
		estimate.Warnings = []string{fmt.Sprintf("the fractions summed to %.2f and the least was %.2f before they were clipped and rescaled", sum, least)}
	}
	return estimate, nil
}
