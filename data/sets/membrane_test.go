package sets

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pleat/hmm/membrane"
)

// The authors' 3line file names each protein's class, and is not what the set is read from.
func TestDeepTMHMMAgreesWithItsOtherFile(t *testing.T) {
	if os.Getenv("PLEAT_DATA") == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	store, err := DefaultStore()
	if err != nil {
		t.Fatal(err)
	}
	chains, err := store.Topologies(t.Context(), "deeptmhmm", filepath.Join(store.Dir, "membrane/deeptmhmm/DeepTMHMM.3line"))
	if err != nil {
		t.Fatal(err)
	}
	folds, byID := map[int]int{}, map[string]membrane.Chain{}
	for _, c := range chains {
		folds[c.Fold]++
		id, class, named := strings.Cut(c.ID, "|")
		if !named {
			byID[id] = c
			continue
		}
		class = strings.NewReplacer("SIGNAL", "SP", "GLOBULAR", "GLOB").Replace(class)
		if other := byID[id]; other.Residues != c.Residues || other.Topology != c.Topology || string(c.Topology.Class()) != class {
			t.Errorf("%s differs", c.ID)
		}
	}
	if want := map[int]int{0: 3576, 1: 717, 2: 716, 3: 715, 4: 714, 5: 714}; !maps.Equal(folds, want) {
		t.Errorf("the folds have %v proteins", folds)
	}
}
