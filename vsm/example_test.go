package vsm_test

import (
	"fmt"

	"pleat/vsm"
)

func ExampleIndex_Nearest() {
	index := vsm.NewIndex([][]float64{{1, 0}, {0, 1}})
	query := vsm.Unit([]float64{3, 4})
	fmt.Printf("%+v\n", index.Nearest([][]float64{query}, 1)[0])
	// Output: [{Place:1 Cosine:0.8}]
}
