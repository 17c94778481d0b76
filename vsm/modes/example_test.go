package modes_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"pleat/vsm/modes"
)

func ExampleDecompose() {
	// Both rows follow one pattern, so one mode holds it all.
	found, err := modes.Decompose(mat.NewDense(2, 2, []float64{3, 4, 6, 8}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", modes.Values(found)[0])
	// Output: 11.18
}
