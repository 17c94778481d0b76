package compare

import (
	"fmt"
	"math"

	"pleat/internal/conformal"
	"pleat/sequence/protein"
)

const (
	// structureLimit is in half-widths of the CD estimate's 95% intervals. It
	// makes them 97.5% intervals, so that helix and sheet together miss a true
	// structure at most one time in twenty (Bonferroni).
	structureLimit = 2.241403 / conformal.Z95
	// leastKnown is the share of a construct that a structure must account for
	// to vouch for it.
	leastKnown = 0.5
)

// Structure is what coordinates say about a construct.
type Structure struct {
	// Assigned counts the residues that the structure lacks as other.
	Assigned protein.Composition
	// Completed gives those, and the ones it is unsure of, their predicted
	// states. The truth is taken to lie between the two.
	Completed protein.Composition
	// Known is the share of residues that the structure is sure of.
	Known float64
	// Foreign marks the structure of another protein than the sequence's.
	Foreign bool
}

// Fractions returns the assigned fractions, with intervals that reach the completed ones.
func (s Structure) Fractions() protein.Fractions {
	fractions := make(protein.Fractions, len(protein.Summary))
	for k, class := range protein.Summary {
		a, b := s.Assigned.Of(class), s.Completed.Of(class)
		fractions[k] = protein.Fraction{Class: class, Value: a, Low: min(a, b), High: max(a, b), HalfWidth: math.Abs(a - b)}
	}
	return fractions
}

// miss is how far the CD estimate lies outside the structure's range, in its own
// half-widths, for whichever of helix and sheet is further.
func miss(cd, structure protein.Fractions) (worst float64) {
	for _, class := range protein.Summary[:2] {
		estimate, known := cd.Of(class), structure.Of(class)
		worst = max(worst, (known.Low-estimate.Value)/estimate.HalfWidth, (estimate.Value-known.High)/estimate.HalfWidth)
	}
	return worst
}

// StructureJudgement says whether a sample looks like a structure.
type StructureJudgement struct {
	Verdict  Verdict `json:"verdict"`
	Sentence string  `json:"sentence"`
	// Miss is in half-widths of the CD intervals. A true structure exceeds 1.14
	// about one time in twenty.
	Miss float64 `json:"miss"`
}

// JudgeStructure sets the spectrum against a structure, whatever the sequence predicts.
func (m *Model) JudgeStructure(e Evidence, s Structure) (StructureJudgement, error) {
	reading, widen := e.Shape, func(f protein.Fractions) protein.Fractions { return f }
	if e.Measured != nil {
		reading, widen = *e.Measured, e.Widen
	}
	fractions := s.Fractions()
	cd, unfolded := m.Likelier(reading, fractions)
	j := StructureJudgement{Verdict: Inconclusive, Miss: miss(widen(cd), fractions)}
	near, ordered := j.Miss <= structureLimit, isOrdered(fractions)
	factor, err := m.rescue(e, fractions)
	if err != nil {
		return j, err
	}
	switch {
	case ordered && unfolded > surelyUnfolded:
		j.Verdict, j.Sentence = Disagree, fmt.Sprintf("The sample looks largely unfolded, but the structure has %s.", describe(fractions))
	case !near && factor != 0:
		j.Sentence = fmt.Sprintf("The spectrum would agree with the structure if the true concentration were %.2g times the stated one.", 1/factor) + orUnfolded(ordered, factor)
	case !near:
		j.Verdict, j.Sentence = Disagree, fmt.Sprintf("The spectrum shows %s than the structure, which has %s.", contrast(cd, fractions), describe(fractions))
	case ordered && (unfolded > surelyFolded || reading.Unfolded > 0.5):
		j.Sentence = "The fractions match the structure, but an unfolded sample could give this spectrum too."
	case reading.Unusual:
		j.Sentence = "The fractions match the structure, but the spectrum is unlike any reference protein."
	case s.Foreign:
		j.Sentence = "The fractions match the structure, but it is of another protein than the sequence."
	case s.Known < leastKnown:
		j.Sentence = fmt.Sprintf("The fractions do not contradict the structure, but it accounts for only %.0f%% of the construct.", 100*s.Known)
	default:
		j.Verdict, j.Sentence = Agree, fmt.Sprintf("The spectrum agrees with the structure, which has %s.", describe(fractions))
	}
	return j, nil
}

// rescue returns the plausible factor on the spectrum that best suits both its
// own shape and the structure, or 0 if none suits both.
func (m *Model) rescue(e Evidence, structure protein.Fractions) (best float64, err error) {
	if e.Measured == nil || e.Shape.Unusual {
		return 0, nil
	}
	const steps = 20 // either side of 1
	leastCost := agreeLimit
	for i := -steps; i <= steps; i++ {
		factor := math.Pow(plausibleError, float64(i)/steps)
		reading, err := e.AtScale(factor)
		if err != nil {
			return 0, err
		}
		cd, _ := m.Likelier(reading, structure)
		distance := miss(cd, structure)
		if cost := conformal.Z95*conformal.Z95*distance*distance + e.shapeCost(factor); distance <= structureLimit && cost < leastCost {
			best, leastCost = factor, cost
		}
	}
	return best, nil
}

// isOrdered reports fractions that a disordered protein does not have.
func isOrdered(f protein.Fractions) bool {
	p := helixSheet(f)
	return p[0]+p[1] > orderedShare || p[1] > orderedSheet
}

// With adds a structure's word to that of the sequence. The result agrees only
// if both do, and disagrees whenever the structure does. A structure that agrees
// outweighs a prediction that does not, as far as inconclusive.
func (j Judgement) With(s StructureJudgement) Judgement {
	switch {
	case s.Verdict == Disagree && j.Verdict == Agree:
		j.Verdict, j.Sentence = Disagree, s.Sentence+" It does match the sequence, so check that this is the right structure."
	case s.Verdict == Disagree:
		j.Verdict, j.Sentence = Disagree, s.Sentence+" "+j.Sentence
	case s.Verdict == Agree && j.Verdict == Disagree:
		j.Verdict, j.Sentence = Inconclusive, s.Sentence+" It does not agree with the sequence, whose prediction may be at fault."
	case s.Verdict == Inconclusive && j.Verdict == Agree:
		j.Verdict, j.Sentence = Inconclusive, s.Sentence+" The spectrum does match the sequence."
	case s.Verdict == Agree && j.Verdict == Agree:
		j.Sentence = s.Sentence + " " + j.Sentence
	default: // the sequence's doubt decides, and so comes first
		j.Sentence += " " + s.Sentence
	}
	if j.Verdict != Agree {
		j.Combined = nil
	}
	if j.Verdict == Disagree {
		j.Scale = nil
	}
	return j
}
