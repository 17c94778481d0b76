package homology_test

import (
	"context"
	"fmt"
	"log"

	"pleat/eval/evaltest"
	"pleat/sequence/homology"
	"pleat/sequence/protein"
)

func Example() {
	chains := evaltest.Simulate(1, 2)
	a, b := chains[0].Residues, chains[1].Residues
	groups, err := homology.Cluster(context.Background(), []protein.Residues{a, b, evaltest.Mutate(1, a, 0.3)}, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(groups)
	// Output: [0 1 0]
}
