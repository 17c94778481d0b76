package sets

import (
	"fmt"
	"strings"

	"pleat/cd"
	"pleat/sequence/protein"
)

// cdpro describes one of CDPro's six-class sets, which are numbered by their size.
func cdpro(name string, proteins, low int, contents string) entry[cd.Reference] {
	return entry[cd.Reference]{
		Set{
			name, "cd", fmt.Sprintf("CDPro's %d %s, %d-240 nm", proteins, contents, low), cdproCredit,
			[]string{fmt.Sprintf("cd/cdpro/CDDATA.%d", proteins), fmt.Sprintf("cd/cdpro/SSDATA.%d", proteins)},
		},
		func(files [][]byte) ([]cd.Reference, error) { return parseCDPro(files, proteins, low) },
	}
}

// parseCDPro pairs spectra and fractions by position. One pair of files holds
// a protein more than its set.
func parseCDPro(files [][]byte, proteins, low int) ([]cd.Reference, error) {
	spectra, fractions := namedRows(files[0]), namedRows(files[1])
	if len(spectra) < proteins || len(fractions) < proteins {
		return nil, fmt.Errorf("found %d spectra and %d rows of fractions, not %d", len(spectra), len(fractions), proteins)
	}
	references := make([]cd.Reference, proteins)
	for i := range references {
		// Leading wavelengths are left blank, so the count tells where a spectrum starts.
		high, known := map[int]int{83: 260, 80: 260, 66: 250, 56: 240}[len(spectra[i].values)]
		if !known || len(fractions[i].values) < len(protein.Composition{}) {
			return nil, fmt.Errorf("%s has %d values and %d fractions", spectra[i].name, len(spectra[i].values), len(fractions[i].values))
		}
		references[i] = cd.Reference{
			Name:        spectra[i].name,
			Spectrum:    cd.Spectrum{High: high, Values: spectra[i].values}.Cut(cd.Range{Low: low, High: cd.FarUV.High}),
			Composition: protein.Composition(fractions[i].values),
		}
	}
	return references, nil
}

type namedRow struct {
	name   string
	values []float64
}

// namedRows reads names, each followed by lines of numbers. A title has none.
func namedRows(data []byte) []namedRow {
	var rows []namedRow
	name, named := "", false
	for line := range strings.Lines(string(data)) {
		// A value that fills its six columns touches the one before it.
		values, err := numbers(strings.ReplaceAll(line, "-", " -"))
		switch {
		case err != nil:
			name, named = strings.TrimSpace(line), true
		case len(values) > 0 && named:
			rows, named = append(rows, namedRow{name, values}), false
		case len(rows) > 0:
			rows[len(rows)-1].values = append(rows[len(rows)-1].values, values...)
		}
	}
	return rows
}
