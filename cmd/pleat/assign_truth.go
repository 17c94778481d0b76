package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"pleat/eval"
	"pleat/internal/analysis"
	"pleat/internal/input"
	"pleat/sequence/dssp"
	"pleat/sequence/protein"
	"pleat/sequence/structure"
)

// loadTruth reads what score takes as true: labelled chains, or the states of
// structures and DSSP files, which come under other ids than their predictions.
func (a *app) loadTruth(ctx context.Context, path string) (chains []protein.Chain, fromStructures bool, err error) {
	if !isFile(path) {
		chains, err := a.loadChains(ctx, path) // a data set, or the error that lists them
		return chains, false, err
	}
	files, err := structureFiles([]string{path}, structure.HasExtension)
	if errors.Is(err, errNoStructures) {
		files, err = structureFiles([]string{path}, func(name string) bool { return strings.HasSuffix(strings.TrimSuffix(name, ".gz"), ".dssp") })
	}
	if err != nil {
		return nil, false, err
	}
	type result struct {
		truthFile
		err error
	}
	err = analysis.InOrder(ctx, a.threads, analysis.Each(files), func(file string) (r result) {
		r.truthFile, r.err = read(a, file, readTruth)
		return r
	}, func(r result) error {
		a.warnAll(r.warnings)
		chains, fromStructures = append(chains, r.chains...), r.fromStructure
		return r.err
	})
	return chains, fromStructures, err
}

type truthFile struct {
	chains        []protein.Chain
	fromStructure bool
	warnings      []string
}

// readTruth goes by a file's content, so that it can be piped.
func readTruth(r io.Reader, name string) (truth truthFile, err error) {
	head, r, err := input.Head(r, name, input.BufferSize)
	if err != nil {
		return truth, err
	}
	switch {
	case dssp.IsClassic(head):
		truth.fromStructure = true
		truth.chains, err = dssp.ReadClassic(r, name)
	case structure.HasExtension(name), regexp.MustCompile(`(?m)^(ATOM  |HEADER |REMARK |data_)`).MatchString(head):
		var assigned analysis.Assigned
		if assigned, err = analysis.ReadStructure(r, name); err == nil {
			truth.fromStructure, truth.warnings = true, assigned.Structure.Warnings
		}
		for _, chain := range assigned.Chains {
			truth.chains = append(truth.chains, chain.Chain)
		}
	default:
		truth.chains, err = protein.ReadChains(r, name)
	}
	return truth, err
}

// matchToStructures warns of the chains that are left unscored.
func (a *app) matchToStructures(truth, predictions []protein.Chain) ([]eval.Pair, error) {
	pairs, unmatched, err := analysis.MatchToStructures(truth, predictions)
	if len(unmatched) > 0 {
		a.warn(fmt.Sprintf("%d of %d chains have no prediction and are not scored, the first being %s", len(unmatched), len(truth), unmatched[0]))
	}
	return pairs, err
}
