package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"pleat/cd"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// WriteEstimates writes the fractions of any number of spectra. As a table, one
// spectrum gets bars and several get a row each.
func WriteEstimates(w io.Writer, format Format, results []analysis.Estimates) error {
	switch {
	case format == JSON:
		return WriteJSON(w, append([]analysis.Estimates{}, results...))
	case format == TSV:
		t := Table{Header: append(fractionsHeader[:6:6], "nrmsd", "low_nm", "high_nm")}
		for _, r := range results {
			for _, m := range r.Methods {
				used := m.Fit.Range()
				addFractions(&t, r.Sample, m.Method, m.Fractions, Fixed(m.NRMSD, 4), strconv.Itoa(used.Low), strconv.Itoa(used.High))
			}
		}
		return t.WriteTSV(w)
	case len(results) == 1:
		r := results[0]
		return WriteSections(w, Table{Rows: spectrumFacts(r)}.String(), fractionBars(methodSources(r), protein.Classes[:]).String())
	}
	t := Table{Header: []string{"sample", "method", "helix", "sheet", "turn", "other", "nrmsd", "range", "note"}}
	for _, r := range results {
		for _, m := range r.Methods {
			row := []string{r.Sample, m.Method}
			for _, f := range m.Fractions[:len(protein.Summary)] {
				row = append(row, fmt.Sprintf("%s (%s)", Fixed(f.Value, 2), interval(f)))
			}
			var notes []string
			if r.Unfolded > 0.5 {
				notes = append(notes, "looks unfolded")
			}
			if r.Cut != nil && float64(m.Fit.Range().Low) < r.Cut.Below+1 {
				notes = append(notes, r.Cut.String())
			}
			t.Add(append(row, Fixed(m.NRMSD, 3), m.Fit.Range().String(), strings.Join(notes, "; "))...)
		}
	}
	return WriteSections(w, t.String(), "Brackets hold 95% intervals.")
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
	read := fmt.Sprintf("%s (%s, %s in %s)", r.File, r.Format, plural(r.Scans, "scan"), r.Unit)
	facts := [][]string{{"Sample", r.Sample}, {"File", read}}
	if r.Baseline != "" {
		facts = append(facts, []string{"Baseline", r.Baseline})
	}
	c := r.Cuvette
	switch {
	case r.ShapeOnly:
		facts = append(facts, []string{"Cuvette", "no concentration given, so only the shape is used"})
	case r.Unit == cd.Millidegrees:
		facts = append(facts, []string{"Cuvette", fmt.Sprintf("%v ± %.3g%%, path %.4g mm, residue weight %.1f g/mol", c.Concentration, 100*r.ConcentrationError, 10*c.PathCM, c.ResidueWeight)})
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
		facts, label = append(facts, []string{label, fitSummary(m)}), ""
	}
	if r.Unfolded > 0.25 {
		facts = append(facts, []string{"Unfolded", fmt.Sprintf("probability %.2f from the spectrum alone; a few β-rich proteins look like this", r.Unfolded)})
	}
	return facts
}

func fitSummary(m analysis.MethodEstimate) string {
	return fmt.Sprintf("%s: NRMSD %.3f", m.Method, m.NRMSD)
}
