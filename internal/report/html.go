package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

//go:embed comparison.html
var comparisonTemplate string

func writeComparisonHTML(w io.Writer, c analysis.Comparison) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"fixed": Fixed, "text": Printable, "source": sourceTitle, "spectrum": ComparisonSpectrum,
		"svg": func(f Figure) (template.HTML, error) {
			element, err := f.InlineSVG()
			return template.HTML(element), err
		},
	}).Parse(comparisonTemplate)
	if err != nil {
		return err
	}
	warnings := slices.Clone(c.CD.Warnings)
	for _, m := range c.CD.Methods {
		warnings = append(warnings, m.Warnings...)
	}
	methods, references := methodsText(c)
	return page.Execute(w, map[string]any{
		"Comparison": c,
		"Sentence":   headline(c),
		"Classes":    protein.Summary,
		"Facts":      comparisonFacts(c),
		"Warnings":   append(warnings, c.SequenceWarnings()...),
		"Fractions":  FractionsFigure(c.Sources),
		"Tracks":     ComparisonTracks(c),
		"Topologies": comparisonTopologies(c),
		"Methods":    methods,
		"References": references,
	})
}
