package network_test

import (
	"fmt"
	"log"

	"pleat/data/models"
	"pleat/sequence/network"
	"pleat/sequence/protein"
)

func Example() {
	data, err := models.Read("network")
	if err != nil {
		log.Fatal(err)
	}
	model, err := network.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	p, err := model.Predict(protein.Sequence{Residues: "GPNGAEELLKKAEELAKKLGPNG"}, protein.Eight)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.States[8:14])
	// Output: HHHHHH
}
