package dssp_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"pleat/sequence/dssp"
	"pleat/sequence/structure"
)

func ExampleAssign() {
	text, err := os.ReadFile("../../examples/model.pdb")
	if err != nil {
		log.Fatal(err)
	}
	model, err := structure.Read(strings.NewReader(string(text)), "model.pdb")
	if err != nil {
		log.Fatal(err)
	}
	assignment, err := dssp.Assign(model)
	if err != nil {
		log.Fatal(err)
	}
	for _, chain := range assignment.Chains() {
		fmt.Println(chain.States)
	}
	// Output: CCEEEEETTEEEEECSCCCHHHHHHHHHHHHHHHHHHHHHHTCCCCC
}
