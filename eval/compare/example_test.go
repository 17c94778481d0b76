package compare_test

import (
	"fmt"
	"log"

	"pleat/data/models"
	"pleat/eval/compare"
	"pleat/sequence/protein"
)

func Example() {
	data, err := models.Read("combined")
	if err != nil {
		log.Fatal(err)
	}
	model, err := compare.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	estimate := func(values ...float64) (f protein.Fractions) {
		for i, value := range values {
			f = append(f, protein.NewFraction(protein.Summary[i], value, 0.15))
		}
		return f
	}
	helix := model.Combine(estimate(0.5, 0.1, 0.1, 0.3), estimate(0.3, 0.2, 0.1, 0.4)).Of(protein.Helix)
	fmt.Printf("%.1f\n", helix.Value)
	// Output: 0.4
}
