package sketch_test

import (
	"fmt"

	"pleat/eval/evaltest"
	"pleat/sequence/sketch"
)

func Example() {
	chains := evaltest.Simulate(1, 20)
	training := sketch.New(chains[:10])
	fmt.Println(training.Recognises(chains[0].Residues), training.Recognises(chains[10].Residues))
	// Output: true false
}
