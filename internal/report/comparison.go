package report

import (
	"fmt"
	"io"
	"strings"

	"pleat/eval/compare"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// WriteComparison writes the result of the main job in any Format.
func WriteComparison(w io.Writer, format Format, c analysis.Comparison) error {
	switch format {
	case HTML:
		return writeComparisonHTML(w, c)
	case JSON:
		return WriteJSON(w, comparisonJSON(c))
	case TSV:
		t := Table{Header: append(fractionsHeader[:6:6], "verdict")}
		for _, s := range c.Sources {
			addFractions(&t, c.CD.Sample, s.Source, s.Fractions, string(c.Verdict))
		}
		return t.WriteTSV(w)
	}
	return WriteSections(w,
		wrap(fmt.Sprintf("%s. %s", strings.ToUpper(string(c.Verdict)), c.Sentence), 80),
		fractionBars(c.Sources, protein.Summary[:]).String(),
		Table{Rows: comparisonFacts(c)}.String())
}

func comparisonFacts(c analysis.Comparison) [][]string {
	facts := spectrumFacts(c.CD)
	label := "Sequence"
	for _, chain := range c.Chains {
		facts, label = append(facts, []string{label, fmt.Sprintf("%s (%s)", chain.ID, plural(len(chain.Residues), "residue"))}), ""
	}
	facts = append(facts, structureFacts(c)...)
	if i := c.Implied; i != nil {
		facts = append(facts, []string{"Implied", fmt.Sprintf("the sequence implies %.2g %s (95%% interval %.2g-%.2g)", i.Value, i.Unit, i.Low, i.High)})
	}
	return facts
}

func comparisonJSON(c analysis.Comparison) any {
	type chain struct {
		ID         string           `json:"id"`
		Sequence   protein.Residues `json:"sequence"`
		States     protein.States   `json:"states"`
		Confidence string           `json:"confidence"`
	}
	chains := make([]chain, len(c.Chains))
	for i, p := range c.Chains {
		chains[i] = chain{p.ID, p.Residues, p.States, string(appendConfidence(nil, p.Prediction, 0, len(p.States)))}
	}
	return struct {
		Sample string `json:"sample"`
		compare.Judgement
		Implied   *analysis.ImpliedConcentration `json:"implied_concentration,omitempty"`
		Estimates []analysis.SourceEstimate      `json:"estimates"`
		CD        analysis.Estimates             `json:"cd"`
		Chains    []chain                        `json:"chains"`
		Structure any                            `json:"structure,omitempty"`
	}{c.CD.Sample, c.Judgement, c.Implied, c.Sources, c.CD, chains, structureJSON(c)}
}

// wrap breaks text at spaces into lines of at most width bytes.
func wrap(text string, width int) string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
