package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"

	"pleat/cd/svd"
)

var simulatedClasses = []string{"I", "II", "III", "IV"}

// WriteSimulation writes the paper's tables for a test problem. The fit is that
// of the virtual protein given, counted from 1.
func WriteSimulation(w io.Writer, format Format, s svd.Simulation, protein int) error {
	spectrum := s.Spectrum(protein)
	projected, fit := s.Project(spectrum), s.FitBasis(spectrum)
	_, proteins := s.Fractions.Dims()
	switch format {
	case JSON:
		return WriteJSON(w, map[string]any{
			"simulated": true, "problem": s.Problem, "noise": s.Noise, "rank": s.Rank, "protein": protein,
			"fractions": rowsOf(s.Fractions.T()), "spectra": rowsOf(s.Spectra.T()), "true_basis": rowsOf(s.TrueBasis.T()),
			"d_singular_values": s.DValues, "f_singular_values": s.FValues, "balance": s.Balance(),
			"basis": rowsOf(s.Basis.T()), "projector": rowsOf(s.Projector), "rotation": rowsOf(s.Rotation),
			"reciprocity": rowsOf(s.Reciprocity), "mean_noise": s.MeanNoise, "projected": projected, "least_squares": fit,
		})
	case TSV:
		t := Table{Header: []string{"table", "row", "column", "value"}}
		add := func(table, row, column string, value float64) { t.Add(table, row, column, Significant(value, 8)) }
		for i, values := range [][]svd.SingularValue{s.DValues, s.FValues} {
			for k, v := range values {
				name, row := [...]string{"svd_d", "svd_f"}[i], strconv.Itoa(k+1)
				add(name, row, "singular_value", v.Value)
				add(name, row, "residual_sd", v.Residual)
				add(name, row, "variance", v.Variance)
			}
		}
		add("fit", "offset", "fraction", fit.Offset)
		add("fit", "offset", "deviation_factor", fit.DeviationFactors[0])
		for k, class := range simulatedClasses {
			add("fit", class, "true", s.Fractions.At(k, protein-1))
			add("fit", class, "projected", projected[k])
			add("fit", class, "fraction", fit.Fractions[k])
			add("fit", class, "deviation_factor", fit.DeviationFactors[k+1])
		}
		add("fit", "residuals", "s", fit.Deviation)
		return t.WriteTSV(w)
	}
	return WriteSections(w, slices.Concat(
		[]string{
			fmt.Sprintf("Simulated: the %s problem, %d points × %d virtual proteins, noise %g", s.Problem, svd.SimulatedPoints, proteins, s.Noise),
			matrixTable("Fractions F", mat.DenseCopyOf(s.Fractions.T()), numbered(proteins), simulatedClasses),
		},
		databaseSections(s.Analysis, simulatedClasses),
		[]string{solutionSection(fmt.Sprintf("Solution for virtual protein %d, whose fractions are %v", protein, mat.Col(nil, protein-1, s.Fractions)), simulatedClasses, projected, fit)},
	)...)
}

func rowsOf(m mat.Matrix) [][]float64 {
	count, _ := m.Dims()
	rows := make([][]float64, count)
	for i := range rows {
		rows[i] = mat.Row(nil, i, m)
	}
	return rows
}

// SimulationFigure draws the paper's figures: the basis, its projectors, one
// virtual protein with its fit, and the singular values.
func SimulationFigure(s svd.Simulation, protein int) Figure {
	x := floats.Span(make([]float64, svd.SimulatedPoints), 1, svd.SimulatedPoints)
	basis := newPlot("Basis: true (lines) and recovered (dots)", "Point", "Simulated signal")
	projector := newPlot("Projectors X", "Point", "Weight")
	fit := newPlot(fmt.Sprintf("Virtual protein %d", protein), "Point", "Simulated signal")
	for _, p := range []*plot.Plot{basis, projector, fit} {
		addGuide(p, 0)
	}
	for k, class := range simulatedClasses {
		addLine(basis, class, points(x, mat.Col(nil, k, s.TrueBasis)), seriesColour(k)).Width = 0.8
		addDots(basis, "", points(x, mat.Col(nil, k, s.Basis)), seriesColour(k)).Radius = 1.3
		addLine(projector, class, points(x, s.Projector.RawRowView(k)), seriesColour(k))
	}
	addDots(fit, "spectrum", points(x, s.Spectrum(protein)), ink)
	addLine(fit, "fit", points(x, s.FitBasis(s.Spectrum(protein)).Fit), blue)
	// Room on the right for the legends.
	basis.X.Max, projector.X.Max, fit.X.Max = 95, 95, 95

	values := newPlot("Singular values of D", "Number", "Singular value")
	var places, sizes []float64
	for i, v := range s.DValues {
		places, sizes = append(places, float64(i+1)), append(sizes, v.Value)
	}
	addDots(values, "kept", points(places[:s.Rank], sizes), blue).Radius = 2.5
	addDots(values, "noise", points(places[s.Rank:], sizes[s.Rank:]), grey).Radius = 2.5
	values.X.Min, values.Y.Min = 0, 0
	return gridFigure([]*plot.Plot{basis, projector, fit, values}, 2, 330, 240)
}
