package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"pleat/cd"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// WriteEstimates writes the fractions of any number of spectra. As a table, one
// spectrum gets bars and several get a row each. JSON always has the fitted
// spectra, and the other formats have them if withFits is set.
func WriteEstimates(w io.Writer, format Format, results []analysis.Estimates, withFits bool) error {
	var sections []string
	switch {
	case format == JSON:
		return WriteJSON(w, append([]analysis.Estimates{}, results...))
	case format == TSV:
		return estimatesTSV(results, withFits).WriteTSV(w)
	case len(results) == 1:
		r := results[0]
		sections = []string{Table{Rows: spectrumFacts(r)}.String(), fractionBars(methodSources(r), protein.Classes[:]).String(), segmentsAndNeighbours(r)}
	default:
		sections = []string{estimateRows(results).String(), "Brackets hold 95% intervals. Helices and strands are per 100 residues."}
	}
	if withFits {
		for _, r := range results {
			sections = append(sections, fitTable(r).String())
		}
	}
	return WriteSections(w, sections...)
}

func estimatesTSV(results []analysis.Estimates, withFits bool) Table {
	t := Table{Header: append(fractionsHeader[:6:6], "nrmsd", "low_nm", "high_nm", "helices_per_100", "strands_per_100", "nearest", "warnings")}
	if withFits {
		t.Header = append(t.Header, "fit")
	}
	for _, r := range results {
		for _, m := range r.Methods {
			used := m.Fit.Range()
			helices, strands := segmentCells(m, 2)
			more := []string{
				Fixed(m.NRMSD, 4), strconv.Itoa(used.Low), strconv.Itoa(used.High), helices, strands,
				cmp.Or(joinWith(m.Nearest, "; ", func(n cd.Neighbour) string { return n.Name }), missing),
				cmp.Or(strings.Join(slices.Concat(r.Warnings, m.Warnings), "; "), missing),
			}
			if withFits {
				more = append(more, "["+joinWith(m.Fit.Values, ",", func(v float64) string { return Fixed(v, 3) })+"]")
			}
			addFractions(&t, r.Sample, m.Method, m.Fractions, more...)
		}
	}
	return t
}

func joinWith[T any](items []T, separator string, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, separator)
}

func segmentCells(m analysis.MethodEstimate, decimals int) (helices, strands string) {
	if m.Segments == nil {
		return missing, missing
	}
	return Fixed(m.Segments.Helices, decimals), Fixed(m.Segments.Strands, decimals)
}

func summaryCells(fractions protein.Fractions) (cells []string) {
	for _, f := range fractions {
		cells = append(cells, fmt.Sprintf("%s (%s)", Fixed(f.Value, 2), interval(f)))
	}
	return cells
}

func estimateRows(results []analysis.Estimates) Table {
	t := Table{Header: []string{"sample", "method", "helix", "sheet", "turn", "other", "helices", "strands", "nrmsd", "range", "note"}}
	for _, r := range results {
		for _, m := range r.Methods {
			row := append([]string{r.Sample, m.Method}, summaryCells(m.Fractions[:len(protein.Summary)])...)
			var notes []string
			if r.Unfolded > 0.5 {
				notes = append(notes, "looks unfolded")
			}
			if r.Cut != nil && float64(m.Fit.Range().Low) < r.Cut.Below+1 {
				notes = append(notes, r.Cut.String())
			}
			if len(m.Nearest) > 0 {
				notes = append(notes, "nearest "+m.Nearest[0].Name)
			}
			helices, strands := segmentCells(m, 1)
			t.Add(append(row, helices, strands, Fixed(m.NRMSD, 3), m.Fit.Range().String(), strings.Join(notes, "; "))...)
		}
	}
	return t
}

// segmentsAndNeighbours lists the nearest references once: the methods of one
// run share their reference set.
func segmentsAndNeighbours(r analysis.Estimates) string {
	segments := Table{Header: []string{"per 100 residues", "helices", "strands"}}
	nearest := Table{Header: []string{"nearest references", "RMSD (Δε)", "helix", "sheet"}}
	for _, m := range r.Methods {
		if helices, strands := segmentCells(m, 1); m.Segments != nil {
			segments.Add(m.Method, helices, strands)
		}
		if nearest.Rows == nil {
			for _, n := range m.Nearest {
				nearest.Add(n.Name, Fixed(n.RMSD, 2), Fixed(n.Helix, 2), Fixed(n.Sheet, 2))
			}
		}
	}
	return joinWith(slices.DeleteFunc([]Table{segments, nearest}, func(t Table) bool { return t.Rows == nil }), "\n", Table.String)
}

// fitTable sets a spectrum beside each method's fit.
func fitTable(r analysis.Estimates) Table {
	t, spectrum := Table{Header: []string{"nm", r.Sample}}, r.Prepared.Spectrum.Cut(cd.FarUV)
	for _, m := range r.Methods {
		t.Header = append(t.Header, m.Method)
	}
	for i, value := range spectrum.Values {
		nm := spectrum.High - i
		row := []string{strconv.Itoa(nm), Fixed(value, 3)}
		for _, m := range r.Methods {
			if row = append(row, missing); m.Fit.Range().Covers(cd.Range{Low: nm, High: nm}) {
				row[len(row)-1] = Fixed(m.Fit.At(nm), 3)
			}
		}
		t.Add(row...)
	}
	return t
}

func methodSources(r analysis.Estimates) []analysis.SourceEstimate {
	sources := make([]analysis.SourceEstimate, len(r.Methods))
	for i, m := range r.Methods {
		sources[i] = analysis.SourceEstimate{Source: m.Method, Fractions: m.Fractions}
	}
	return sources
}

// spectrumFacts says what was read and what was done to it, as labelled lines.
func spectrumFacts(r analysis.Estimates) [][]string {
	read := fmt.Sprintf("%s (%s, %s in %s)", strings.Join(append([]string{r.File}, r.OtherFiles...), ", "), r.Format, plural(r.Scans, "scan"), r.Unit)
	facts := [][]string{{"Sample", r.Sample}, {"File", read}}
	if r.Baseline != "" {
		facts = append(facts, []string{"Baseline", r.Baseline})
	}
	switch {
	case r.ShapeOnly:
		facts = append(facts, []string{"Cuvette", "no concentration given, so only the shape is used"})
	case r.Unit == cd.Millidegrees:
		facts = append(facts, []string{"Cuvette", DescribeCuvette(r.Cuvette, r.ConcentrationError)})
	case r.ConcentrationError > 0:
		facts = append(facts, []string{"Cuvette", fmt.Sprintf("concentration ± %.3g%%", 100*r.ConcentrationError)})
	}
	used := r.Methods[0].Fit.Range().String() + " used"
	if r.Cut != nil {
		used += "; " + r.Cut.String()
	}
	facts = append(facts, []string{"Range", used})
	label := "Fit"
	for _, m := range r.Methods {
		facts, label = append(facts, []string{label, fitSummary(m, r.Methods[0].Fit.Range())}), ""
	}
	if r.Unfolded > 0.25 {
		facts = append(facts, []string{"Unfolded", fmt.Sprintf("probability %.2f from the spectrum alone; a few β-rich proteins look like this", r.Unfolded)})
	}
	return facts
}

// DescribeCuvette says what turns millidegrees into a value per residue.
func DescribeCuvette(c cd.Cuvette, concentrationError float64) string {
	text := c.Concentration.String()
	if concentrationError > 0 {
		text += fmt.Sprintf(" ± %.3g%%", 100*concentrationError)
	}
	if c.Extinction > 0 {
		text += fmt.Sprintf(" (%.3g mg/ml, from A280 %.4g/cm and ε %.0f/(M·cm))", c.Concentration.Molar*float64(c.Bonds)*c.ResidueWeight, c.A280, c.Extinction)
	}
	return text + fmt.Sprintf(", path %.4g mm, residue weight %.1f g/mol", 10*c.PathCM, cmp.Or(c.ResidueWeight, cd.TypicalResidueWeight))
}

func fitSummary(m analysis.MethodEstimate, first cd.Range) string {
	summary := fmt.Sprintf("%s: NRMSD %.3f", m.Method, m.NRMSD)
	if m.Solutions > 0 {
		summary += ", mean of " + plural(m.Solutions, "solution")
	}
	if used := m.Fit.Range(); used != first {
		summary += ", over " + used.String()
	}
	return summary
}
