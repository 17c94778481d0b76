package gor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"pleat/sequence/protein"
)

// Options configures training.
type Options struct {
	// Version is 1, 3 or 4. Zero means 4.
	Version int
	// Reduction defines the three states. Empty means protein.Standard.
	Reduction protein.Reduction
	// Plain gives each residue the state with the most information, as the
	// published formulas do: nothing is filtered, calibrated or joined.
	Plain bool
}

// Fit counts the windows of chains. The model predicts eight states if any
// chain has them.
func (o Options) Fit(ctx context.Context, chains []protein.Chain) (*Model, error) {
	model := &Model{version: cmp.Or(o.Version, 4), plain: o.Plain}
	t, ok := versions[model.version]
	if !ok {
		return nil, fmt.Errorf("there is no GOR version %d; use 1, 3 or 4", o.Version)
	}
	labellings, err := labellingsOf(chains, o.Reduction)
	if err != nil {
		return nil, err
	}

	// The filter learns from chains that the tables have not counted yet.
	counted, heldOut := chains, []protein.Chain(nil)
	if !o.Plain {
		counted, heldOut = holdOut(chains)
	}
	c := make(counts, t.cells())
	if err := c.add(ctx, t, counted); err != nil {
		return nil, err
	}
	samples := make([]examples, len(labellings))
	for i, l := range labellings {
		if len(heldOut) > 0 {
			samples[i] = sampleExamples(newInformation(t, c, l).planes(t, examples{}), l, heldOut)
		}
	}
	if err := c.add(ctx, t, heldOut); err != nil {
		return nil, err
	}
	for i, l := range labellings {
		*model.planesOf(l.alphabet) = newInformation(t, c, l).planes(t, samples[i])
	}
	return model, nil
}

// labellingsOf returns the alphabets in which chains have a labelled residue.
func labellingsOf(chains []protein.Chain, reduction protein.Reduction) ([]labelling, error) {
	chains, err := protein.Labelled(chains)
	if err != nil {
		return nil, err
	}
	var found []labelling
	for _, l := range []labelling{{protein.Three, reduction}, {protein.Eight, reduction}} {
		if slices.ContainsFunc(chains, func(c protein.Chain) bool { return strings.ContainsAny(string(l.states(c)), string(l.alphabet)) }) {
			found = append(found, l)
		}
	}
	if len(found) == 0 {
		return nil, errors.New("there is no labelled residue to train on")
	}
	return found, nil
}

// holdOut sets a fifth of the chains aside, and keeps known homologues together.
func holdOut(chains []protein.Chain) (rest, fifth []protein.Chain) {
	for _, chain := range chains {
		if crc32.ChecksumIEEE([]byte(cmp.Or(chain.Cluster, string(chain.Residues))))%5 == 0 {
			fifth = append(fifth, chain)
		} else {
			rest = append(rest, chain)
		}
	}
	return rest, fifth
}

// planes rounds the information, and fits its filters if there are examples.
func (in information) planes(t terms, e examples) []*plane {
	filters := make([]filter, len(in.prior))
	for state, prior := range in.prior {
		filters[state] = plainFilter(prior)
	}
	if len(e.states) > 0 {
		filters = fitFilters(filters, e)
	}
	planes := make([]*plane, len(filters))
	for state, f := range filters {
		weights, unit := quantise(in.weights[state])
		planes[state] = newPlane(t, weights, unit, f)
	}
	return planes
}
