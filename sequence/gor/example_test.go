package gor_test

import (
	"context"
	"fmt"
	"log"

	"pleat/eval/evaltest"
	"pleat/sequence/gor"
	"pleat/sequence/protein"
)

func Example() {
	model, err := gor.Options{Version: 3}.Fit(context.Background(), evaltest.Simulate(1, 200))
	if err != nil {
		log.Fatal(err)
	}
	p, err := model.Predict(protein.Sequence{Residues: "GPNGAEELLKKAEELAKKLGPNG"}, protein.Three)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.States[8:14])
	// Output: HHHHHH
}
