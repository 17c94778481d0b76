package homology

import (
	"strings"

	"pleat/sequence/protein"
)

// A seed is five residues in a reduced alphabet, picked out around a centre by
// one of two spaced shapes. Homologues keep such seeds far more often than
// exact words.
const (
	seedWeight = 5
	groups     = "LMIV C A G ST P FYW DNEQ KR H" // Murphy, Wallqvist and Levy (2000)
	groupCount = 10
	noSeed     = -1
)

var shapes = [...][seedWeight]int{{-3, -2, 0, 1, 4}, {-2, -1, 0, 1, 3}}

var groupOf = func() (table [256]int32) {
	for code := range table {
		table[code] = noSeed
	}
	for group, members := range strings.Fields(groups) {
		for i := range len(members) {
			table[protein.Index(members[i])] = int32(group)
		}
	}
	return table
}()

// seedAt returns the seed centred on codes[i], or noSeed. A run of one kind
// of residue is no seed, as it says little and would be found everywhere.
func seedAt(codes []uint8, i, shape int) int32 {
	seed, centre, differences := int32(shape), groupOf[codes[i]], int32(0)
	for _, offset := range shapes[shape] {
		group := groupOf[codes[i+offset]]
		if group == noSeed {
			return noSeed
		}
		seed, differences = seed*groupCount+group, differences|(group^centre)
	}
	if differences == 0 {
		return noSeed
	}
	return seed
}

// seedTable lists the positions of each seed in a text.
type seedTable struct {
	starts    []int32 // of each seed's positions
	positions []int32
}

func newSeedTable(text []uint8) seedTable {
	seeds := len(shapes)
	for range seedWeight {
		seeds *= groupCount
	}
	each := func(visit func(seed, position int32)) {
		for shape := range shapes {
			for i := len(text) - wallWidth - 1; i >= wallWidth; i-- {
				if seed := seedAt(text, i, shape); seed != noSeed {
					visit(seed, int32(i))
				}
			}
		}
	}
	t := seedTable{starts: make([]int32, seeds+1)}
	each(func(seed, _ int32) { t.starts[seed]++ })
	for seed := range seeds {
		t.starts[seed+1] += t.starts[seed]
	}
	t.positions = make([]int32, t.starts[seeds])
	each(func(seed, position int32) {
		t.starts[seed]--
		t.positions[t.starts[seed]] = position
	})
	return t
}

// matches returns the positions in the text that share a seed with codes[i].
func (t *seedTable) matches(codes []uint8, i, shape int) []int32 {
	seed := seedAt(codes, i, shape)
	if seed == noSeed {
		return nil
	}
	return t.positions[t.starts[seed]:t.starts[seed+1]]
}
