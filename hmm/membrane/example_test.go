package membrane_test

import (
	"fmt"

	"pleat/hmm/membrane"
)

func ExampleCompare() {
	const truth, backwards = "IIIIMMMMMMMMMMMMMMMMMMOOOO", "OOOOOOMMMMMMMMMMMMMMMMMIII"
	agreement := membrane.Compare(truth, backwards)
	fmt.Printf("%+v, whole: %v\n", agreement, agreement.Whole())
	// Output: {Crossings:true Side:false Signal:true}, whole: false
}
