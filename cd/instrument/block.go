package instrument

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// minPoints is the fewest rows of numbers that count as a scan.
const minPoints = 3

// block is one pass along the x axis, and the text that precedes it.
type block struct {
	table  *table.Table
	header []table.Row // empty if the block directly follows another
	rows   []table.Row
	x      []float64
}

// findBlocks returns the scans among rows, whose x is in the given column.
func findBlocks(t *table.Table, rows []table.Row, column int) ([]block, error) {
	var blocks []block
	var header []table.Row
	for len(rows) > 0 {
		n := 0
		for n < len(rows) && isData(rows[n], column) {
			n++
		}
		run := block{table: t, header: header, rows: rows[:n]}
		for _, row := range run.rows {
			x, err := t.Number(row, column)
			if err != nil {
				return nil, err
			}
			run.x = append(run.x, x)
		}
		switch {
		case n > 0 && len(blocks) > 0 && blocks[len(blocks)-1].continuesWith(run):
			// A comment or a repeated heading may interrupt a scan; a spoilt row may not.
			for _, row := range header {
				if len(row.Cells) == len(run.rows[0].Cells) && table.IsNumber(row.Cell(column+1)) && !strings.HasPrefix(row.Cell(0), "#") {
					_, err := t.Number(row, column)
					return nil, err
				}
			}
			last := &blocks[len(blocks)-1]
			last.rows, last.x = append(slices.Clip(last.rows), run.rows...), append(last.x, run.x...)
		case n >= minPoints:
			blocks = append(blocks, run)
		default:
			header, rows = append(header, rows[:max(1, n)]...), rows[max(1, n):]
			continue
		}
		header, rows = nil, rows[n:]
	}
	var scans []block
	for _, b := range blocks {
		passes, err := b.passes()
		if err != nil {
			return nil, err
		}
		scans = append(scans, passes...)
	}
	if len(scans) == 0 {
		return nil, input.Errorf(t.File, 0, "no spectrum found; want rows of a wavelength and a signal, or an instrument's own export")
	}
	return scans, nil
}

// isData tells a row of numbers from a title that happens to open with one.
func isData(row table.Row, column int) bool {
	if !table.IsNumber(row.Cell(column)) {
		return false
	}
	next := strings.ToLower(strings.TrimLeft(row.Cell(column+1), "+-"))
	return next == "" || strings.ContainsAny(next[:1], "0123456789.,#*?") || table.IsNumber(next) ||
		slices.Contains([]string{"nan", "inf", "infinity", "na", "n/a", "null"}, next) ||
		table.IsNumber(row.Cell(column+2))
}

// continuesWith reports whether next starts a few steps on from the end of b.
func (b block) continuesWith(next block) bool {
	end := b.x[len(b.x)-1]
	steps := (next.x[0] - end) / (end - b.x[len(b.x)-2])
	return steps > 0 && steps <= 4
}

// passes splits b where x turns back or starts again. Rows that are merely out
// of order are sorted.
func (b block) passes() ([]block, error) {
	var passes []block
	start := 0
	for i := 1; i <= len(b.x); i++ {
		if i == len(b.x) || b.x[i] == b.x[i-1] || i > start+1 && (b.x[i] > b.x[i-1]) != (b.x[start+1] > b.x[start]) {
			passes = append(passes, block{table: b.table, rows: b.rows[start:i], x: b.x[start:i]})
			start = i
		}
	}
	passes[0].header = b.header
	if len(passes) == 1 {
		return passes, nil
	}
	first := passes[0]
	if !slices.ContainsFunc(passes, func(p block) bool { return len(p.x) < minPoints || !p.overlaps(first) }) {
		return passes, nil
	}
	order := make([]int, len(b.x))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(b.x[i], b.x[j]) })
	sorted := block{table: b.table, header: b.header}
	for _, i := range order {
		if n := len(sorted.x); n > 0 && sorted.x[n-1] == b.x[i] {
			if slices.Equal(sorted.rows[n-1].Cells, b.rows[i].Cells) {
				continue
			}
			return nil, input.Errorf(b.table.File, b.rows[i].Line, "%g is also on line %d, with another value; delete one, or give each scan a column of its own", b.x[i], sorted.rows[n-1].Line)
		}
		sorted.rows, sorted.x = append(sorted.rows, b.rows[i]), append(sorted.x, b.x[i])
	}
	return []block{sorted}, nil
}

// overlaps reports whether two passes share most of the shorter one's span.
func (b block) overlaps(other block) bool {
	low, high := cd.Trace{X: b.x}.Span()
	otherLow, otherHigh := cd.Trace{X: other.x}.Span()
	return min(high, otherHigh)-max(low, otherLow) > min(high-low, otherHigh-otherLow)/2
}

// width returns the number of columns.
func (b block) width() int {
	width := 0
	for _, row := range b.rows {
		width = max(width, len(row.Cells))
	}
	return width
}

// heading returns the last line of text above the block.
func (b block) heading() table.Row {
	if len(b.header) == 0 {
		return table.Row{}
	}
	return b.header[len(b.header)-1]
}

// noColumn stands for a voltage that was not recorded.
const noColumn = -1

// trace returns one column against x, without the rows where it is empty.
func (b block) trace(signal, voltage int) (cd.Trace, error) {
	t := cd.Trace{X: make([]float64, 0, len(b.x)), Signal: make([]float64, 0, len(b.x))}
	for i, row := range b.rows {
		if row.Cell(signal) == "" {
			continue
		}
		value, err := b.table.Number(row, signal)
		if err != nil {
			return t, err
		}
		t.X, t.Signal = append(t.X, b.x[i]), append(t.Signal, value)
		if voltage != noColumn {
			// A missing voltage is no reason to refuse a signal.
			volts, _ := b.table.Number(row, voltage)
			t.Voltage = append(t.Voltage, math.Abs(volts))
		}
	}
	if len(t.X) < minPoints {
		return t, input.Errorf(b.table.File, b.rows[0].Line, "column %d has no signal; want rows of a wavelength and a signal", signal+1)
	}
	return t, nil
}

// repeats returns one sample with a scan from each block.
func repeats(blocks []block, signal, voltage int) ([]cd.Sample, error) {
	var sample cd.Sample
	for _, b := range blocks {
		scan, err := b.trace(signal, voltage)
		if err != nil {
			return nil, err
		}
		sample.Scans = append(sample.Scans, scan)
	}
	return []cd.Sample{sample}, nil
}
