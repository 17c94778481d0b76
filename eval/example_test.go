package eval_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"pleat/eval"
	"pleat/eval/evaltest"
	"pleat/sequence/protein"
)

// fitCommonest is a predictor of one's own: each amino acid gets the state that
// it was most often seen in.
func fitCommonest(_ context.Context, train []protein.Chain, _ uint64) (func(protein.Residues) (protein.States, error), error) {
	var counts [protein.Unknown + 1][len(protein.Three)]int
	for _, chain := range train {
		for i, state := range []byte(chain.States.Reduce(protein.Standard)) {
			if state != protein.Masked {
				counts[protein.Index(chain.Residues[i])][protein.Three.Index(state)]++
			}
		}
	}
	return func(residues protein.Residues) (protein.States, error) {
		states := make([]byte, len(residues))
		for i := range states {
			seen := counts[protein.Index(residues[i])][:]
			states[i] = protein.Three[slices.Index(seen, slices.Max(seen))]
		}
		return protein.States(states), nil
	}, nil
}

// Any predictor plugs into the cross-validator as a function that fits it.
func Example_ownPredictor() {
	chains := evaltest.Simulate(1, 60) // or protein.ReadChains
	folds, err := eval.Split{Protocol: eval.NFold(5), Seed: 1}.Folds(len(chains))
	if err != nil {
		log.Fatal(err)
	}
	outcomes, err := eval.Validation[protein.Chain, protein.Residues, protein.States]{
		Fit:   fitCommonest,
		Input: func(c protein.Chain) protein.Residues { return c.Residues }, // no labels
	}.Run(context.Background(), chains, folds)
	if err != nil {
		log.Fatal(err)
	}
	var pairs []eval.Pair
	for _, o := range outcomes {
		pairs = append(pairs, eval.Pair{Observed: chains[o.Item].States, Predicted: o.Answer})
	}
	report, err := eval.Scoring{}.Score(pairs)
	if err != nil {
		log.Fatal(err)
	}
	q3 := eval.Bootstrap{Seed: 1}.Estimate(len(pairs), eval.Pooled(report.Three.Ratios(eval.Q)))
	fmt.Printf("Q3 %.2f (%.2f-%.2f)\n", q3.Value, q3.Low, q3.High)
	// Output: Q3 0.65 (0.63-0.66)
}
