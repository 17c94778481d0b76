package templates_test

import (
	"fmt"
	"log"
	"strings"

	"pleat/hmm"
	"pleat/hmm/templates"
)

// A template's text is a starting point for a design of your own.
func ExampleText() {
	text, err := templates.Text(templates.ThreeState)
	if err != nil {
		log.Fatal(err)
	}
	model, err := hmm.Read(strings.NewReader(text), "mine.yaml")
	if err != nil {
		log.Fatal(err)
	}
	path, err := model.Decode(hmm.Evidence{Residues: "MKDESKRD"}, hmm.Viterbi)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(path.Labels), "labels")
	// Output: 8 labels
}
