package protein_test

import (
	"fmt"
	"log"
	"strings"

	"pleat/sequence/protein"
)

func Example() {
	chains, err := protein.ReadChains(strings.NewReader(">a\nMKVLEGRDWY\nCHHHHTTEEC\n"), "a.3line")
	if err != nil {
		log.Fatal(err)
	}
	states := chains[0].States
	fmt.Println(states.Reduce(protein.Standard), states.Composition().Of(protein.Sheet))
	// Output: CHHHHCCEEC 0.2
}
