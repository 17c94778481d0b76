package window_test

import (
	"context"
	"fmt"
	"log"

	"pleat/eval/evaltest"
	"pleat/vsm/window"
)

func ExampleOptions_Fit() {
	model, err := window.Options{Seed: 1}.Fit(context.Background(), evaltest.Simulate(1, 30))
	if err != nil {
		log.Fatal(err)
	}
	probabilities := model.Probabilities("MKAELLEKAG")
	fmt.Printf("%d rows; the first sums to %.2f\n", len(probabilities)/3, probabilities[0]+probabilities[1]+probabilities[2])
	// Output: 10 rows; the first sums to 1.00
}
