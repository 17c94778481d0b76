package instrument

import (
	"cmp"
	"maps"
	"slices"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// findPasses returns the blocks among rows, with x in the first column, as
// single passes along the axis. There is at least one.
func findPasses(t *table.Table, rows []table.Row, axis cd.Axis) ([]block, error) {
	blocks, err := findBlocks(t, rows, 0)
	if err != nil {
		return nil, err
	}
	return splitPasses(blocks, axis)
}

func splitPasses(blocks []block, axis cd.Axis) ([]block, error) {
	var all []block
	for _, b := range blocks {
		var passes []block
		if axis == cd.Wavelength {
			var err error
			if passes, err = b.scans(); err != nil {
				return nil, err
			}
		} else {
			for _, ramp := range cd.Ramps(b.x, axis) {
				pass := b.part(ramp.From, ramp.To).sorted()
				pass.ramp = ramp.Name
				passes = append(passes, pass)
			}
		}
		passes[0].header = b.header
		all = append(all, passes...)
	}
	return all, nil
}

// bySample splits a long table whose samples take turns, row by row, at each x.
func (b block) bySample(x int) []block {
	takesTurns := false
	for i := 1; i < len(b.x); i++ {
		takesTurns = takesTurns || b.x[i] == b.x[i-1]
	}
	if !takesTurns {
		return []block{b}
	}
	keys := make([]string, len(b.rows))
	for column := range b.width() {
		if column != x && b.namesSamples(column) {
			for i, row := range b.rows {
				keys[i] += row.Cell(column) + "\n"
			}
		}
	}
	var samples []block
	places := map[string]int{}
	for i, key := range keys {
		if _, seen := places[key]; !seen {
			places[key], samples = len(samples), append(samples, block{table: b.table})
		}
		own := &samples[places[key]]
		own.rows, own.x = append(own.rows, b.rows[i]), append(own.x, b.x[i])
	}
	samples[0].header = b.header
	return samples
}

// namesSamples reports a full column in which every value has a scan's worth of rows.
func (b block) namesSamples(column int) bool {
	counts := map[string]int{}
	for _, row := range b.rows {
		if counts[row.Cell(column)]++; len(counts)*minPoints > len(b.rows) {
			return false
		}
	}
	return counts[""] == 0 && slices.Min(slices.Collect(maps.Values(counts))) >= minPoints
}

func (b block) part(from, to int) block {
	return block{table: b.table, rows: b.rows[from:to], x: b.x[from:to]}
}

// scans splits b where the wavelength turns back or starts again. Rows that are
// merely out of order are sorted.
func (b block) scans() ([]block, error) {
	var scans []block
	start := 0
	for i := 1; i <= len(b.x); i++ {
		if i == len(b.x) || b.x[i] == b.x[i-1] || i > start+1 && (b.x[i] > b.x[i-1]) != (b.x[start+1] > b.x[start]) {
			scans, start = append(scans, b.part(start, i)), i
		}
	}
	if len(scans) == 1 || !slices.ContainsFunc(scans, func(s block) bool { return len(s.x) < minPoints || !s.overlaps(scans[0]) }) {
		return scans, nil
	}
	b = b.sorted()
	for i := 1; i < len(b.x); i++ {
		if b.x[i] == b.x[i-1] && !slices.Equal(b.rows[i].Cells, b.rows[i-1].Cells) {
			return nil, input.Errorf(b.table.File, b.rows[i].Line, "%g is also on line %d, with another value; delete one, or give each scan a column of its own", b.x[i], b.rows[i-1].Line)
		}
	}
	return []block{b}, nil
}

// overlaps reports whether two scans share a third of the longer one's span.
func (b block) overlaps(other block) bool {
	low, high := cd.Trace{X: b.x}.Span()
	otherLow, otherHigh := cd.Trace{X: other.x}.Span()
	return min(high, otherHigh)-max(low, otherLow) > max(high-low, otherHigh-otherLow)/3
}

// sorted returns b with x running from its first value's end to the other.
func (b block) sorted() block {
	order := make([]int, len(b.x))
	for i := range order {
		order[i] = i
	}
	direction := cmp.Or(cmp.Compare(b.x[len(b.x)-1], b.x[0]), 1)
	slices.SortStableFunc(order, func(i, j int) int { return direction * cmp.Compare(b.x[i], b.x[j]) })
	sorted := block{table: b.table}
	for _, i := range order {
		sorted.rows, sorted.x = append(sorted.rows, b.rows[i]), append(sorted.x, b.x[i])
	}
	return sorted
}

// repeats returns a scan from each pass, in one sample for each ramp.
func repeats(passes []block, signal, voltage int) ([]cd.Sample, error) {
	var samples []cd.Sample
	for _, b := range passes {
		scan, err := b.trace(signal, voltage)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(samples, func(s cd.Sample) bool { return s.Name == b.ramp })
		if i < 0 {
			i, samples = len(samples), append(samples, cd.Sample{Name: b.ramp})
		}
		samples[i].Scans = append(samples[i].Scans, scan)
	}
	return samples, nil
}
