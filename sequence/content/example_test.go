package content_test

import (
	"context"
	"fmt"
	"log"

	"pleat/eval/evaltest"
	"pleat/sequence/content"
	"pleat/sequence/gor"
	"pleat/sequence/protein"
)

func Example() {
	ctx, chains := context.Background(), evaltest.Simulate(1, 300)
	predictor, err := gor.Options{Version: 1}.Fit(ctx, chains[:200])
	if err != nil {
		log.Fatal(err)
	}
	model, err := content.Options{Predictor: predictor}.Fit(ctx, chains[200:299]) // chains that it has not seen
	if err != nil {
		log.Fatal(err)
	}
	states, _ := predictor.Predict(chains[299].Sequence, protein.Eight)
	fractions, err := model.Predict(states)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fractions.Of(protein.Helix).Holds(chains[299].States.Composition().Of(protein.Helix)))
	// Output: true
}
