package eval

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pleat/sequence/protein"
)

// Scoring configures the comparison of states. The zero value is the usual one.
type Scoring struct {
	// Reduction maps both strings to three states. Empty means protein.Standard.
	Reduction protein.Reduction
	// Lambda scales SOV_refine's allowance. Zero means its authors' default, 1.
	Lambda float64
}

// Report holds the scores of a set of chains.
type Report struct {
	Three *Scores
	// Eight is nil unless the truth and the predictions, each taken as a
	// whole, use eight states.
	Eight *Scores
}

// Scores compares predictions with the truth in one alphabet.
type Scores struct {
	Alphabet protein.Alphabet
	// Pooled adds the numerators and denominators of all chains.
	Pooled Tally
	// ByState splits Pooled by observed state, in the order of Alphabet.
	ByState []Tally
	// Chains is in the order of the pairs, less those that are wholly masked.
	Chains []ChainScore
	// Confusion counts residues. One predicted as X is wrong in every tally,
	// and has no column here.
	Confusion Confusion
}

// ChainScore holds the scores of one chain.
type ChainScore struct {
	ID      string
	Total   Tally
	ByState []Tally
}

// Score compares each pair. Where the truth is masked so is the prediction:
// a gap ends the segments of both and is not scored.
func (s Scoring) Score(pairs []Pair) (Report, error) {
	for _, pair := range pairs {
		if err := pair.check(); err != nil {
			return Report{}, fmt.Errorf("chain %q: %w", pair.ID, err)
		}
	}
	report := Report{Three: s.scoreIn(protein.Three, pairs)}
	if len(report.Three.Chains) == 0 {
		return Report{}, errors.New("there is nothing to score: no residue of the truth has a state other than X")
	}
	if slices.ContainsFunc(pairs, func(p Pair) bool { return p.Observed.UsesEight() }) &&
		slices.ContainsFunc(pairs, func(p Pair) bool { return p.Predicted.UsesEight() }) {
		report.Eight = s.scoreIn(protein.Eight, pairs)
	}
	return report, nil
}

func (s Scoring) scoreIn(alphabet protein.Alphabet, pairs []Pair) *Scores {
	scores := &Scores{Alphabet: alphabet, ByState: make([]Tally, len(alphabet)), Confusion: NewConfusion(len(alphabet))}
	for _, pair := range pairs {
		observed, predicted := pair.Observed, pair.maskedPrediction()
		if alphabet == protein.Three {
			reduction := cmp.Or(s.Reduction, protein.Standard)
			observed, predicted = observed.Reduce(reduction), predicted.Reduce(reduction)
		}
		chain := ChainScore{ID: pair.ID, ByState: tallyStates(observed, predicted, alphabet, cmp.Or(s.Lambda, 1))}
		for state, tally := range chain.ByState {
			chain.Total = chain.Total.Plus(tally)
			scores.ByState[state] = scores.ByState[state].Plus(tally)
		}
		if chain.Total[Q].Whole == 0 {
			continue
		}
		scores.Chains = append(scores.Chains, chain)
		scores.Pooled = scores.Pooled.Plus(chain.Total)
		for i := range len(observed) {
			if predicted[i] != protein.Masked {
				scores.Confusion[alphabet.Index(observed[i])][alphabet.Index(predicted[i])]++
			}
		}
	}
	return scores
}

// Residues returns the number of residues scored.
func (s *Scores) Residues() int { return int(s.Pooled[Q].Whole) }

// Ratios returns one metric for each of Chains.
func (s *Scores) Ratios(m Metric) []Ratio {
	ratios := make([]Ratio, len(s.Chains))
	for i, chain := range s.Chains {
		ratios[i] = chain.Total[m]
	}
	return ratios
}

// ChainMean returns the mean of the chains' scores, whatever their lengths.
func (s *Scores) ChainMean(m Metric) float64 {
	return Mean(func(chain int) float64 { return s.Chains[chain].Total[m].Value() }).Of(len(s.Chains))
}

// Name returns a metric's name in tables: q3, sov99 and sov_refine for three
// states; q8, sov99_8 and sov_refine_8 for eight.
func (s *Scores) Name(m Metric) string {
	if s.Alphabet == protein.Eight {
		return [...]string{"q8", "sov99_8", "sov_refine_8"}[m]
	}
	return [...]string{"q3", "sov99", "sov_refine"}[m]
}

func (p Pair) check() error {
	if len(p.Observed) != len(p.Predicted) {
		return fmt.Errorf("%d states are observed and %d predicted", len(p.Observed), len(p.Predicted))
	}
	for _, states := range []protein.States{p.Observed, p.Predicted} {
		if rest := strings.TrimLeft(string(states), string(protein.Eight)+string(protein.Masked)); rest != "" {
			return fmt.Errorf("%q is not one of the states %s", rest[0], protein.Eight)
		}
	}
	return nil
}

func (p Pair) maskedPrediction() protein.States {
	masked := []byte(p.Predicted)
	for i := range masked {
		if p.Observed[i] == protein.Masked {
			masked[i] = protein.Masked
		}
	}
	return protein.States(masked)
}
