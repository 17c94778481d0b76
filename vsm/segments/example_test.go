package segments_test

import (
	"fmt"

	"pleat/sequence/protein"
	"pleat/vsm/segments"
)

func ExampleSpans() {
	for _, span := range segments.Spans("CCHHHGGCEEE", protein.Standard) {
		fmt.Printf("%c %d-%d\n", span.State, span.Start+1, span.End)
	}
	// Output:
	// C 1-2
	// H 3-7
	// C 8-8
	// E 9-11
}
