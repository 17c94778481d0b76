package jury_test

import (
	"fmt"
	"log"

	"pleat/sequence/choufasman"
	"pleat/sequence/jury"
	"pleat/sequence/protein"
)

func Example() {
	earlier, _ := choufasman.Published(1974)
	later, _ := choufasman.Published(1978)
	model, err := jury.New(jury.Rule{Weights: []float64{1, 2}}, earlier, later)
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
