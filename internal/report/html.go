package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

//go:embed comparison.html
var comparisonTemplate string

func writeComparisonHTML(w io.Writer, c analysis.Comparison) error {
	page, err := template.New("report").Funcs(template.FuncMap{"fixed": Fixed, "text": Printable, "svg": inlineSVG, "source": sourceTitle}).Parse(comparisonTemplate)
	if err != nil {
		return err
	}
	warnings := slices.Clone(c.CD.Warnings)
	for _, m := range c.CD.Methods {
		warnings = append(warnings, m.Warnings...)
	}
	if c.Structure != nil {
		warnings = append(warnings, c.Structure.Warnings...)
	}
	return page.Execute(w, map[string]any{
		"Comparison": c,
		"Classes":    protein.Summary,
		"Facts":      comparisonFacts(c),
		"Warnings":   warnings,
		"Fractions":  FractionsFigure(c.Sources),
		"Spectrum":   ComparisonSpectrum(c),
		"Tracks":     ComparisonTracks(c),
	})
}

// inlineSVG is safe to embed: the canvas escapes all text.
func inlineSVG(f Figure) (template.HTML, error) {
	var svg strings.Builder
	if err := f.Write(&svg, SVG); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(svg.String(), "<svg")
	return template.HTML("<svg" + element), nil
}
