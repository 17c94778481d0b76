package sets

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"pleat/sequence/protein"
)

const (
	netsurfpCredit = "Klausen et al. 2019 (NetSurfP-2.0)"
	flipCredit     = "Dallago et al. (FLIP); " + netsurfpCredit
	flipFile       = "sequence/upstream/FLIP_secondary_structure_splits.zip"
)

var chainSets = []entry[protein.Chain]{
	{Set{"cb513", "sequence", "NetSurfP's CB513: whole chains, masked outside the domain", "Cuff and Barton 1999; " + netsurfpCredit + "; Peracha (PS4)", []string{"sequence/upstream/CB513_HHblits.csv"}}, netsurfp("cb513")},
	{Set{"ts115", "sequence", "115 test chains", "Yang et al. 2018; " + netsurfpCredit + "; Peracha (PS4)", []string{"sequence/upstream/TS115_HHblits.csv"}}, netsurfp("ts115")},
	{Set{"casp12", "sequence", "20 CASP12 targets", "CASP; " + netsurfpCredit + "; Rostlab", []string{"sequence/upstream/pbc_CASP12.csv"}}, netsurfp("casp12")},
	{Set{"test2018", "sequence", "250 test chains", "Hanson et al. (SPOT-1D); Yang, Liu and Li", []string{"sequence/upstream/LIFT_Test2018.txt"}}, parseTest2018},
	{Set{"rs126", "sequence", "126 chains, three states", "Rost and Sander 1993", []string{"sequence/upstream/RS126.data"}}, parseRS126},
	{Set{"new364", "sequence", "364 test chains, three states", "Elnaggar et al. 2021; " + flipCredit, []string{flipFile}}, flip("SET=test")},
	{Set{"netsurfp-train", "sequence", "10,792 training chains, three states, not filtered against the test sets", flipCredit, []string{flipFile}}, flip("SET=train")},
}

// newChain masks each residue that has a 0 in any of the masks.
func newChain(id, residues, labels string, threeState bool, masks ...string) (protein.Chain, error) {
	masked := []byte(labels)
	for _, mask := range masks {
		for i := range min(len(mask), len(masked)) {
			if mask[i] == '0' {
				masked[i] = protein.Masked
			}
		}
	}
	chain := protein.Chain{Sequence: protein.Sequence{ID: id}, ThreeState: threeState}
	var err1, err2 error
	chain.Residues, err1 = protein.ParseResidues(residues)
	chain.States, err2 = protein.ParseStates(string(masked))
	if err := errors.Join(err1, err2); err != nil {
		return chain, fmt.Errorf("%s: %w", id, err)
	}
	if len(chain.Residues) != len(chain.States) {
		return chain, fmt.Errorf("%s has %d residues and %d states", id, len(chain.Residues), len(chain.States))
	}
	return chain, nil
}

// netsurfp reads input, dssp3, dssp8, disorder, cb513_mask. Its chains have no names.
func netsurfp(prefix string) func([][]byte) ([]protein.Chain, error) {
	return func(files [][]byte) ([]protein.Chain, error) {
		reader := csv.NewReader(bytes.NewReader(files[0]))
		reader.FieldsPerRecord = 5
		rows, err := reader.ReadAll()
		if err != nil {
			return nil, err
		}
		compact := strings.NewReplacer(".0", "", " ", "").Replace
		var chains []protein.Chain
		for i := 1; i < len(rows); i++ {
			row := rows[i]
			chain, err := newChain(fmt.Sprintf("%s_%d", prefix, i), row[0], compact(row[2]), false, compact(row[3]), compact(row[4]))
			if err != nil {
				return nil, err
			}
			chains = append(chains, chain)
		}
		return chains, nil
	}
}

func parseTest2018(files [][]byte) ([]protein.Chain, error) {
	chains, err := protein.ReadChains(bytes.NewReader(files[0]), "test2018")
	for i := range chains {
		chains[i].ThreeState = false
	}
	return chains, err
}

// parseRS126 reads pairs of lines. One chain lacks its first residue.
func parseRS126(files [][]byte) ([]protein.Chain, error) {
	lines := strings.Fields(string(files[0]))
	var chains []protein.Chain
	for i := 0; i+1 < len(lines); i += 2 {
		residues := lines[i]
		if len(residues)+1 == len(lines[i+1]) {
			residues = "X" + residues
		}
		chain, err := newChain(fmt.Sprintf("rs126_%d", i/2+1), residues, lines[i+1], true)
		if err != nil {
			return nil, err
		}
		chains = append(chains, chain)
	}
	return chains, nil
}

// flip reads three files with one line per chain, in the same order.
func flip(split string) func([][]byte) ([]protein.Chain, error) {
	return func(files [][]byte) ([]protein.Chain, error) {
		archive, err := zip.NewReader(bytes.NewReader(files[0]), int64(len(files[0])))
		if err != nil {
			return nil, err
		}
		var parts [3][]string
		for i, name := range []string{"sampled", "sequences", "mask"} {
			data, err := fs.ReadFile(archive, "splits/"+name+".fasta")
			if err != nil {
				return nil, err
			}
			if parts[i] = strings.Split(strings.TrimSpace(string(data)), "\n"); len(parts[i]) != len(parts[0]) {
				return nil, errors.New("the archive's files differ in length")
			}
		}
		var chains []protein.Chain
		for i := 0; i+1 < len(parts[0]); i += 2 {
			if id, attributes, _ := strings.Cut(strings.TrimPrefix(parts[0][i], ">"), " "); strings.Contains(attributes, split) {
				chain, err := newChain(id, parts[1][i+1], parts[0][i+1], true, parts[2][i+1])
				if err != nil {
					return nil, err
				}
				chains = append(chains, chain)
			}
		}
		return chains, nil
	}
}
