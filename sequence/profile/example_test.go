package profile_test

import (
	"fmt"
	"log"
	"strings"

	"pleat/sequence/profile"
	"pleat/sequence/protein"
)

func Example() {
	file, err := profile.Read(strings.NewReader(">query\nMKV\n>relative\nMRV\n"), "query.a3m")
	if err != nil {
		log.Fatal(err)
	}
	second := file.Query().Profile[1]
	fmt.Println(second[protein.Index('K')], second[protein.Index('R')])
	// Output: 0.5 0.5
}
