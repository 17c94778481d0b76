package report

import (
	"fmt"
	"io"
	"strings"

	"pleat/eval/compare"
	"pleat/hmm/membrane"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
	"pleat/vsm/class"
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
			addFractions(&t, c.Name(), s.Source, s.Fractions, string(c.Verdict))
		}
		return t.WriteTSV(w)
	}
	return WriteSections(w,
		wrap(fmt.Sprintf("%s. %s", strings.ToUpper(string(c.Verdict)), c.Sentence), 80),
		fractionBars(c.Sources, protein.Summary[:]).String(),
		Table{Rows: comparisonFacts(c)}.String())
}

func comparisonFacts(c analysis.Comparison) [][]string {
	var facts [][]string
	if c.HasSpectrum() {
		facts = spectrumFacts(c.CD)
	}
	for _, chain := range c.Chains {
		facts = append(facts,
			[]string{"Sequence", fmt.Sprintf("%s (%s)", chain.ID, plural(len(chain.Residues), "residue"))},
			[]string{"Class", describeClass(chain)},
			[]string{"Topology", topologyFeatures(chain.Topology)})
	}
	facts = append(facts, structureFacts(c)...)
	if i := c.Implied; i != nil {
		facts = append(facts, []string{"Implied", fmt.Sprintf("the sequence implies %.2g %s (95%% interval %.2g-%.2g)", i.Value, i.Unit, i.Low, i.High)})
	}
	return facts
}

func describeClass(chain analysis.PredictedChain) string {
	text := fmt.Sprintf("%s (probability %.2f)", class.Names[chain.Class.Class], chain.Class.Probabilities[chain.Class.Class])
	switch {
	case chain.Topology.Topology.Class().InMembrane():
		text += ", but these classes are of soluble domains"
	case chain.Class.Caveat != "":
		text += ", but it is " + chain.Class.Caveat
	}
	return text
}

// headline is the verdict's sentence, or what stands in for it when there is
// nothing to compare.
func headline(c analysis.Comparison) string {
	if c.Verdict != "" {
		return c.Sentence
	}
	source, missing := c.Sources[len(c.Sources)-1], "a spectrum"
	subject := map[string]string{"cd": "The spectrum suggests", "sequence": "The sequence predicts", "structure": "The structure has"}[source.Source]
	if c.HasSpectrum() {
		if missing = "its sequence or structure"; c.CD.Unfolded > 0.5 {
			subject = "The spectrum looks largely unfolded, with"
		}
	}
	return fmt.Sprintf("%s %.0f%% helix and %.0f%% sheet; add %s to check the sample.", subject,
		100*source.Fractions.Of(protein.Helix).Value, 100*source.Fractions.Of(protein.Sheet).Value, missing)
}

// comparisonTopologies draws the chains that have a membrane segment or a signal peptide.
func comparisonTopologies(c analysis.Comparison) (figures []Figure) {
	for _, chain := range c.Chains {
		if chain.Topology.Topology.Class() != membrane.Globular {
			figures = append(figures, TopologyFigure(chain.Topology))
		}
	}
	return figures
}

func comparisonJSON(c analysis.Comparison) any {
	type chain struct {
		ID            string            `json:"id"`
		Sequence      protein.Residues  `json:"sequence"`
		States        protein.States    `json:"states"`
		Confidence    string            `json:"confidence"`
		Class         string            `json:"class"`
		Topology      membrane.Topology `json:"topology"`
		SignalPeptide int               `json:"signal_peptide_length"`
	}
	chains := make([]chain, len(c.Chains))
	for i, p := range c.Chains {
		chains[i] = chain{
			p.ID, p.Residues, p.States, string(appendConfidence(nil, p.Prediction, 0, len(p.States))),
			class.Names[p.Class.Class], p.Topology.Topology, p.Topology.Topology.Cleavage(),
		}
	}
	judgement, spectrum := &c.Judgement, &c.CD
	if c.Verdict == "" {
		judgement = nil
	}
	if !c.HasSpectrum() {
		spectrum = nil
	}
	return struct {
		Sample string `json:"sample"`
		*compare.Judgement
		Implied   *analysis.ImpliedConcentration `json:"implied_concentration,omitempty"`
		Estimates []analysis.SourceEstimate      `json:"estimates"`
		CD        *analysis.Estimates            `json:"cd,omitempty"`
		Chains    []chain                        `json:"chains"`
		Structure any                            `json:"structure,omitempty"`
		Warnings  []string                       `json:"warnings,omitempty"`
	}{c.Name(), judgement, c.Implied, c.Sources, spectrum, chains, structureJSON(c), c.SequenceWarnings()}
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
