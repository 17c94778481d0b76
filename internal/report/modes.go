package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pleat/internal/analysis"
	"pleat/vsm/modes"
)

// ModesView is a part of an analysis of modes.
type ModesView string

// The views.
const (
	ModeValues         ModesView = "values"
	ModeAmplitudes     ModesView = "modes"
	ModeRows           ModesView = "rows"
	ModeReconstruction ModesView = "reconstruction"
	ModeStability      ModesView = "stability"
	ModeDynamics       ModesView = "dynamics"
)

// ModesViews lists the views.
var ModesViews = []ModesView{ModeValues, ModeAmplitudes, ModeRows, ModeReconstruction, ModeStability, ModeDynamics}

// ModesInJSON is the number of modes that JSON lists, unless the rank is higher.
const ModesInJSON = 30

// WriteModes writes one view. JSON always has the singular values and the modes too.
func WriteModes(w io.Writer, format Format, r analysis.MatrixModes, view ModesView) error {
	if format == JSON {
		return writeModesJSON(w, r, view)
	}
	t := modesTables{r, 4}
	if format == TSV {
		t.digits = 8
		return t.writeTSV(w, view)
	}
	switch view {
	case ModeValues:
		const listed = 20
		values, rest := t.values(), ""
		if len(values.Rows) > listed {
			values.Rows, rest = values.Rows[:listed], fmt.Sprintf(" --format tsv lists all %d.", len(values.Rows))
		}
		return WriteSections(w, t.summary(), values.String(), fmt.Sprintf("Leading modes above all %d shuffled copies: %d. Smooth and above the noise: %d.%s", r.Shuffles, r.Above, r.Smooth, rest))
	case ModeDynamics:
		return WriteSections(w, append([]string{t.summary()}, t.translations()...)...)
	}
	return WriteSections(w, t.summary(), t.table(view).String())
}

type modesTables struct {
	analysis.MatrixModes
	digits int
}

// writeTSV writes a reconstruction in parts, since as text it is many times the size of the matrix.
func (t modesTables) writeTSV(w io.Writer, view ModesView) (err error) {
	if view != ModeReconstruction {
		return t.table(view).WriteTSV(w)
	}
	step := 1 + 50_000/len(t.Matrix.Columns) // rows
	for from := 0; from < len(t.Matrix.Rows) && err == nil; from += step {
		err = t.reconstructed(from, min(from+step, len(t.Matrix.Rows))).WriteTSV(w)
	}
	return err
}

func (t modesTables) table(view ModesView) Table {
	return map[ModesView]func() Table{
		ModeValues: t.values, ModeAmplitudes: t.amplitudes, ModeRows: t.rows,
		ModeReconstruction: t.reconstruction, ModeStability: t.stability, ModeDynamics: t.dynamics,
	}[view]()
}

func (t modesTables) numbers(values ...float64) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		if cells[i] = "0"; value != 0 { // and never -0
			cells[i] = Significant(value, t.digits)
		}
	}
	return cells
}

func (t modesTables) numbered(prefix string) (headings []string) {
	for k := range t.Leading {
		headings = append(headings, prefix+strconv.Itoa(k+1))
	}
	return headings
}

func (t modesTables) summary() string {
	m, o := t.Matrix, t.Options
	steps := []string{fmt.Sprintf("%s: %s by %s, %s to %s; labels: %s", m.File, plural(len(m.Rows), "row"), plural(len(m.Columns), "column"),
		m.Columns[0], m.Columns[len(m.Columns)-1], strings.Join(m.Headings, ", "))}
	if o.Log {
		steps = append(steps, "log2 taken")
	}
	if t.Filled > 0 {
		steps = append(steps, fmt.Sprintf("%s filled by %s", plural(t.Filled, "value"), o.Missing))
	}
	if o.Normalise {
		steps = append(steps, "centred and normalised")
	} else if o.Centre {
		steps = append(steps, "centred")
	}
	return wrap(Printable(strings.Join(steps, "; "))+".", 100)
}

func (t modesTables) values() Table {
	table, cumulative := Table{Header: []string{"mode", "singular_value", "share", "cumulative", "shuffled", "shuffled_highest"}}, 0.0
	for k, share := range t.Shares {
		cumulative += share
		table.Add(slices.Concat([]string{strconv.Itoa(k + 1)}, t.numbers(t.Values[k]), []string{Fixed(share, t.digits-1), Fixed(cumulative, t.digits-1)}, t.numbers(t.Shuffled[k], t.Highest[k]))...)
	}
	return table
}

func (t modesTables) amplitudes() Table {
	table := Table{Header: append([]string{"column"}, t.numbered("mode")...)}
	for j, name := range t.Matrix.Columns {
		row := []string{name}
		for _, m := range t.Leading {
			row = append(row, t.numbers(m.Amplitudes[j])...)
		}
		table.Add(row...)
	}
	return table
}

func (t modesTables) rows() Table {
	table := Table{Header: slices.Concat(t.Matrix.Headings, t.numbered("coefficient"), t.numbered("contribution"), []string{"total"})}
	for i, row := range t.Matrix.Rows {
		coefficients, contributions := t.Row(i)
		cells := slices.Concat(row.Labels, t.numbers(coefficients...))
		for _, share := range append(contributions, floats.Sum(contributions)) {
			cells = append(cells, Fixed(share, t.digits-1))
		}
		table.Add(cells...)
	}
	return table
}

func (t modesTables) reconstruction() Table { return t.reconstructed(0, len(t.Matrix.Rows)) }

func (t modesTables) reconstructed(from, to int) (table Table) {
	if from == 0 {
		table.Header = slices.Concat(t.Matrix.Headings, t.Matrix.Columns)
	}
	for i := from; i < to; i++ {
		table.Add(slices.Concat(t.Matrix.Rows[i].Labels, t.numbers(modes.Reconstruct(t.Leading, i)...))...)
	}
	return table
}

func (t modesTables) stability() Table {
	table := Table{Header: slices.Concat([]string{"without", "overlap"}, t.numbered("cosine"), t.numbered("singular_value"))}
	for _, s := range t.Stability {
		row := []string{strings.Join(s.Without, ",")}
		for _, share := range append([]float64{s.Overlap}, s.Cosines...) {
			row = append(row, Fixed(share, t.digits-1))
		}
		table.Add(append(row, t.numbers(s.Values[:len(t.Leading)]...)...)...)
	}
	return table
}

func (t modesTables) dynamics() Table {
	table := Table{Header: []string{"rank", "step", "cost", "row", "column", "value"}}
	for _, translation := range t.Translations {
		for i, row := range translation.Matrix {
			for j, value := range row {
				table.Add(t.numbers(float64(len(row)), translation.Step, translation.Cost, float64(i+1), float64(j+1), value)...)
			}
		}
	}
	return table
}

func (t modesTables) translations() (sections []string) {
	duration := func(value float64) string { return strings.TrimSpace(Significant(value, 3) + " " + t.Times.Unit) }
	for _, translation := range t.Translations {
		title := fmt.Sprintf("Time-translation matrix of %s, for a step of %s: cost %s.\n", plural(len(translation.Matrix), "mode"), duration(translation.Step), Fixed(translation.Cost, 4))
		if translation.Interpolates {
			title += "It has an entry for each number that it fits, so it interpolates and does not predict.\n"
		}
		var matrix Table
		for _, row := range translation.Matrix {
			cells := []string{""}
			for _, value := range row {
				cells = append(cells, Fixed(value, 4))
			}
			matrix.Add(cells...)
		}
		var eigenvalues []string
		for _, e := range translation.Eigenvalues {
			if eigenvalues = append(eigenvalues, Fixed(e.Modulus, 4)); e.Period > 0 {
				eigenvalues[len(eigenvalues)-1] += " with period " + duration(e.Period)
			}
		}
		sections = append(sections, title+matrix.String()+wrap("Eigenvalue moduli: "+strings.Join(eigenvalues, ", ")+".", 100))
	}
	return sections
}

// writeModesJSON adds the rows one by one, for the views that have them.
func writeModesJSON(w io.Writer, r analysis.MatrixModes, view ModesView) error {
	if view != ModeRows && view != ModeReconstruction {
		return WriteJSON(w, modesJSON(r))
	}
	var head strings.Builder
	if err := WriteJSON(&head, modesJSON(r)); err != nil {
		return err
	}
	frame := Frame{Head: strings.TrimSuffix(head.String(), "\n}\n") + ",\n  \"rows\": [\n    ", Separator: ",\n    ", Tail: "\n  ]\n}\n"}
	return frame.Write(w, func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		for i, source := range r.Matrix.Rows {
			var row struct {
				Labels         []string  `json:"labels"`
				Coefficients   []float64 `json:"coefficients"`
				Contributions  []Number  `json:"contributions"`
				Reconstruction []float64 `json:"reconstruction,omitempty"`
			}
			coefficients, contributions := r.Row(i)
			row.Labels, row.Coefficients = source.Labels, coefficients
			for _, share := range contributions {
				row.Contributions = append(row.Contributions, Number(share))
			}
			if view == ModeReconstruction {
				row.Reconstruction = modes.Reconstruct(r.Leading, i)
			}
			if _, err := buffered.Write(appendJSON([]byte(frame.Separator), row)); err != nil {
				return err
			}
		}
		return buffered.Flush()
	})
}

func modesJSON(r analysis.MatrixModes) any {
	var amplitudes [][]float64
	for _, m := range r.Modes {
		amplitudes = append(amplitudes, m.Amplitudes)
	}
	return struct {
		Values       []float64           `json:"singular_values"`
		Shares       []float64           `json:"shares"`
		Shuffled     []float64           `json:"shuffled"`
		Highest      []float64           `json:"shuffled_highest"`
		Above        int                 `json:"above_shuffled"`
		Smooth       int                 `json:"smooth_above_noise"`
		Used         int                 `json:"rows_used"`
		Dropped      int                 `json:"rows_dropped"`
		Filled       int                 `json:"values_filled"`
		Labels       []string            `json:"labels"`
		Columns      []string            `json:"columns"`
		Modes        [][]float64         `json:"modes"`
		Stability    []modes.Stability   `json:"stability,omitempty"`
		Times        []float64           `json:"times,omitempty"`
		Translations []modes.Translation `json:"translations,omitempty"`
	}{
		r.Values, r.Shares, r.Shuffled, r.Highest, r.Above, r.Smooth, len(r.Matrix.Rows), r.Dropped, r.Filled,
		r.Matrix.Headings, r.Matrix.Columns, amplitudes, r.Stability, r.Times.Values, r.Translations,
	}
}
