package network

import (
	"index/suffixarray"
	"slices"

	"pleat/sequence/protein"
)

// LendProfiles matches profiles to labelled chains by their residues, since
// the two seldom come from one source or share their names. A donor gives its
// profile to the first chain that contains its residues. If it is only a part
// of that chain, or the chain has a profile already, the part is appended as a
// chain of its own. Donors that match nothing are left out.
func LendProfiles(chains []protein.Chain, donors []protein.Sequence) []protein.Chain {
	var text []byte
	starts, whole := make([]int, len(chains)), map[protein.Residues]int{}
	for n, chain := range chains {
		starts[n] = len(text)
		text = append(append(text, chain.Residues...), '\n')
		if _, seen := whole[chain.Residues]; !seen {
			whole[chain.Residues] = n
		}
	}
	index := suffixarray.New(text)

	result := slices.Clone(chains)
	for _, donor := range donors {
		if donor.Profile == nil {
			continue
		}
		if n, found := whole[donor.Residues]; found && result[n].Profile == nil {
			result[n].Profile = donor.Profile
		} else if places := index.Lookup([]byte(donor.Residues), -1); len(places) > 0 {
			place := slices.Min(places)
			after, _ := slices.BinarySearch(starts, place+1)
			part, from := chains[after-1], place-starts[after-1]
			part.Sequence, part.States = donor, part.States[from:from+len(donor.Residues)]
			result = append(result, part)
		}
	}
	return result
}
