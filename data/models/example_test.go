package models_test

import (
	"fmt"
	"log"

	"pleat/data/models"
	"pleat/sequence/gor"
)

func Example() {
	data, err := models.Read("gor4")
	if err != nil {
		log.Fatal(err)
	}
	model, err := gor.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Version())
	// Output: 4
}
