package eval

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func mustSplit(t rapid.TB, s Split, n int) []Fold {
	t.Helper()
	folds, err := s.Folds(n)
	if err != nil {
		t.Fatal(err)
	}
	return folds
}

func TestParseProtocol(t *testing.T) {
	for name, want := range map[string]Protocol{
		"Jackknife": Jackknife, "leave-one-out": Jackknife, "hold-out": HoldOut, "resubstitution": Resubstitution, "05-fold": "5-fold",
		"1-fold": "", "-3-fold": "", "n-fold": "", "10": "", "": "",
	} {
		if got, err := ParseProtocol(name); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", name, got, err)
		}
	}
}

func TestFoldsNeverPartAGroup(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups := append(rapid.SliceOf(rapid.IntRange(0, 20)).Draw(t, "groups"), 0, 1, 2)
		n := len(groups)
		s := Split{
			Protocol: rapid.SampledFrom([]Protocol{Jackknife, HoldOut, NFold(2), NFold(3)}).Draw(t, "protocol"),
			Groups:   groups, Classes: rapid.SliceOfN(rapid.IntRange(0, 3), n, n).Draw(t, "classes"), Seed: rapid.Uint64().Draw(t, "seed"),
		}
		var tested []int
		for _, fold := range mustSplit(t, s, n) {
			train := fold.Train()
			if len(train) == 0 || len(fold.Test) == 0 || len(train)+len(fold.Test) != n {
				t.Fatalf("trains on %v and tests %v", train, fold.Test)
			}
			for _, item := range fold.Test {
				if slices.Contains(pick(groups, train), groups[item]) {
					t.Fatalf("the group of item %d is trained on", item)
				}
			}
			tested = append(tested, fold.Test...)
		}
		if slices.Sort(tested); s.Protocol != HoldOut && !slices.Equal(tested, allOf(n)) {
			t.Fatalf("tested %v, want each item once", tested)
		}
	})
}

func TestFoldsAreStratifiedAndSeeded(t *testing.T) {
	classes := slices.Concat(make([]int, 70), slices.Repeat([]int{1}, 20), slices.Repeat([]int{2}, 10))
	for protocol, want := range map[Protocol][3]int{NFold(10): {7, 2, 1}, HoldOut: {14, 4, 2}, Resubstitution: {70, 20, 10}} {
		for _, fold := range mustSplit(t, Split{Protocol: protocol, Classes: classes}, 100) {
			var got [3]int
			for _, item := range fold.Test {
				got[classes[item]]++
			}
			if got != want {
				t.Errorf("%s: a fold tests %v of each class, want %v", protocol, got, want)
			}
		}
	}
	with := func(seed uint64) []Fold { return mustSplit(t, Split{Protocol: NFold(5), Seed: seed}, 100) }
	if !reflect.DeepEqual(with(1), with(1)) || reflect.DeepEqual(with(1), with(2)) {
		t.Error("the folds do not follow the seed")
	}
}

func TestFoldsRefuse(t *testing.T) {
	for want, s := range map[string]Split{
		"4-fold needs at least 4":    {Protocol: NFold(4)},
		"jackknife needs at least 2": {Protocol: Jackknife, Groups: []int{7, 7, 7}},
		"3 items have 1 groups":      {Protocol: HoldOut, Groups: []int{1}},
		"unknown protocol":           {},
	} {
		if _, err := s.Folds(3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNumber(t *testing.T) {
	if got := Number([]string{"a", "", "b", "a", ""}); !slices.Equal(got, []int{0, 1, 2, 0, 4}) {
		t.Errorf("got %v", got)
	}
}
