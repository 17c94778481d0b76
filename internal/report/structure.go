package report

import (
	"fmt"
	"strings"

	"pleat/cd/mixture"
	"pleat/eval"
	"pleat/eval/compare"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// structureFacts says how the structure was laid along the construct.
func structureFacts(c analysis.Comparison) [][]string {
	s := c.Structure
	if s == nil {
		return nil
	}
	facts := [][]string{{"Structure", describeStructure(s.Assigned)}}
	add := func(format string, args ...any) { facts = append(facts, []string{"", fmt.Sprintf(format, args...)}) }
	for i, laid := range s.Chains {
		id := c.Chains[i].ID
		if len(laid.Matches) == 0 {
			add("no chain matches %s", id)
			continue
		}
		for _, m := range laid.Matches {
			add("chain %s matches %d-%d of %s, %d of %d identical", m.Chain, m.First, m.Last, id, m.Identical, m.Aligned)
			if m.Mutations != nil {
				add("mutations: %s", firstFew(m.Mutations))
			}
		}
		if lacking := stretchesOf(laid.States, protein.Masked); lacking != nil {
			add("not in the structure, so counted as other: %s", listStretches(lacking))
		}
		if unsure := unsureStretches(laid); unsure != nil {
			add("low confidence (pLDDT below %d): %s", analysis.LowConfidence, listStretches(unsure))
		}
	}
	if s.Scores != nil {
		pooled := s.Scores.Pooled
		facts = append(facts, []string{"Prediction", fmt.Sprintf("Q3 %.2f and SOV99 %.2f against the structure, over %s",
			pooled[eval.Q].Value(), pooled[eval.SOV99].Value(), plural(s.Scores.Residues(), "residue"))})
	}
	return facts
}

// stretch is a first and a last residue, from 1.
type stretch [2]int

func stretchesOf(states protein.States, state byte) (found []stretch) {
	for s := range states.Segments() {
		if s.State == state {
			found = append(found, stretch{s.Start + 1, s.End})
		}
	}
	return found
}

func unsureStretches(laid analysis.LaidChain) []stretch {
	return stretchesOf(analysis.MaskWhere(protein.States(strings.Repeat("C", len(laid.Unsure))), laid.Unsure), protein.Masked)
}

func listStretches(stretches []stretch) string {
	texts := make([]string, len(stretches))
	for i, s := range stretches {
		if texts[i] = fmt.Sprint(s[0]); s[1] > s[0] {
			texts[i] += fmt.Sprint("-", s[1])
		}
	}
	return firstFew(texts)
}

func firstFew(items []string) string {
	const few = 8
	if len(items) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
	}
	return strings.Join(items, ", ")
}

// structureJSON is nil without a structure.
func structureJSON(c analysis.Comparison) any {
	s := c.Structure
	if s == nil {
		return nil
	}
	type chain struct {
		ID            string                `json:"id"`
		States        protein.States        `json:"states"`
		Matches       []analysis.ChainMatch `json:"matches"`
		LowConfidence []stretch             `json:"low_confidence,omitempty"`
	}
	chains := make([]chain, len(s.Chains))
	for i, laid := range s.Chains {
		chains[i] = chain{c.Chains[i].ID, laid.States, append([]analysis.ChainMatch{}, laid.Matches...), unsureStretches(laid)}
	}
	var pooled eval.Tally // with no residues, each score is null
	if s.Scores != nil {
		pooled = s.Scores.Pooled
	}
	return struct {
		File string `json:"file"`
		compare.StructureJudgement
		SequenceVerdict compare.Verdict     `json:"sequence_verdict"`
		Predicted       bool                `json:"predicted"`
		Q3              Number              `json:"q3"`
		SOV99           Number              `json:"sov99"`
		SOVRefine       Number              `json:"sov_refine"`
		Chains          []chain             `json:"chains"`
		Expected        mixture.Expectation `json:"expected_spectrum"`
		Warnings        []string            `json:"warnings,omitempty"`
	}{
		s.Assigned.Structure.File, s.StructureJudgement, s.SequenceVerdict, s.Assigned.Structure.Predicted,
		Number(pooled[eval.Q].Value()), Number(pooled[eval.SOV99].Value()), Number(pooled[eval.SOVRefine].Value()),
		chains, s.Expected, s.Warnings,
	}
}
