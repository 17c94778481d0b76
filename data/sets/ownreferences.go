package sets

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pleat/cd"
	"pleat/cd/instrument"
	"pleat/internal/input"
	"pleat/internal/table"
	"pleat/sequence/protein"
)

// ReadReferences reads a user's reference set: a table with one column per
// protein under a row of names. The first cell of each other row is a
// wavelength (Δε per residue), a class, "sequence" or "cluster".
func ReadReferences(r io.Reader, file string) ([]cd.Reference, error) {
	data, err := input.ReadBytes(r, file, instrument.MaxSize)
	if err != nil {
		return nil, err
	}
	sheets, err := table.Read(data, file, instrument.MaxSize)
	if err != nil {
		return nil, err
	}
	if len(sheets) != 1 {
		return nil, input.Errorf(file, 0, "the workbook has %d sheets with data; keep the references alone in one", len(sheets))
	}
	t := sheets[0]
	var heading table.Row
	var points []table.Row
	labelled := map[string]table.Row{}
	for _, row := range t.Rows {
		switch label := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(row.Cell(0))); {
		case table.IsNumber(row.Cell(0)):
			points = append(points, row)
		case label == "sequence", label == "cluster", slices.ContainsFunc(protein.Classes[:], func(c protein.Class) bool { return c.String() == label }):
			labelled[label] = row
		case len(points) == 0 && len(labelled) == 0 && row.Cell(1) != row.Cell(2): // a row of units repeats itself
			heading = row
		}
	}
	classes := protein.Six[:]
	if _, six := labelled[protein.RegularHelix.String()]; !six {
		classes = protein.Summary[:]
	}
	for _, class := range classes {
		if _, ok := labelled[class.String()]; !ok || len(points) == 0 {
			return nil, input.Errorf(file, 0, "a reference set needs a column per protein, a row per wavelength and a row per class; there is no %q row, or no wavelength", class)
		}
	}
	references := make([]cd.Reference, len(labelled[protein.Other.String()].Cells)-1)
	for i := range references {
		ref, column := &references[i], i+1
		ref.Name, ref.Cluster = cmp.Or(heading.Cell(column), strconv.Itoa(column)), labelled["cluster"].Cell(column)
		if ref.Residues, err = protein.ParseResidues(labelled["sequence"].Cell(column)); err != nil {
			return nil, input.Errorf(file, labelled["sequence"].Line, "%s: %w", ref.Name, err)
		}
		if ref.Composition, err = readComposition(t, labelled, classes, column); err != nil {
			return nil, err
		}
		if ref.Spectrum, err = readColumn(t, points, column); err != nil {
			return nil, err
		}
	}
	return references, nil
}

func readComposition(t *table.Table, rows map[string]table.Row, classes []protein.Class, column int) (protein.Composition, error) {
	values := make([]float64, len(classes))
	for i, class := range classes {
		var err error
		if values[i], err = t.Number(rows[class.String()], column); err != nil {
			return protein.Composition{}, err
		}
	}
	if sum := floats.Sum(values); floats.Min(values) < 0 || math.Abs(sum-1) > 0.03 && math.Abs(sum-100) > 3 {
		return protein.Composition{}, input.Errorf(t.File, rows[classes[0].String()].Line, "the fractions in column %d sum to %.3g; they must not be negative, and must sum to 1 or 100", column+1, sum)
	}
	return cd.Normalise(protein.NewComposition(values)), nil
}

func readColumn(t *table.Table, rows []table.Row, column int) (cd.Spectrum, error) {
	values := map[float64]float64{}
	var trace cd.Trace
	for _, row := range rows {
		if row.Cell(column) == "" {
			continue
		}
		x, err := t.Number(row, 0)
		if err != nil {
			return cd.Spectrum{}, err
		}
		if _, repeated := values[x]; repeated {
			return cd.Spectrum{}, input.Errorf(t.File, row.Line, "%g nm is given twice; delete one row", x)
		}
		if values[x], err = t.Number(row, column); err != nil {
			return cd.Spectrum{}, err
		}
		if x >= float64(cd.FarUV.Low-5) && x <= float64(cd.FarUV.High+5) {
			trace.X = append(trace.X, x)
		}
	}
	slices.Sort(trace.X)
	for _, x := range trace.X {
		trace.Signal = append(trace.Signal, values[x])
	}
	spectrum, err := trace.Spectrum()
	if err != nil {
		return spectrum, input.Errorf(t.File, 0, "column %d: %w", column+1, err)
	}
	if rms := spectrum.RMS(); rms > 30 {
		return spectrum, input.Errorf(t.File, 0, "column %d has an RMS of %.3g, which is not delta epsilon per residue; divide mean residue ellipticity by %d", column+1, rms, cd.MREPerDeltaEpsilon)
	}
	return spectrum, nil
}
