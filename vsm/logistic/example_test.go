package logistic_test

import (
	"context"
	"fmt"
	"log"

	"pleat/vsm/logistic"
)

func ExampleOptions_Fit() {
	rows, labels := [][]float64{{1}, {2}, {4}, {5}}, []int{0, 0, 1, 1}
	model, err := logistic.Options{Classes: 2, Penalty: 1}.Fit(context.Background(), rows, labels)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("halfway: %.2f\n", model.Predict([]float64{3}))
	// Output: halfway: [0.50 0.50]
}
