package psipred_test

import (
	"bytes"
	"fmt"
	"log"

	"pleat/sequence"
	"pleat/sequence/protein"
	"pleat/sequence/psipred"
)

func Example() {
	p := sequence.FromProbabilities(protein.Three, []float32{0.8, 0.1, 0.1, 0.2, 0.1, 0.7})
	text, err := psipred.AppendSS2(nil, protein.Sequence{ID: "a", Residues: "MK"}, p)
	if err != nil {
		log.Fatal(err)
	}
	records, err := psipred.Read(bytes.NewReader(text), "a.ss2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(records[0].ID, records[0].Residues, records[0].States)
	// Output: a MK HC
}
