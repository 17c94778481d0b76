package svd_test

import (
	"fmt"
	"log"

	"pleat/cd/svd"
)

func Example() {
	simulation, err := svd.Simulate(svd.Harmonic, 0, 4, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", simulation.Project(simulation.Spectrum(5)))
	// Output: [0.300 0.300 0.300 0.100]
}
