package class_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"pleat/sequence/protein"
	"pleat/vsm/class"
)

func ExampleOptions_Fit() {
	var domains []class.Domain
	for c, repeat := range []string{"AELK", "VITY", "GDAV", "SNEC"} {
		for n := range 5 {
			residues := protein.Residues("MW" + strings.Repeat(repeat, 10+n))
			domains = append(domains, class.Domain{Sequence: protein.Sequence{Residues: residues}, Class: class.Class(c)})
		}
	}
	options := class.Options{Features: class.Composition, Rule: class.Euclidean}
	model, err := options.Fit(context.Background(), domains)
	if err != nil {
		log.Fatal(err)
	}
	prediction, err := model.Predict(protein.Sequence{Residues: "MWAELKAELKAELKAELKAELKAELKAELKAELKAELKAELKAELK"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prediction.Class == class.AllAlpha)
	// Output: true
}
