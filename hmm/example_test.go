package hmm_test

import (
	"fmt"
	"log"
	"strings"

	"pleat/hmm"
)

func ExampleModel_Decode() {
	const design = `
states:
  loop: {label: I, stop: true}
  core: {label: M}
arcs:
  begin: loop
  loop: [loop: 0.9, core]
  core: [core: 0.9, loop]
groups:
  core: {L: 0.5}
`
	model, err := hmm.Read(strings.NewReader(design), "toy.yaml")
	if err != nil {
		log.Fatal(err)
	}
	path, err := model.Decode(hmm.Evidence{Residues: "KDESLLLLLLLLKDES"}, hmm.Viterbi)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path.Labels)
	// Output: IIIIMMMMMMMMIIII
}
