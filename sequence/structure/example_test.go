package structure_test

import (
	"fmt"
	"log"

	"pleat/sequence/structure"
)

func ExampleAlign() {
	const chain = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDG"
	alignment, err := structure.Align("HHHHHH"+chain, chain)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(alignment.Related, alignment.Identical == len(chain), alignment.Places[0] == structure.Unaligned)
	// Output: true true true
}
