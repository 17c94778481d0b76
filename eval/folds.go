package eval

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// Fold is one round of training and testing.
type Fold struct {
	// Test lists the items to predict, in ascending order.
	Test []int

	items       int
	trainsOnAll bool
}

// NewFold returns the fold that tests the given items of n, and trains on the rest.
func NewFold(n int, test []int) Fold { return Fold{Test: slices.Sorted(slices.Values(test)), items: n} }

// Train lists the items to train on. It is not stored, since over a jackknife
// these lists grow as the square of the data.
func (f Fold) Train() []int {
	return slices.DeleteFunc(allOf(f.items), func(item int) bool {
		_, tested := slices.BinarySearch(f.Test, item)
		return tested && !f.trainsOnAll
	})
}

// Split configures the making of folds.
type Split struct {
	Protocol Protocol
	// Groups, unless nil, has a number for each item. Items that share one,
	// such as homologues, are never parted.
	Groups []int
	// Classes, unless nil, has a number for each item. Each class is spread
	// over the folds as evenly as the groups allow.
	Classes []int
	Seed    uint64
}

// Folds divides n items. The same Split always gives the same folds.
func (s Split) Folds(n int) ([]Fold, error) {
	protocol, err := ParseProtocol(string(s.Protocol))
	switch {
	case err != nil:
		return nil, err
	case n == 0:
		return nil, errors.New("there is nothing to test")
	case s.Groups != nil && len(s.Groups) != n, s.Classes != nil && len(s.Classes) != n:
		return nil, fmt.Errorf("%d items have %d groups and %d classes", n, len(s.Groups), len(s.Classes))
	case protocol == Resubstitution:
		return []Fold{{Test: allOf(n), items: n, trainsOnAll: true}}, nil
	}
	tests := membersOf(n, s.Groups)
	if needed := max(2, protocol.parts()); len(tests) < needed {
		return nil, fmt.Errorf("%s needs at least %d unrelated items or groups, and there are %d; use fewer folds or more data", protocol, needed, len(tests))
	}
	switch protocol {
	case Jackknife:
	case HoldOut:
		tests = s.deal(tests, []float64{4, 1})[1:]
	default:
		tests = s.deal(tests, slices.Repeat([]float64{1}, protocol.parts()))
	}
	folds := make([]Fold, len(tests))
	for i, test := range tests {
		folds[i] = NewFold(n, test)
	}
	return folds, nil
}

// deal shares groups out among parts whose sizes should be in proportion to
// shares. The largest groups go first, each to the part that is furthest short
// of its classes, and no part is left empty.
func (s Split) deal(groups [][]int, shares []float64) [][]int {
	rand.New(rand.NewPCG(s.Seed, 0)).Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })

	type partAndClass struct{ part, class int }
	held := map[partAndClass]float64{}
	cell := func(part, item int) partAndClass {
		if s.Classes == nil {
			return partAndClass{part, 0}
		}
		return partAndClass{part, s.Classes[item]}
	}
	parts, empty := make([][]int, len(shares)), len(shares)
	for g, group := range groups {
		best, least := -1, 0.0
		for part, share := range shares {
			if len(parts[part]) > 0 && empty == len(groups)-g {
				continue
			}
			crowding := float64(len(group)) / 2
			for _, item := range group {
				crowding += held[cell(part, item)] / float64(len(group))
			}
			if crowding /= share; best < 0 || cmp.Or(cmp.Compare(crowding, least), len(parts[part])-len(parts[best])) < 0 {
				best, least = part, crowding
			}
		}
		if len(parts[best]) == 0 {
			empty--
		}
		parts[best] = append(parts[best], group...)
		for _, item := range group {
			held[cell(best, item)]++
		}
	}
	return parts
}

// Number gives equal names the same number, for Groups or Classes. An empty
// name is equal to no other, as for a chain whose cluster is not known.
func Number(names []string) []int {
	numbers, first := make([]int, len(names)), map[string]int{}
	for i, name := range names {
		if _, seen := first[name]; !seen || name == "" {
			first[name] = i
		}
		numbers[i] = first[name]
	}
	return numbers
}

// membersOf lists the items of each group, in the order of their first items.
func membersOf(n int, groups []int) [][]int {
	if groups == nil {
		groups = allOf(n)
	}
	var members [][]int
	place := map[int]int{}
	for item, group := range groups {
		if _, seen := place[group]; !seen {
			place[group], members = len(members), append(members, nil)
		}
		members[place[group]] = append(members[place[group]], item)
	}
	return members
}

func allOf(n int) []int {
	items := make([]int, n)
	for i := range items {
		items[i] = i
	}
	return items
}

func pick[T any](all []T, items []int) []T {
	picked := make([]T, len(items))
	for i, item := range items {
		picked[i] = all[item]
	}
	return picked
}
