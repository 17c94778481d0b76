package cd_test

import (
	"fmt"
	"log"

	"pleat/cd"
)

func ExampleAverage() {
	nm := []float64{221, 222}
	mean, standardError, err := cd.Average([]cd.Trace{
		{X: nm, Signal: []float64{-10, -8}},
		{X: nm, Signal: []float64{-12, -12}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f ± %.1f\n", mean.Signal, standardError)
	// Output: [-11.0 -10.0] ± [1.0 2.0]
}
