package classic_test

import (
	"context"
	"fmt"
	"log"

	"pleat/cd/classic"
	"pleat/internal/cdtest"
	"pleat/sequence/protein"
)

func Example() {
	model, err := classic.Options{Method: classic.CONTINLL}.Fit(context.Background(), cdtest.References(30, 1))
	if err != nil {
		log.Fatal(err)
	}
	estimate, err := model.Predict(cdtest.Spectrum(0.4, 0.2))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", estimate.Fractions.Of(protein.Helix).Value)
	// Output: 0.4
}
