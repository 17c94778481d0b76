package analysis

import (
	"errors"
	"fmt"
	"slices"

	"pleat/cd"
	"pleat/cd/mixture"
	"pleat/eval/compare"
	"pleat/sequence"
	"pleat/sequence/content"
	"pleat/sequence/network"
	"pleat/sequence/protein"
)

// Comparer holds the models behind a comparison. It is safe for concurrent use.
type Comparer struct {
	CD        *mixture.Model
	Predictor sequence.Predictor
	Content   *content.Model
	Combined  *compare.Model
	// Others are shown beside the CD estimate, and have no say in the verdict.
	Others []Named[cd.Estimator]
}

// NewComparer returns a comparer with the embedded models.
func NewComparer() (Comparer, error) {
	c, err := newSequenceSide()
	if err == nil {
		c.CD, err = shippedMixture()
	}
	if err == nil {
		c.Combined, err = embedded(compare.Kind, compare.Decode)
	}
	return c, err
}

func newSequenceSide() (c Comparer, err error) {
	if c.Predictor, err = SequenceMethods[0].Shipped(); err == nil {
		c.Content, err = embedded(content.Kind, content.Decode)
	}
	return c, err
}

// PredictedChain is a sequence and its predicted states.
type PredictedChain struct {
	protein.Sequence
	sequence.Prediction // in three states
	Eight               protein.States
	// Topology and Class are set by Analyse.
	Topology ChainTopology
	Class    ClassCall
}

// SourceEstimate is the fractions according to one source: cd, sequence,
// combined, structure, or a further CD method.
type SourceEstimate struct {
	Source    string            `json:"method"`
	Fractions protein.Fractions `json:"fractions"`
}

// ImpliedConcentration is what reconciles a spectrum with its sequence.
type ImpliedConcentration struct {
	compare.Scale
	// Unit is mg/ml, or mg/ml × mm when the path length is not known either.
	Unit string `json:"unit"`
}

// Comparison is the result of the main job.
type Comparison struct {
	compare.Judgement
	Sources []SourceEstimate
	CD      Estimates
	Chains  []PredictedChain
	// OwnCDModel says that the user's model took the embedded one's place.
	OwnCDModel bool
	// Implied is set for millidegrees that the sequence does not contradict.
	Implied *ImpliedConcentration
	// Structure is set by CompareStructure, and then has a say in the Judgement.
	Structure *StructureComparison
}

// Compare sets one sample against the chains of its protein. failures are
// those of the Others.
func (c Comparer) Compare(recipe Recipe, sample Sample, chains []protein.Sequence) (result Comparison, failures []error, err error) {
	if recipe, err = recipe.ForProtein(chains); err != nil {
		return result, nil, err
	}
	if failures, err = c.addSpectrum(&result, recipe, sample); err != nil {
		return result, nil, err
	}
	fromSequence, err := c.addSequence(&result, chains)
	if err != nil {
		return result, nil, err
	}
	if result.Judgement, err = c.Judge(result.CD.Spectrum, fromSequence); err != nil {
		return result, nil, sample.locate(err)
	}
	if result.Combined != nil {
		result.Sources = append(result.Sources, SourceEstimate{"combined", result.Combined})
	}
	result.Implied = impliedConcentration(result.CD.Spectrum, result.Scale)
	return result, failures, nil
}

func (c Comparer) addSpectrum(result *Comparison, recipe Recipe, sample Sample) (failures []error, err error) {
	if result.CD, failures, err = recipe.Estimate(sample, slices.Concat([]Named[cd.Estimator]{{"cd", c.CD}}, c.Others)); err != nil {
		return nil, err
	}
	if result.CD.Methods[0].Method != "cd" {
		return nil, failures[0]
	}
	for _, m := range result.CD.Methods {
		result.Sources = append(result.Sources, SourceEstimate{m.Method, m.Fractions[:len(protein.Summary)]})
	}
	shipped, err := shippedMixture()
	result.OwnCDModel = c.CD != shipped
	return failures, err
}

func (c Comparer) addSequence(result *Comparison, chains []protein.Sequence) (protein.Fractions, error) {
	predictions, err := c.predict(chains)
	if err != nil {
		return nil, err
	}
	for i, eight := range predictions {
		result.Chains = append(result.Chains, PredictedChain{Sequence: chains[i], Prediction: network.Reduce(eight), Eight: eight.States})
	}
	fractions, err := c.Content.Predict(predictions...)
	result.Sources = append(result.Sources, SourceEstimate{"sequence", fractions})
	return fractions, err
}

// CuvetteFor fills in the size of the protein that the chains make up. A
// residue weight that is already set stays.
func CuvetteFor(cuvette cd.Cuvette, chains []protein.Sequence) cd.Cuvette {
	mass := 0.0
	for _, chain := range chains {
		mass += chain.Residues.Mass()
		cuvette.Bonds += len(chain.Residues) - 1
	}
	if cuvette.ResidueWeight == 0 && cuvette.Bonds > 0 {
		cuvette.ResidueWeight = mass / float64(cuvette.Bonds)
	}
	return cuvette
}

// SequenceFractions estimates the fractions of the protein that the chains make up.
func (c Comparer) SequenceFractions(chains ...protein.Sequence) (protein.Fractions, error) {
	predictions, err := c.predict(chains)
	if err != nil {
		return nil, err
	}
	return c.Content.Predict(predictions...)
}

// predict returns the eight states of each chain.
func (c Comparer) predict(chains []protein.Sequence) (predictions []sequence.Prediction, err error) {
	for _, chain := range chains {
		if len(chain.Residues) < 2 {
			return nil, fmt.Errorf("record %q has one residue, and so no peptide bond", chain.ID)
		}
		prediction, err := c.Predictor.Predict(chain, protein.Eight)
		if err != nil {
			return nil, fmt.Errorf("record %q: %w", chain.ID, err)
		}
		predictions = append(predictions, prediction)
	}
	if len(predictions) == 0 {
		return nil, errors.New("there is no sequence to compare with")
	}
	return predictions, nil
}

// Judge gives the verdict on a spectrum and the fractions from its sequence.
func (c Comparer) Judge(s Spectrum, fromSequence protein.Fractions) (compare.Judgement, error) {
	evidence, err := c.evidence(s, fromSequence)
	if err != nil {
		return compare.Judgement{}, err
	}
	return c.Combined.Judge(evidence)
}

func (c Comparer) evidence(s Spectrum, fromSequence protein.Fractions) (compare.Evidence, error) {
	shape, err := c.CD.ReadShape(s.Spectrum)
	if err != nil {
		return compare.Evidence{}, err
	}
	evidence := compare.Evidence{
		Sequence: fromSequence, Shape: toReading(shape), ShapeScale: shape.Scale, ShapeScaleWidth: shape.ScaleWidth,
		AtScale: func(factor float64) (compare.Reading, error) {
			reading, err := c.CD.Read(s.Spectrum.Scale(factor))
			return toReading(reading), err
		},
		Widen: func(f protein.Fractions) protein.Fractions {
			return cd.Estimate{Fractions: f}.WithScaleError(c.CD, s.Spectrum, s.ConcentrationError).Fractions
		},
	}
	if !s.ShapeOnly {
		measured, err := evidence.AtScale(1)
		if err != nil {
			return compare.Evidence{}, err
		}
		evidence.Measured = &measured
	}
	return evidence, nil
}

func toReading(r mixture.Reading) compare.Reading {
	return compare.Reading{IfFolded: r.IfFolded, IfUnfolded: r.IfUnfolded, Unfolded: r.Unfolded, Unusual: r.Unusual}
}

// impliedConcentration inverts the conversion to Δε at the given scale.
func impliedConcentration(s Spectrum, scale *compare.Scale) *ImpliedConcentration {
	if scale == nil || s.Unit != cd.Millidegrees {
		return nil
	}
	implied, unitCuvette := &ImpliedConcentration{Unit: "mg/ml"}, s.Cuvette
	unitCuvette.Concentration = cd.Concentration{MgPerML: 1}
	if unitCuvette.PathCM == 0 {
		implied.Unit, unitCuvette.PathCM = "mg/ml × mm", 0.1
	}
	perUnit, _ := unitCuvette.ToDeltaEpsilon(s.Unit) // this cuvette is complete
	if applied, err := s.Cuvette.ToDeltaEpsilon(s.Unit); err == nil {
		perUnit /= applied
	}
	implied.Scale = compare.Scale{Value: perUnit / scale.Value, Low: perUnit / scale.High, High: perUnit / scale.Low}
	return implied
}
