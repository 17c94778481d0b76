package sets

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"pleat/hmm/membrane"
	"pleat/sequence/protein"
)

var membraneSets = []entry[membrane.Chain]{
	{Set{"deeptmhmm", "membrane", "3,576 helical, barrel, secreted and globular proteins in five folds", "Hallgren et al. 2022 (DeepTMHMM), DTU; UniProt", []string{"membrane/deeptmhmm/DeepTMHMM.partitions.json"}}, parseDeepTMHMM},
	{Set{"set160", "membrane", "160 helical membrane proteins in ten folds", "Sonnhammer, von Heijne and Krogh 1998 (TMHMM)", []string{
		"membrane/set160/set160.0.labels.txt", "membrane/set160/set160.1.labels.txt", "membrane/set160/set160.2.labels.txt",
		"membrane/set160/set160.3.labels.txt", "membrane/set160/set160.4.labels.txt", "membrane/set160/set160.5.labels.txt",
		"membrane/set160/set160.6.labels.txt", "membrane/set160/set160.7.labels.txt", "membrane/set160/set160.8.labels.txt",
		"membrane/set160/set160.9.labels.txt",
	}}, parseSet160},
}

// Topologies returns the proteins of known membrane topology in the named sets or 3line files.
func (s Store) Topologies(ctx context.Context, names ...string) ([]membrane.Chain, error) {
	return load(ctx, s, membraneSets, names, membrane.ReadChains)
}

// parseDeepTMHMM reads an object whose keys cv0, cv1, … each list a fold.
func parseDeepTMHMM(files [][]byte) ([]membrane.Chain, error) {
	var folds map[string][]struct{ ID, Sequence, Labels string }
	if err := json.Unmarshal(files[0], &folds); err != nil {
		return nil, err
	}
	var chains []membrane.Chain
	for fold := range len(folds) {
		for _, p := range folds[fmt.Sprintf("cv%d", fold)] {
			residues, err1 := protein.ParseResidues(p.Sequence)
			topology, err2 := membrane.ParseTopology(p.Labels)
			if err := errors.Join(err1, err2); err != nil {
				return nil, fmt.Errorf("%s: %w", p.ID, err)
			}
			if len(residues) != len(topology) {
				return nil, fmt.Errorf("%s has %d residues and %d labels", p.ID, len(residues), len(topology))
			}
			chains = append(chains, membrane.Chain{Sequence: protein.Sequence{ID: p.ID, Residues: residues}, Topology: topology, Fold: fold + 1})
		}
	}
	return chains, nil
}

// parseSet160 reads one file for each fold.
func parseSet160(files [][]byte) ([]membrane.Chain, error) {
	var chains []membrane.Chain
	for fold, file := range files {
		part, err := membrane.ReadChains(bytes.NewReader(file), fmt.Sprintf("set160.%d.labels.txt", fold))
		if err != nil {
			return nil, err
		}
		for _, chain := range part {
			chain.Fold = fold + 1
			chains = append(chains, chain)
		}
	}
	return chains, nil
}
