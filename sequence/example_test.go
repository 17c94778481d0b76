package sequence_test

import (
	"fmt"

	"pleat/sequence"
	"pleat/sequence/protein"
)

func Example() {
	p := sequence.FromProbabilities(protein.Three, []float32{
		0.75, 0.05, 0.20,
		0.10, 0.35, 0.55,
	})
	fmt.Println(p.States, p.Confidence(0), p.Confidence(1))
	// Output: HC 7 5
}
