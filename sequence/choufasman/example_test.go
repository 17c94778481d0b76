package choufasman_test

import (
	"fmt"
	"log"

	"pleat/sequence/choufasman"
)

func Example() {
	model, err := choufasman.Published(1978)
	if err != nil {
		log.Fatal(err)
	}
	helix := model.Explain("GPNGAEELLKKAEELAKKLGPNG").Candidates[0]
	fmt.Println(helix.Structure, helix.Helix > helix.Strand, helix.Rejected == "")
	// Output: helix true true
}
