// Package svd implements the method of Haner and Mobley (2015, Open Access
// Library Journal 2, e1601), which factors reference spectra as D = BF.
//
// D is wavelengths × proteins and F is classes × proteins. D is cut to the rank
// of F, giving D⁺ and the noise E = D − D⁺. The basis is B = D⁺·pinv(F) and the
// projector X = F·pinv(D⁺). A new spectrum, less the mean of E, is either
// projected with X or fitted with B and an offset.
//
// On exact data the two agree. On real spectra the fit with B is unusable and
// the projector is fair for helix alone, so this is a teaching method.
package svd

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Database is a reference set. The method sees it only through DDᵀ, DFᵀ, FFᵀ
// and the means, so the columns of D and F may be any rotation of the proteins.
type Database struct {
	D, F                       *mat.Dense
	MeanSpectrum, MeanFraction []float64
	Proteins                   int
}

// NewDatabase returns the database with one column of d and f per protein.
func NewDatabase(d, f *mat.Dense) Database {
	_, proteins := d.Dims()
	rowMeans := func(m *mat.Dense) []float64 {
		means := make([]float64, m.RawMatrix().Rows)
		for i := range means {
			means[i] = floats.Sum(m.RawRowView(i)) / float64(proteins)
		}
		return means
	}
	return Database{d, f, rowMeans(d), rowMeans(f), proteins}
}

// SingularValue is a row of the paper's Tables 2, 3 and 5.
type SingularValue struct {
	Value float64 `json:"value"`
	// Residual is the standard deviation left if this value and all later ones
	// are dropped (Malinowski's real error).
	Residual float64 `json:"residual_sd"`
	Variance float64 `json:"variance"` // share of the sum of squares
}

// Analysis is what the paper derives from a database.
type Analysis struct {
	Rank            int
	DValues         []SingularValue
	FValues         []SingularValue
	Basis           *mat.Dense // B, wavelengths × classes
	Projector       *mat.Dense // X, classes × wavelengths
	Rotation        *mat.Dense // T, rank × classes, with T⁻¹Vᵀ = F
	RotatedBasis    *mat.Dense // UST, which is B on exact data
	Reciprocity     *mat.Dense // XB, which is the identity on exact data
	MeanNoise       []float64  // of E, over the proteins
	ClassSums       []float64  // of each row of F: equal in a balanced set
	leastSquares    *mat.Dense // pinv([1 B])
	deviationFactor []float64
}

// Analyse cuts the spectra to the given rank, or to the number of classes if
// rank is 0, and derives the basis and the projector.
func (db Database) Analyse(rank int) (*Analysis, error) {
	points, _ := db.D.Dims()
	classes, _ := db.F.Dims()
	if rank == 0 {
		rank = classes
	}
	if points < classes+2 {
		return nil, fmt.Errorf("%d wavelengths are too few to fit %d classes and an offset", points, classes)
	}
	var dSVD, fSVD mat.SVD
	if !dSVD.Factorize(db.D, mat.SVDThin) || !fSVD.Factorize(db.F, mat.SVDNone) {
		return nil, errors.New("the singular value decomposition did not converge")
	}
	if most := dSVD.Rank(negligible); rank < 1 || rank > most {
		return nil, fmt.Errorf("the rank is %d, but these spectra allow 1 to %d", rank, most)
	}
	a := &Analysis{
		Rank:      rank,
		DValues:   tabulate(dSVD.Values(nil), points, db.Proteins),
		FValues:   tabulate(fSVD.Values(nil), db.Proteins, classes),
		ClassSums: floats.ScaleTo(make([]float64, classes), float64(db.Proteins), db.MeanFraction),
	}
	var allU, allV mat.Dense
	dSVD.UTo(&allU)
	dSVD.VTo(&allV)
	u, v := allU.Slice(0, points, 0, rank), allV.Slice(0, allV.RawMatrix().Rows, 0, rank)
	s := mat.NewDiagDense(rank, dSVD.Values(nil)[:rank])

	a.Basis = product(u, s, v.T(), pinv(db.F))
	a.Projector = product(db.F, v, pinv(s), u.T())
	a.Rotation = pinv(product(db.F, v))
	a.RotatedBasis = product(u, s, a.Rotation)
	a.Reciprocity = product(a.Projector, a.Basis)
	meanReduced := product(u, product(u.T(), mat.NewVecDense(points, db.MeanSpectrum)))
	a.MeanNoise = floats.SubTo(make([]float64, points), db.MeanSpectrum, meanReduced.RawMatrix().Data)

	design := mat.NewDense(points, 1+classes, nil)
	for i := range points {
		design.SetRow(i, append([]float64{1}, a.Basis.RawRowView(i)...))
	}
	a.leastSquares = pinv(design)
	for j := range 1 + classes {
		// The row's norm is the root of the diagonal of inv(GᵀG).
		a.deviationFactor = append(a.deviationFactor, floats.Norm(a.leastSquares.RawRowView(j), 2))
	}
	return a, nil
}

// ReciprocityError returns the largest entry of |XB − I|.
func (a *Analysis) ReciprocityError() float64 {
	worst := 0.0
	for i := range a.ClassSums {
		for j, value := range a.Reciprocity.RawRowView(i) {
			if i == j {
				value--
			}
			worst = max(worst, math.Abs(value))
		}
	}
	return worst
}

// RotationError returns how far the rotation form's basis is from B, relative to B.
func (a *Analysis) RotationError() float64 {
	var difference mat.Dense
	difference.Sub(a.RotatedBasis, a.Basis)
	return difference.Norm(2) / a.Basis.Norm(2)
}

// Balance returns the smallest class's sum over the largest. The paper asks for 1.
func (a *Analysis) Balance() float64 { return floats.Min(a.ClassSums) / floats.Max(a.ClassSums) }

// Reduce returns a spectrum less the database's mean noise.
func (a *Analysis) Reduce(spectrum []float64) []float64 {
	return floats.SubTo(make([]float64, len(spectrum)), spectrum, a.MeanNoise)
}

// Project returns X times the reduced spectrum.
func (a *Analysis) Project(spectrum []float64) []float64 {
	return apply(a.Projector, a.Reduce(spectrum))
}

// LeastSquares is the paper's Table 4 or 6.
type LeastSquares struct {
	Offset    float64   `json:"offset"`
	Fractions []float64 `json:"fractions"`
	// DeviationFactors times Deviation give the standard errors of the offset
	// and then of each fraction.
	DeviationFactors []float64 `json:"deviation_factors"`
	Deviation        float64   `json:"s"` // of the residuals
	Fit              []float64 `json:"-"` // with the mean noise added back
}

// FitBasis fits an offset and the basis to the reduced spectrum.
func (a *Analysis) FitBasis(spectrum []float64) LeastSquares {
	coefficients := apply(a.leastSquares, a.Reduce(spectrum))
	fit := apply(a.Basis, coefficients[1:])
	floats.AddConst(coefficients[0], fit)
	floats.Add(fit, a.MeanNoise)
	return LeastSquares{
		Offset:           coefficients[0],
		Fractions:        coefficients[1:],
		DeviationFactors: a.deviationFactor,
		Deviation:        floats.Distance(fit, spectrum, 2) / math.Sqrt(float64(len(fit)-len(coefficients))),
		Fit:              fit,
	}
}

// Rescale returns the one factor on the reduced spectrum that makes its
// fractions sum to one, and those fractions. No positive factor does if their
// sum is not positive; they are then returned as they are, with a factor of 1.
func Rescale(fractions []float64) (factor float64, rescaled []float64) {
	factor = 1
	if sum := floats.Sum(fractions); sum > negligible {
		factor = 1 / sum
	}
	return factor, floats.ScaleTo(make([]float64, len(fractions)), factor, fractions)
}

// tabulate describes the singular values of a matrix of the given shape.
func tabulate(values []float64, rows, columns int) []SingularValue {
	long, short := max(rows, columns), min(rows, columns)
	table := make([]SingularValue, min(short, len(values)))
	for j := range table {
		table[j] = SingularValue{
			Value:    values[j],
			Residual: floats.Norm(values[j:], 2) / math.Sqrt(float64(long*(short-j))),
			Variance: values[j] * values[j] / floats.Dot(values, values),
		}
	}
	return table
}
