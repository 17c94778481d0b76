package sets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pleat/cd"
	"pleat/cd/instrument"
	"pleat/sequence/protein"
)

const (
	aarhusCredit   = "Lees et al. 2006; Abdul-Gader et al. 2011; PCDDB; as prepared by Hoffmann, Jones and Rodger 2025 (MIT)"
	birkbeckCredit = "A. Miles; PCDDB; from DichroWebGit (MIT)"
	cdproCredit    = "Sreerama and Woody 2000, 2004; spectra of Johnson, Keiderling, Yang, Venyaminov, Fasman and co-workers"
)

var (
	aarhusFiles = []string{"cd/au/AU-A128_PCDDB-Nov22.txt", "cd/au/AU-F128_T-Nov22.txt", "cd/au/Labels-SMP180_PCDDBOrder.txt"}
	idpFiles    = []string{"cd/dichroweb/IDP175/A.txt", "cd/dichroweb/IDP175/F.txt", "cd/dichroweb/IDP175/lbl2.txt"}
)

var referenceSets = []entry[cd.Reference]{
	{Set{"sp175", "cd", "71 soluble proteins, 175-240 nm", aarhusCredit, aarhusFiles}, aarhus(1, 71, 175)},
	{Set{"smp180", "cd", "128 soluble and membrane proteins, 180-240 nm", aarhusCredit, aarhusFiles}, aarhus(1, 128, 180)},
	{Set{"mp180", "cd", "the 30 membrane proteins of smp180", aarhusCredit, aarhusFiles}, aarhus(99, 128, 180)},
	{Set{"idp175", "cd", "66 of sp175 and 5 disordered proteins, 175-240 nm", aarhusCredit + "; " + birkbeckCredit, slices.Concat(aarhusFiles, idpFiles)}, parseIDP175},
	{Set{"disordered", "cd", "the 5 disordered proteins of idp175", birkbeckCredit, idpFiles}, parseDisordered},
	cdpro("sp29", 29, 178, "soluble proteins"),
	cdpro("sp37", 37, 185, "soluble proteins"),
	cdpro("sdp42", 42, 185, "soluble and denatured proteins"),
	cdpro("sp43", 43, 190, "soluble proteins"),
	cdpro("sdp48", 48, 190, "soluble and denatured proteins"),
	cdpro("smp50", 50, 185, "soluble and membrane proteins"),
	cdpro("smp56", 56, 190, "soluble and membrane proteins"),
}

// aarhus reads columns first to last, counted from 1, down to the wavelength low.
func aarhus(first, last, low int) func([][]byte) ([]cd.Reference, error) {
	return func(files [][]byte) ([]cd.Reference, error) {
		const proteins = 128
		spectra, err1 := columns(files[0], cd.FarUV.Len(), proteins)
		fractions, err2 := columns(files[1], len(protein.Composition{}), proteins)
		names, err3 := labels(files[2], proteins)
		if err := errors.Join(err1, err2, err3); err != nil {
			return nil, err
		}
		var references []cd.Reference
		for column := first; column <= last; column++ {
			r := cd.Reference{
				Name:        names[column-1],
				Spectrum:    cd.Spectrum{High: cd.FarUV.High, Values: spectra[column-1]}.Cut(cd.Range{Low: low, High: cd.FarUV.High}),
				Composition: protein.Composition(fractions[column-1]),
			}
			if column <= 71 || column >= 99 { // the others do not follow the database's numbering
				r.Accession = fmt.Sprintf("CD%07d000", column)
			}
			references = append(references, r)
		}
		return references, nil
	}
}

// parseIDP175 takes the folded proteins from sp175, whose labels have six
// classes, less the five that look unfolded and that IDP175 leaves out.
func parseIDP175(files [][]byte) ([]cd.Reference, error) {
	folded, err1 := aarhus(1, 71, 175)(files)
	disordered, err2 := parseDisordered(files[len(aarhusFiles):])
	folded = slices.DeleteFunc(folded, func(r cd.Reference) bool {
		return slices.Contains([]string{"alpha-chymotrypsin", "alpha-chymotrypsinogen", "Elastase", "Ferredoxin", "Trypsin Inhibitor A"}, r.Name)
	})
	return append(folded, disordered...), errors.Join(err1, err2)
}

func parseDisordered(files [][]byte) ([]cd.Reference, error) {
	const proteins, first = 71, 66
	spectra, err1 := columns(files[0], cd.FarUV.Len(), proteins)
	fractions, err2 := columns(files[1], len(protein.Summary), proteins)
	names, err3 := labels(files[2], proteins)
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, err
	}
	var references []cd.Reference
	for i := first; i < proteins; i++ {
		// The source has four classes. Helices in such proteins are about six
		// residues long, four of them ends, and none of the five has sheet.
		helix, turn := fractions[i][0], fractions[i][2]
		references = append(references, cd.Reference{
			Name:        names[i],
			Spectrum:    cd.Spectrum{High: cd.FarUV.High, Values: spectra[i]},
			Composition: protein.Composition{helix / 3, 2 * helix / 3, 0, 0, turn, 1 - helix - turn},
		})
	}
	return references, nil
}

// columns reads a matrix of known shape, and returns its columns.
func columns(data []byte, rows, count int) ([][]float64, error) {
	values, err := numbers(string(data))
	if err != nil || len(values) != rows*count {
		return nil, fmt.Errorf("a file is not a %d by %d matrix", rows, count)
	}
	columns := make([][]float64, count)
	for i, value := range values {
		columns[i%count] = append(columns[i%count], value)
	}
	return columns, nil
}

func numbers(text string) ([]float64, error) {
	var values []float64
	for field := range strings.FieldsSeq(text) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func labels(data []byte, count int) ([]string, error) {
	names := strings.Split(strings.TrimSpace(string(data)), "\t")
	if len(names) != count {
		return nil, fmt.Errorf("there are %d names, not %d", len(names), count)
	}
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names, nil
}

// AddSequences gives each reference that has a PCDDB entry in the catalogue the
// sequence from that entry, with its chains run together.
func (s Store) AddSequences(ctx context.Context, references []cd.Reference) error {
	sources := Sources()
	for i, r := range references {
		file := "cd/pcddb/smp180/" + r.Accession + ".pcd"
		if _, listed := sources[file]; !listed {
			continue
		}
		data, err := s.Read(ctx, file)
		if err != nil {
			return fmt.Errorf("sequence of %s: %w", r.Name, err)
		}
		entry, err := instrument.Read(bytes.NewReader(data), file)
		if err != nil {
			return err
		}
		if references[i].Residues, err = protein.ParseResidues(entry.Sequence); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}
