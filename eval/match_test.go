package eval

import (
	"slices"
	"strings"
	"testing"

	"pleat/sequence/protein"
)

func chain(id string, residues protein.Residues, states protein.States) protein.Chain {
	return protein.Chain{Sequence: protein.Sequence{ID: id, Residues: residues}, States: states}
}

var twoChains = []protein.Chain{chain("a", "MKX", "CHH"), chain("b", "GG", "CC")}

func TestMatch(t *testing.T) {
	want := []Pair{{"a", "CHH", "HHH"}, {"b", "CC", "EE"}}
	for name, predictions := range map[string][]protein.Chain{
		"another order, an extra chain": {chain("c", "W", "C"), chain("b", "GG", "EE"), chain("a", "MKX", "HHH")},
		"X against a letter":            {chain("a", "MKA", "HHH"), chain("b", "GX", "EE")},
		"no ids":                        {chain("", "GX", "HH"), chain("", "GG", "EE"), chain("", "MKA", "HHH")},
	} {
		if got, err := Match(twoChains, predictions); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestMatchRefuses(t *testing.T) {
	a, b := twoChains[0], twoChains[1]
	for want, files := range map[string][2][]protein.Chain{
		`1 of 2 chains have no prediction, the first being "b"`: {twoChains, {a}},
		`"a" is repeated in the predictions`:                    {twoChains, {a, b, a}},
		`"b" is repeated in the truth`:                          {{a, b, b}, twoChains},
		"residue 2 is A against G":                              {twoChains, {a, chain("b", "GA", "CC")}},
		"3 residues against 2":                                  {twoChains, {a, chain("b", "GGG", "CCC")}},
	} {
		if _, err := Match(files[0], files[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
