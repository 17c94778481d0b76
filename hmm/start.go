package hmm

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"pleat/sequence/protein"
)

// sumTolerance lets probabilities that were rounded by hand count as summing to 1.
const sumTolerance = 0.02

// roundingError is what the arithmetic alone can take from a sum.
const roundingError = 1e-12

// tieArcs gives each arc its parameter. Tied states start from their mean.
func (b *builder) tieArcs() error {
	firstOfTie := map[string]int{}
	for s, arcs := range b.out {
		state := b.states[s]
		first, tied := firstOfTie[state.Tie]
		if tied && len(arcs) != len(b.out[first]) {
			return b.design.errorf(state.Line, "%q has %d arcs and %q, to which it is tied, has %d; what is tied must have the same shape",
				state.Name, len(arcs), b.states[first].Name, len(b.out[first]))
		}
		if !tied && state.Tie != "" {
			firstOfTie[state.Tie] = s
		}
		if len(arcs) == 0 {
			continue
		}
		probabilities := make([]float64, len(arcs))
		for k, a := range arcs {
			if probabilities[k] = a.written.Probability; a.written.Closed {
				probabilities[k] = 0
			} else if probabilities[k] == 0 {
				probabilities[k] = unstated
			}
		}
		if err := complete(probabilities); err != nil {
			return b.design.errorf(arcs[len(arcs)-1].written.Line, "the arcs from %q %w", arcs[len(arcs)-1].written.From, err)
		}
		start := len(b.start.Arcs)
		if tied {
			start = b.out[first][0].parameter
		} else {
			b.rows = append(b.rows, Row{start, start + len(arcs)})
			b.start.Arcs = append(b.start.Arcs, make([]float64, len(arcs))...)
		}
		for k := range arcs {
			arcs[k].parameter = start + k
			b.start.Arcs[start+k] += probabilities[k]
		}
	}
	for _, row := range b.rows {
		normalise(b.start.Arcs[row.Start:row.End])
	}
	return nil
}

func (b *builder) listGroups() error {
	d := &b.design
	for _, s := range b.states[1 : b.emitting+1] {
		if _, ok := b.groupIndex[s.Group]; !ok {
			b.groupIndex[s.Group] = len(b.groups)
			b.groups = append(b.groups, s.Group)
		}
	}
	b.start.Emissions = slices.Repeat([]float64{1.0 / float64(Letters)}, Letters*len(b.groups))
	for _, group := range d.Groups {
		g, ok := b.groupIndex[group.Name]
		if !ok {
			return d.errorf(group.Line, "no state is in the group %q%s", group.Name, suggest(group.Name, b.groups))
		}
		table, stated := slices.Repeat([]float64{unstated}, Letters), 0.0
		for _, letter := range slices.Sorted(maps.Keys(group.Emissions)) {
			k, p := strings.IndexByte(protein.AminoAcids, letter), group.Emissions[letter]
			if k < 0 || !(p >= 0 && p <= 1) {
				return d.errorf(group.Line, "group %q gives %q the probability %g; want one of %s, and 0 to 1", group.Name, letter, p, protein.AminoAcids)
			}
			table[k], stated = p, stated+p
		}
		if stated > 1-roundingError { // as in a textbook's model of a few letters
			for k := range table {
				table[k] = max(table[k], 0)
			}
		}
		if err := complete(table); err != nil {
			return d.errorf(group.Line, "the emissions of group %q %w", group.Name, err)
		}
		copy(b.start.Emissions[g*Letters:], table)
	}
	return nil
}

const unstated = -1

// complete shares among the unstated probabilities what the others leave of 1.
func complete(probabilities []float64) error {
	sum, open := 0.0, 0
	for _, p := range probabilities {
		if p == unstated {
			open++
		} else {
			sum += p
		}
	}
	if open == 0 && math.Abs(sum-1) > sumTolerance {
		return fmt.Errorf("sum to %.4g; want 1", sum)
	}
	if open > 0 && sum > 1-roundingError {
		return fmt.Errorf("sum to %.4g already, which leaves nothing for the %d without a probability", sum, open)
	}
	for k, p := range probabilities {
		if p == unstated {
			probabilities[k] = (1 - sum) / float64(open)
		}
	}
	normalise(probabilities)
	return nil
}
