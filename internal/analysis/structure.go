package analysis

import (
	"fmt"
	"slices"
	"strings"

	"pleat/cd/mixture"
	"pleat/eval"
	"pleat/eval/compare"
	"pleat/internal/input"
	"pleat/sequence/protein"
)

// StructureComparison is what a structure adds to a Comparison.
type StructureComparison struct {
	compare.StructureJudgement
	Assigned Assigned
	// SequenceVerdict is what the verdict would be without the structure.
	SequenceVerdict compare.Verdict
	// Chains has an entry for each of the Comparison's.
	Chains []LaidChain
	// Foreign says that no chain matched, and the fractions are the structure's own.
	Foreign bool
	// Scores are those of the prediction where the structure is sure; nil if nowhere.
	Scores *eval.Scores
	// Expected is the spectrum of a protein with the structure's fractions, and what
	// it lacks as predicted, in the unit and range of the CD estimate's fit.
	Expected mixture.Expectation
	Warnings []string
}

// CompareStructure is Compare with a structure as the third witness. Without
// chains, the construct is the structure's own sequence.
func (c Comparer) CompareStructure(recipe Recipe, sample Sample, chains []protein.Sequence, a Assigned) (result Comparison, failures []error, err error) {
	if chains, err = constructOf(chains, &a); err != nil {
		return result, nil, err
	}
	if result, failures, err = c.Compare(recipe, sample, chains); err != nil {
		return result, nil, err
	}
	witness, err := c.addStructure(&result, a)
	if err != nil {
		return result, nil, err
	}
	s := result.Structure
	evidence, err := c.evidence(result.CD.Spectrum, nil)
	if err == nil {
		s.StructureJudgement, err = c.Combined.JudgeStructure(evidence, witness)
	}
	if err == nil {
		s.Expected, err = c.CD.Expect(witness.Completed)
	}
	if err != nil {
		return result, nil, sample.locate(err)
	}
	toMeasured := 1.0
	if result.CD.ShapeOnly {
		toMeasured /= evidence.ShapeScale
	}
	s.Expected = s.Expected.Within(result.CD.Methods[0].Fit.Range(), toMeasured)

	result.Judgement = result.With(s.StructureJudgement)
	if result.Combined == nil {
		result.Sources = slices.DeleteFunc(result.Sources, func(e SourceEstimate) bool { return e.Source == "combined" })
	}
	result.Sources = append(result.Sources, SourceEstimate{"structure", witness.Fractions()})
	result.Implied = impliedConcentration(result.CD.Spectrum, result.Scale)
	return result, failures, nil
}

// constructOf returns the chains, or if there are none, the structure's own.
func constructOf(chains []protein.Sequence, a *Assigned) ([]protein.Sequence, error) {
	if len(chains) > 0 {
		return chains, nil
	}
	chains, residues := a.Construct(), 0
	for _, chain := range chains {
		residues += len(chain.Residues)
	}
	if residues > protein.MaxResidues {
		return nil, input.Errorf(a.Structure.File, 0, "its chains have more than the limit of %d residues; choose some of them", protein.MaxResidues)
	}
	return chains, nil
}

func (c Comparer) addStructure(result *Comparison, a Assigned) (compare.Structure, error) {
	result.Structure = &StructureComparison{Assigned: a, SequenceVerdict: result.Verdict, Warnings: slices.Clone(a.Structure.Warnings)}
	witness, err := layConstruct(result.Structure, result.Chains)
	if err != nil {
		err = &input.ParseError{File: a.Structure.File, Err: err}
	}
	return witness, err
}

// layConstruct fills in what the structure says about each predicted chain.
func layConstruct(s *StructureComparison, chains []PredictedChain) (compare.Structure, error) {
	var (
		assigned, completed []protein.States
		pairs               []eval.Pair
		unmatched           []string
		known, residues     int
	)
	for _, chain := range chains {
		laid, err := layChain(chain.Residues, s.Assigned.Chains)
		if err != nil {
			return compare.Structure{}, err
		}
		sure := MaskWhere(laid.States, laid.Unsure)
		filled := []byte(sure)
		for i, state := range filled {
			if state == protein.Masked {
				filled[i] = chain.Eight[i]
			} else {
				known++
			}
		}
		if len(laid.Matches) == 0 {
			unmatched = append(unmatched, chain.ID)
		}
		residues += len(filled)
		s.Chains, pairs = append(s.Chains, laid), append(pairs, eval.Pair{ID: chain.ID, Observed: sure, Predicted: chain.States})
		assigned, completed = append(assigned, laid.States), append(completed, protein.States(filled))
	}
	file := s.Assigned.Structure.File
	if s.Foreign = len(unmatched) == len(chains); s.Foreign {
		s.Warnings = append(s.Warnings, file+": no chain of it matches the sequence, so its own fractions are used")
		own := s.Assigned.Composition()
		return compare.Structure{Assigned: own, Completed: own, Foreign: true}, nil
	}
	if unmatched != nil {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s: no chain of it matches %s, which counts as unresolved", file, strings.Join(unmatched, ", ")))
	}
	if known > 0 {
		scores, err := eval.Scoring{}.Score(pairs)
		if err != nil {
			return compare.Structure{}, err
		}
		s.Scores = scores.Three
	}
	return compare.Structure{Assigned: pooledComposition(assigned), Completed: pooledComposition(completed), Known: float64(known) / float64(residues)}, nil
}
