package instrument_test

import (
	"fmt"
	"log"
	"strings"

	"pleat/cd/instrument"
)

func ExampleRead() {
	file := "Wavelength (nm);CD (mdeg)\n"
	for nm := 240; nm >= 200; nm-- {
		file += fmt.Sprintf("%d;-%d,5\n", nm, 240-nm)
	}
	measurement, err := instrument.Read(strings.NewReader(file), "scan.csv")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(measurement.Samples), "sample in", measurement.Unit)
	// Output: 1 sample in mdeg
}
