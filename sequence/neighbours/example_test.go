package neighbours_test

import (
	"context"
	"fmt"
	"log"

	"pleat/eval/evaltest"
	"pleat/sequence/neighbours"
	"pleat/sequence/protein"
)

func Example() {
	library := evaltest.Simulate(1, 50)
	model, err := neighbours.Options{}.Fit(context.Background(), library)
	if err != nil {
		log.Fatal(err)
	}
	mutant := protein.Sequence{Residues: evaltest.Mutate(1, library[7].Residues, 0.2)}
	_, homologues, err := model.Lift(model).PredictWithHomologues(mutant, protein.Three)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(homologues[0].ID == library[7].ID)
	// Output: true
}
