package compare

import (
	"fmt"
	"math"

	"pleat/internal/conformal"
	"pleat/sequence/protein"
)

// Verdict says whether a sample looks as its sequence says it should.
type Verdict string

// The verdicts.
const (
	Agree        Verdict = "agree"
	Inconclusive Verdict = "inconclusive"
	Disagree     Verdict = "disagree"
)

const (
	// agreeLimit is the Distance that one folded protein in forty exceeds.
	agreeLimit = 7.38
	// scaleLimit is the gain in χ² from freeing the concentration that one
	// correct concentration in fifty exceeds.
	scaleLimit = 5.41
	// plausibleError is the largest factor by which a concentration is commonly
	// wrong, as with a dye assay.
	plausibleError = 2.2
	// Between these probabilities of being unfolded, neither reading is trusted.
	surelyFolded, surelyUnfolded = 0.25, 0.75
	// orderedShare is the helix plus sheet below which a sequence is expected
	// to be disordered, if its sheet is also below orderedSheet.
	orderedShare, orderedSheet = 0.35, 0.08
)

// Reading is what CD makes of a spectrum.
type Reading struct {
	IfFolded   protein.Fractions
	IfUnfolded protein.Fractions // nil if the method knows no unfolded protein
	Unfolded   float64           // probability, from the spectrum alone
	Unusual    bool              // unlike any reference
}

// Evidence is all that is known about one sample.
type Evidence struct {
	Sequence protein.Fractions
	// Measured reads the spectrum at the stated concentration; it is nil if
	// there is none. Shape reads it without.
	Measured *Reading
	Shape    Reading
	// ShapeScale is the factor on the spectrum that its shape calls for, and
	// ShapeScaleWidth the 95% half-width of its log.
	ShapeScale, ShapeScaleWidth float64
	// AtScale reads the spectrum times a factor.
	AtScale func(factor float64) (Reading, error)
	// Widen adds the concentration error to the intervals of a Measured reading.
	Widen func(protein.Fractions) protein.Fractions
}

// Scale is a factor on the spectrum, with its 95% interval.
type Scale struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Judgement is the outcome of a comparison.
type Judgement struct {
	Verdict  Verdict `json:"verdict"`
	Sentence string  `json:"sentence"`
	// Distance is χ² with two degrees of freedom for a folded protein.
	Distance float64 `json:"distance"`
	// Unfolded is the probability of that, given the spectrum and the sequence.
	Unfolded float64 `json:"unfolded_probability"`
	// Scale is the factor on the spectrum that best reconciles it with the
	// sequence. It is nil when they disagree.
	Scale *Scale `json:"scale,omitempty"`
	// Combined is nil unless they agree.
	Combined protein.Fractions `json:"-"`
}

// Likelier returns the reading of a spectrum that the sequence makes likelier,
// and the probability that the sample is unfolded.
//
// Some β-rich proteins look unfolded. A folded protein resembles its sequence's
// prediction, so a β-rich sequence counts for that reading. An unfolded sample
// is as likely to be denatured, with any sequence, as disordered by nature.
func (m *Model) Likelier(r Reading, sequence protein.Fractions) (protein.Fractions, float64) {
	if r.IfUnfolded == nil {
		return r.IfFolded, 0
	}
	const floor = 0.01 // a density: predictions have heavier tails than a Gaussian
	anySequence := m.fitted.Spread.density(helixSheet(sequence).plus(-1, m.fitted.Centre))
	unfolded := r.Unfolded * (floor + (anySequence+m.density(r.IfUnfolded, sequence))/2)
	unfolded /= unfolded + (1-r.Unfolded)*(floor+m.density(r.IfFolded, sequence))
	if unfolded > 0.5 {
		return r.IfUnfolded, unfolded
	}
	return r.IfFolded, unfolded
}

// Judge compares the two estimates. There is a combined one only if they agree.
func (m *Model) Judge(e Evidence) (Judgement, error) {
	reading, widen := e.Shape, func(f protein.Fractions) protein.Fractions { return f }
	if e.Measured != nil {
		reading, widen = *e.Measured, e.Widen
	}
	cd, unfolded := m.Likelier(reading, e.Sequence)
	j := Judgement{Verdict: Inconclusive, Distance: m.Distance(cd, e.Sequence), Unfolded: unfolded}
	scale, leastCost, err := m.reconcile(e)
	if err != nil {
		return j, err
	}
	j.Scale = &scale
	ordered := isOrdered(e.Sequence)
	near := j.Distance <= agreeLimit
	reconciled := leastCost <= agreeLimit && !e.Shape.Unusual
	// A wrong concentration turns helix into sheet, much as the two methods' own
	// errors do, so the fractions alone can miss it. The shape adds its evidence.
	misscaled := e.Measured != nil && j.Distance+e.shapeCost(1)-leastCost > scaleLimit
	switch {
	case reading.Unusual && e.Shape.Unusual && !near:
		j.Verdict, j.Scale = Disagree, nil
		j.Sentence = "The spectrum is unlike any reference protein and does not match the sequence; check the baseline, and for aggregates or nucleic acid."
	case ordered && unfolded > surelyUnfolded:
		j.Verdict, j.Scale = Disagree, nil
		j.Sentence = fmt.Sprintf("The sample looks largely unfolded, but its sequence predicts %s.", describe(e.Sequence))
	case ordered && (unfolded > surelyFolded || reading.Unfolded > 0.5) && (near || reconciled):
		j.Sentence = "The sample may be partly unfolded: a few folded proteins have such a spectrum, so check with a melt or a near-UV scan."
	case near && !misscaled && !reading.Unusual:
		j.Verdict, j.Combined = Agree, m.Combine(widen(cd), e.Sequence)
		j.Sentence = fmt.Sprintf("The spectrum agrees with the sequence: together they give %s.", describe(j.Combined))
		if unfolded > 0.5 {
			j.Sentence = fmt.Sprintf("The spectrum agrees with the sequence: both point to a largely disordered protein, with %s.", describe(j.Combined))
		} else if reading.Unfolded > 0.25 {
			j.Sentence = fmt.Sprintf("The spectrum alone could be unfolded protein, but it agrees with this sequence as a β-rich fold, with %s.", describe(j.Combined))
		}
	case e.Measured != nil && reconciled && (near && misscaled || !near && math.Abs(math.Log(scale.Value)) <= math.Log(plausibleError)):
		j.Sentence = fmt.Sprintf("The spectrum would agree with the sequence if the true concentration were %.2g times the one assumed; check the concentration and the path length.", 1/scale.Value) +
			orUnfolded(ordered, scale.Value)
	case near && !reading.Unusual:
		j.Sentence = "The fractions match the sequence, but the spectrum's size does not suit its shape; check the concentration and the path length." +
			orUnfolded(ordered && e.Measured != nil, scale.Value)
	case near:
		j.Sentence = "The fractions match the sequence, but the spectrum is unlike any reference protein; check the baseline, and for aggregates or nucleic acid."
	default:
		j.Verdict, j.Scale = Disagree, nil
		j.Sentence = fmt.Sprintf("The spectrum shows %s than the sequence predicts, and no plausible concentration error explains it.", contrast(cd, e.Sequence))
	}
	return j, nil
}

// orUnfolded is the other reading of a spectrum that a factor above 1 would mend.
// Unfolded protein has little signal, so a share of it mostly weakens the bands.
func orUnfolded(ordered bool, factor float64) string {
	if !ordered || factor <= 1 {
		return ""
	}
	return " A partly unfolded sample is weak in the same way, so if the concentration is right, check the fold with a melt."
}

// reconcile finds the scale that best suits both the spectrum's own shape and
// the sequence, and returns the sum of their χ² there.
func (m *Model) reconcile(e Evidence) (Scale, float64, error) {
	const steps, reach = 30, 1.5 // either side, in half-widths of the shape's own scale
	var costs, factors [2*steps + 1]float64
	best := 0
	for i := range costs {
		offset := reach * float64(i-steps) / steps
		factors[i] = e.ShapeScale * math.Exp(offset*e.ShapeScaleWidth)
		reading, err := e.AtScale(factors[i])
		if err != nil {
			return Scale{}, 0, err
		}
		cd, _ := m.Likelier(reading, e.Sequence)
		costs[i] = m.Distance(cd, e.Sequence) + e.shapeCost(factors[i])
		if costs[i] < costs[best] {
			best = i
		}
	}
	scale := Scale{factors[best], factors[best], factors[best]}
	for i, cost := range costs {
		if cost <= costs[best]+conformal.Z95*conformal.Z95 {
			scale.Low, scale.High = min(scale.Low, factors[i]), max(scale.High, factors[i])
		}
	}
	return scale, costs[best], nil
}

// shapeCost is χ² for a factor on the spectrum, going by its shape alone.
func (e Evidence) shapeCost(factor float64) float64 {
	return math.Pow(conformal.Z95*math.Log(factor/e.ShapeScale)/e.ShapeScaleWidth, 2)
}

func describe(f protein.Fractions) string {
	p := helixSheet(f)
	return fmt.Sprintf("%.0f%% helix and %.0f%% sheet", 100*p[0], 100*p[1])
}

// contrast names the larger difference, and the smaller if it is half as large.
func contrast(cd, sequence protein.Fractions) string {
	difference, _ := standardised(cd, sequence)
	phrase := func(k int) string {
		if difference[k] > 0 {
			return "more " + protein.Summary[k].String()
		}
		return "less " + protein.Summary[k].String()
	}
	larger := 0
	if math.Abs(difference[1]) > math.Abs(difference[0]) {
		larger = 1
	}
	if math.Abs(difference[1-larger]) < math.Abs(difference[larger])/2 {
		return phrase(larger)
	}
	return phrase(larger) + " and " + phrase(1-larger)
}
