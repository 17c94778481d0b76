package instrument

import (
	"errors"
	"math"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// minPoints is the fewest rows of numbers that count as a scan.
const minPoints = 3

var errNoSpectrum = errors.New("no spectrum found; want rows of a wavelength and a signal, or an instrument's own export")

// block is a stretch of rows of numbers, and the text that precedes it.
type block struct {
	table  *table.Table
	header []table.Row // empty if the block directly follows another
	rows   []table.Row
	x      []float64
	ramp   string // the name of its cd.Ramp
}

// findRuns returns every unbroken stretch of rows with a number in the given column.
func findRuns(t *table.Table, rows []table.Row, column int) ([]block, error) {
	var runs []block
	for len(rows) > 0 {
		from := slices.IndexFunc(rows, func(r table.Row) bool { return isData(r, column) })
		if from < 0 {
			break
		}
		to := from + 1
		for to < len(rows) && isData(rows[to], column) {
			to++
		}
		run := block{table: t, header: rows[:from:from], rows: rows[from:to:to], x: make([]float64, to-from)}
		for i, row := range run.rows {
			var err error
			if run.x[i], err = t.Number(row, column); err != nil {
				return nil, err
			}
		}
		runs, rows = append(runs, run), rows[to:]
	}
	return runs, nil
}

// isData tells a row of numbers from a title that happens to open with one.
func isData(row table.Row, column int) bool {
	if !table.IsNumber(row.Cell(column)) {
		return false
	}
	next := row.Cell(column + 1)
	for next != "" && (next[0] == '-' || next[0] == '+' || next[0] == '(') {
		next = next[1:]
	}
	return next == "" || strings.IndexByte("0123456789.,", next[0]) >= 0 || table.IsNumber(next) || namesNoNumber(next) || table.IsNumber(row.Cell(column+2))
}

// namesNoNumber matches what programs write in place of a number.
var namesNoNumber = pattern(`^(?:[-+]?(?:nan|inf|infinity|na|n/a|null)|#\S+[!?]|#n/a|[#*?]+)$`)

// findBlocks returns the runs that are long enough to be scans, joining those
// that a comment or a repeated heading interrupts. There is at least one.
func findBlocks(t *table.Table, rows []table.Row, column int) ([]block, error) {
	runs, err := findRuns(t, rows, column)
	if err != nil {
		return nil, err
	}
	var blocks []block
	var short block // the last run, if it was too short to be a scan
	for _, run := range runs {
		if len(run.x) >= minPoints && short.leadsInto(run) {
			if err := run.checkNoneSpoilt(column); err != nil {
				return nil, err
			}
			run = block{table: t, header: short.header, rows: slices.Concat(short.rows, run.rows), x: slices.Concat(short.x, run.x)}
		} else {
			run.header = append(append(short.header, short.rows...), run.header...)
		}
		short = block{}
		// A count of points, or conditions with no corner cell, is a heading of numbers.
		if n := len(run.x); n > minPoints && run.x[0] < shortestWavelength && isWavelength(run.x[1]) && isWavelength(run.x[n-1]) && math.Abs(run.x[1]-run.x[0]) > 5*math.Abs(run.x[2]-run.x[1]) {
			run.header, run.rows, run.x = append(run.header, run.rows[0]), run.rows[1:], run.x[1:]
		}
		switch last := len(blocks) - 1; {
		case last >= 0 && blocks[last].continuesWith(run):
			if err := run.checkNoneSpoilt(column); err != nil {
				return nil, err
			}
			blocks[last].rows, blocks[last].x = append(blocks[last].rows, run.rows...), append(blocks[last].x, run.x...)
		case len(run.x) >= minPoints:
			blocks = append(blocks, run)
		default:
			short = run
		}
	}
	if len(blocks) == 0 {
		return nil, &input.ParseError{File: t.File, Err: errNoSpectrum}
	}
	return blocks, nil
}

// continuesWith reports whether next starts a few steps on from the end of b.
func (b block) continuesWith(next block) bool {
	end := b.x[len(b.x)-1]
	step := end - b.x[len(b.x)-2]
	steps := (next.x[0] - end) / step
	return steps > 0 && steps <= 4 && (len(next.x) == 1 || (next.x[1]-next.x[0])*step > 0)
}

// leadsInto reports whether b ends a few of next's steps before next starts.
func (b block) leadsInto(next block) bool {
	if len(b.x) == 0 || len(b.rows[0].Cells) != len(next.rows[0].Cells) {
		return false
	}
	steps := (next.x[0] - b.x[len(b.x)-1]) / (next.x[1] - next.x[0])
	return steps > 0 && steps <= 4
}

// checkNoneSpoilt refuses a row in the header that is a point with a mistyped x.
func (b block) checkNoneSpoilt(column int) error {
	for _, row := range b.header {
		heading := namesWavelength(row.Cell(column)) || strings.HasPrefix(row.Cell(0), "#") && !namesNoNumber(row.Cell(0))
		if len(row.Cells) == len(b.rows[0].Cells) && table.IsNumber(row.Cell(column+1)) && !heading {
			_, err := b.table.Number(row, column)
			return err
		}
	}
	return nil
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

// noColumn stands for a column that was not recorded.
const noColumn = -1

// trace returns one column against x, without the rows where it is empty. Rows
// with the same x, which only a ramp has, are averaged.
func (b block) trace(signal, voltage int) (cd.Trace, error) {
	t := cd.Trace{X: make([]float64, 0, len(b.x)), Signal: make([]float64, 0, len(b.x))}
	if voltage != noColumn {
		t.Voltage = make([]float64, 0, len(b.x))
	}
	same := 1.0
	from, to := b.withoutPadding(signal)
	for i := from; i < to; i++ {
		row := b.rows[i]
		if row.Cell(signal) == "" {
			continue
		}
		value, err := b.table.Number(row, signal)
		if err != nil {
			return t, err
		}
		if last := len(t.X) - 1; last >= 0 && t.X[last] == b.x[i] {
			same++
			t.Signal[last] += (value - t.Signal[last]) / same
			continue
		}
		t.X, t.Signal, same = append(t.X, b.x[i]), append(t.Signal, value), 1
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

// withoutPadding returns the rows of a column but for those at its ends that R,
// Excel or Origin fills where one sample stops short of the others.
func (b block) withoutPadding(column int) (from, to int) {
	pads := func(row table.Row) bool {
		return len(row.Cells) > 2 && slices.Contains([]string{"NA", "#N/A", "--"}, row.Cell(column))
	}
	for to = len(b.rows); to > 0 && pads(b.rows[to-1]); {
		to--
	}
	for from < to && pads(b.rows[from]) {
		from++
	}
	return from, to
}

// traceWithVoltages is trace for formats that give the voltages a block of the
// same shape, which may be nil.
func (b block) traceWithVoltages(column int, voltages *block) (cd.Trace, error) {
	t, err := b.trace(column, noColumn)
	if err == nil && voltages != nil {
		if volts, err := voltages.trace(column, noColumn); err == nil && slices.Equal(volts.X, t.X) {
			t.Voltage = volts.Signal
		}
	}
	return t, err
}

// transposed returns rows with their columns as rows, all on the first's line.
func transposed(rows []table.Row) []table.Row {
	turned := make([]table.Row, len(rows[0].Cells))
	for column := range turned {
		turned[column].Line = rows[0].Line
		for _, source := range rows {
			turned[column].Cells = append(turned[column].Cells, source.Cell(column))
		}
	}
	return turned
}
