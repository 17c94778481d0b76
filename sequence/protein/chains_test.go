package protein

import (
	"strings"
	"testing"
)

func TestStreamChainsSparesTheRestOfABadRecord(t *testing.T) {
	good := strings.Repeat(">\nMKVLEG\nCHHHHC\n", 5000)
	var ids []string
	var faults []error
	err := StreamChains(strings.NewReader("# made today\n"+good+">bad\nMKVLEG\nCHH\n"+strings.TrimSpace(good)), "f", func(chain Chain) error {
		ids = append(ids, chain.ID)
		return nil
	}, func(errs ...error) { faults = append(faults, errs...) })
	if err != nil || len(ids) != 10_000 || ids[9999] != "sequence10001" || len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), `f:15002: record "bad"`) {
		t.Errorf("got %d chains, %v, %v", len(ids), faults, err)
	}
}

func FuzzStreamChains(f *testing.F) {
	f.Add(">p\nMKVLEG\nCHHHHC\n>\nMKV\nCH\n")
	f.Fuzz(func(t *testing.T, text string) {
		_ = StreamChains(strings.NewReader(text), "f", func(chain Chain) error {
			if chain.ID == "" || len(chain.States) != len(chain.Residues) {
				t.Errorf("got %+v", chain)
			}
			return nil
		}, func(...error) {})
	})
}
