package mixture_test

import (
	"context"
	"fmt"
	"log"

	"pleat/cd/mixture"
	"pleat/internal/cdtest"
	"pleat/sequence/protein"
)

func Example() {
	model, err := mixture.Options{}.Fit(context.Background(), cdtest.References(60, 1))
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
