package report

import (
	"fmt"
	"io"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/cd/svd"
)

func singularValues(title string, values []svd.SingularValue, most int) string {
	t := Table{Header: []string{"", "singular value", "residual s.d.", "variance"}}
	for i, v := range values[:min(most, len(values))] {
		t.Add(strconv.Itoa(i+1), Fixed(v.Value, 3), Fixed(v.Residual, 3), Fixed(v.Variance, 4))
	}
	return title + "\n" + t.String()
}

func matrixTable(title string, m *mat.Dense, rows, columns []string) string {
	t := Table{Header: append([]string{""}, columns...)}
	for i, name := range rows {
		row := []string{name}
		for _, value := range m.RawRowView(i) {
			row = append(row, Fixed(value, 3))
		}
		t.Add(row...)
	}
	return title + "\n" + t.String()
}

func numbered(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = strconv.Itoa(i + 1)
	}
	return names
}

// databaseSections describes what the paper derives from a reference set.
func databaseSections(a *svd.Analysis, classes []string) []string {
	return []string{
		matrixTable(fmt.Sprintf("Balance of the reference set: smallest over largest %.2f (the method wants 1)", a.Balance()),
			mat.NewDense(1, len(classes), a.ClassSums), []string{"sum"}, classes),
		singularValues(fmt.Sprintf("SVD of the spectra D, with %d values kept", a.Rank), a.DValues, a.Rank+2),
		singularValues("SVD of the fractions F", a.FValues, len(a.FValues)),
		matrixTable(fmt.Sprintf("Rotation T: U·S·T differs from the basis B by %.2g of its size", a.RotationError()), a.Rotation, numbered(a.Rank), classes),
		matrixTable(fmt.Sprintf("Reciprocity X·B: at most %.2g from the identity", a.ReciprocityError()), a.Reciprocity, classes, classes),
		fmt.Sprintf("Mean noise, subtracted from each spectrum: at most %.2g", max(floats.Max(a.MeanNoise), -floats.Min(a.MeanNoise))),
	}
}

// solutionSection is the paper's Table 4, with the projector and the rescaling beside it.
func solutionSection(title string, classes []string, projected []float64, fit svd.LeastSquares) string {
	projectorFactor, projectorRescaled := svd.Rescale(projected)
	fitFactor, fitRescaled := svd.Rescale(fit.Fractions)
	t := Table{Header: []string{"", "projector X", "rescaled", "basis fit", "deviation factor", "± factor·S", "rescaled"}}
	t.Add("offset", "", "", Fixed(fit.Offset, 3), Fixed(fit.DeviationFactors[0], 4), Fixed(fit.DeviationFactors[0]*fit.Deviation, 3), "")
	for i, class := range classes {
		factor := fit.DeviationFactors[i+1]
		t.Add(class, Fixed(projected[i], 3), Fixed(projectorRescaled[i], 3), Fixed(fit.Fractions[i], 3), Fixed(factor, 4), Fixed(factor*fit.Deviation, 3), Fixed(fitRescaled[i], 3))
	}
	t.Add("sum", Fixed(floats.Sum(projected), 3), Fixed(floats.Sum(projectorRescaled), 3), Fixed(floats.Sum(fit.Fractions), 3), "", "", Fixed(floats.Sum(fitRescaled), 3))
	return fmt.Sprintf("%s\n%vS = %.3g. Rescaling multiplies the spectrum by %.3f (projector) or %.3f (basis).", title, t, fit.Deviation, projectorFactor, fitFactor)
}

// WriteSVDExplanation writes every step of the svd method for one spectrum.
func WriteSVDExplanation(w io.Writer, sample string, e svd.Explanation) error {
	classes := make([]string, len(e.Classes))
	for i, class := range e.Classes {
		classes[i] = class.String()
	}
	solution := solutionSection(fmt.Sprintf("Solution for %s over %v, with nothing clipped", Printable(sample), e.Spectrum.Range()), classes, e.Projected, e.LeastSquares)
	return WriteSections(w, append(databaseSections(e.Analysis, classes), solution)...)
}
