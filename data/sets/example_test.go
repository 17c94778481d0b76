package sets_test

import (
	"fmt"

	"pleat/data/sets"
)

func Example() {
	first := sets.Catalogue()[0]
	fmt.Println(first.Name+":", first.Summary)
	// Output: sp175: 71 soluble proteins, 175-240 nm
}
