package eval

import (
	"fmt"

	"pleat/sequence/protein"
)

// Pair holds the observed and the predicted states of one chain.
type Pair struct {
	ID                  string
	Observed, Predicted protein.States
}

// Match finds the prediction of each true chain by id, and returns the pairs
// in the order of truth. A prediction without an id, as in a PSIPRED file, is
// found by its sequence. Predictions of other chains are left out.
func Match(truth, predictions []protein.Chain) ([]Pair, error) {
	if _, err := indexByID(truth, "the truth"); err != nil {
		return nil, err
	}
	named, err := indexByID(predictions, "the predictions")
	if err != nil {
		return nil, err
	}
	bySequence, byLength := map[protein.Residues]protein.Chain{}, map[int][]protein.Chain{}
	for _, p := range predictions {
		if _, seen := bySequence[p.Residues]; p.ID == "" && !seen {
			bySequence[p.Residues], byLength[len(p.Residues)] = p, append(byLength[len(p.Residues)], p)
		}
	}
	pairs := make([]Pair, 0, len(truth))
	var missing []string
	for _, chain := range truth {
		prediction, ok := named[chain.ID]
		if !ok {
			prediction, ok = bySequence[chain.Residues]
		}
		if !ok {
			prediction, ok = findDespiteX(byLength[len(chain.Residues)], chain.Residues)
		}
		if !ok {
			missing = append(missing, chain.ID)
			continue
		}
		if err := checkSameSequence(chain.Residues, prediction.Residues); err != nil {
			return nil, fmt.Errorf("chain %q has another sequence in the predictions: %w; predict from the sequences of the truth file", chain.ID, err)
		}
		pairs = append(pairs, Pair{chain.ID, chain.States, prediction.States})
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("%d of %d chains have no prediction, the first being %q; ids must match up to the first space", len(missing), len(truth), missing[0])
	}
	return pairs, nil
}

func indexByID(chains []protein.Chain, source string) (map[string]protein.Chain, error) {
	index := make(map[string]protein.Chain, len(chains))
	for _, chain := range chains {
		if chain.ID == "" {
			continue
		}
		if _, repeated := index[chain.ID]; repeated {
			return nil, fmt.Errorf("id %q is repeated in %s; give each chain its own id, and each method its own file", chain.ID, source)
		}
		index[chain.ID] = chain
	}
	return index, nil
}

// findDespiteX returns the first chain that differs from residues only where one is unknown.
func findDespiteX(sameLength []protein.Chain, residues protein.Residues) (protein.Chain, bool) {
	for _, chain := range sameLength {
		if chain.Residues.FirstDifference(residues) < 0 {
			return chain, true
		}
	}
	return protein.Chain{}, false
}

func checkSameSequence(truth, predicted protein.Residues) error {
	if len(truth) != len(predicted) {
		return fmt.Errorf("%d residues against %d", len(predicted), len(truth))
	}
	if i := truth.FirstDifference(predicted); i >= 0 {
		return fmt.Errorf("residue %d is %c against %c", i+1, predicted[i], truth[i])
	}
	return nil
}
