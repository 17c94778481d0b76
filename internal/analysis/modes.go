package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/vsm/modes"
)

// ModesOptions says how the characteristic modes of a matrix are found.
type ModesOptions struct {
	// Its Rank is also the number of modes that are described.
	modes.Preparation
	// Times, unless nil, gives each column's time in place of its heading.
	Times []string
	// Group names a label column that sorts rows into groups, and GroupedOnly drops the rows that are in none.
	Group       string
	GroupedOnly bool
	SkipRows    []string
	// Shuffles is the number of shuffled copies. Zero means 20, or fewer for a large matrix.
	Shuffles int
	// Stability leaves out the columns of Without, or if that is nil, each in turn.
	Stability bool
	Without   []string
	Dynamics  bool

	Seed    uint64
	Threads int
}

// MatrixModes is the outcome.
type MatrixModes struct {
	Options ModesOptions
	// Matrix is what was decomposed: complete and standardised.
	Matrix          modes.Matrix
	Dropped, Filled int // rows and values that were missing
	Group           int // the place of the group's label, or -1
	Times           modes.Times

	Modes []modes.Mode
	// Leading holds the first Rank modes that are not zero.
	Leading []modes.Mode
	// Shuffled holds the mean and Highest the greatest of each singular value over
	// Shuffles copies. Above counts the first modes that exceed Highest.
	Shuffled, Highest []float64
	Shuffles, Above   int
	// Smooth counts the first modes that pass modes.Significant, as in a melt. Unlike
	// shuffling, it finds a small mode beside a dominant one.
	Smooth int

	Stability []modes.Stability
	// Translations are those of the Leading modes and then of all, if that differs and can be fitted.
	Translations []modes.Translation
	Warnings     []string
}

// Run analyses a matrix, which it leaves as it is.
func (o ModesOptions) Run(ctx context.Context, m modes.Matrix) (r MatrixModes, err error) {
	r.Options = o
	if m, r.Group, err = o.choose(m); err != nil {
		return r, err
	}
	complete, filled, err := o.Complete(ctx, m)
	if err != nil {
		return r, err
	}
	if r.Matrix, r.Filled, r.Dropped = complete, filled, len(m.Rows)-len(complete.Rows); r.Dropped > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d of %d rows are left out for missing values", r.Dropped, len(m.Rows)))
	}
	if err := r.readTimes(); err != nil {
		return r, err
	}
	r.Matrix.Values = mat.DenseCopyOf(complete.Values)
	o.Standardise(r.Matrix.Values)
	if r.Modes, err = modes.DecomposeLeading(r.Matrix.Values, max(o.Rank, mostPanelRank)); err != nil {
		return r, fmt.Errorf("%s: once prepared, %w", m.File, err)
	}
	r.Leading = r.nonZero()[:min(o.Rank, len(r.nonZero()))]
	r.Smooth = modes.Significant(r.Modes)
	if err = r.shuffle(ctx); err == nil && o.Stability {
		err = r.dropColumns(ctx, complete)
	}
	if err == nil && o.Dynamics {
		err = r.translate(ctx)
	}
	return r, err
}

func (r MatrixModes) nonZero() []modes.Mode {
	if k := slices.IndexFunc(r.Modes, func(m modes.Mode) bool { return m.Value == 0 }); k >= 0 {
		return r.Modes[:k]
	}
	return r.Modes
}

// choose returns the rows that are asked for, and the place of the group's label.
func (o ModesOptions) choose(m modes.Matrix) (_ modes.Matrix, group int, err error) {
	group = slices.IndexFunc(m.Headings, func(h string) bool { return strings.EqualFold(h, o.Group) })
	if o.Group != "" && group < 0 {
		return m, group, fmt.Errorf("%s has no label column %q; its labels are %s", m.File, o.Group, strings.Join(m.Headings, ", "))
	}
	for _, name := range o.SkipRows {
		if !slices.ContainsFunc(m.Rows, func(row modes.Row) bool { return row.Labels[0] == name }) {
			return m, group, fmt.Errorf("%s has no row %q", m.File, name)
		}
	}
	if o.GroupedOnly || o.SkipRows != nil {
		m = m.WithRows(func(row modes.Row, _ []float64) bool {
			return !slices.Contains(o.SkipRows, row.Labels[0]) && (!o.GroupedOnly || !modes.IsMissing(row.Labels[group]))
		})
	}
	return m, group, nil
}

func (r *MatrixModes) readTimes() (err error) {
	headings := r.Matrix.Columns
	if given := r.Options.Times; given != nil && len(given) != len(headings) {
		return fmt.Errorf("there are %d times for %d columns; write NA for a column with none", len(given), len(headings))
	} else if given != nil {
		headings = given
	}
	if r.Times, err = modes.ParseTimes(headings); err != nil && (r.Options.Dynamics || r.Options.Times != nil) {
		return fmt.Errorf("%s: %w; give --times, or choose --columns", r.Matrix.File, err)
	}
	return nil
}

func (r *MatrixModes) shuffle(ctx context.Context) error {
	const usual, cells = 20, 12_000_000
	r.Shuffles = cmp.Or(r.Options.Shuffles, max(2, min(usual, cells/len(r.Matrix.Rows)/len(r.Matrix.Columns))))
	r.Shuffled, r.Highest = make([]float64, len(r.Modes)), make([]float64, len(r.Modes))
	err := eachModesTrial(ctx, r.Options.Threads, r.Shuffles, func(n int) ([]float64, error) {
		return r.Options.Shuffled(r.Matrix.Values, rand.New(rand.NewPCG(r.Options.Seed, uint64(n))))
	}, func(values []float64) {
		floats.AddScaled(r.Shuffled, 1/float64(r.Shuffles), values)
		for k, value := range values {
			r.Highest[k] = max(r.Highest[k], value)
		}
	})
	for r.Above < len(r.Modes) && r.Modes[r.Above].Value > r.Highest[r.Above]*(1+1e-9) {
		r.Above++
	}
	return err
}

func (r *MatrixModes) dropColumns(ctx context.Context, complete modes.Matrix) error {
	together, err := complete.Places(r.Options.Without)
	if err != nil {
		return err
	}
	trials, dropped := len(complete.Columns), func(n int) []int { return []int{n} }
	if together != nil {
		trials, dropped = 1, func(int) []int { return together }
	}
	return eachModesTrial(ctx, r.Options.Threads, trials, func(n int) (modes.Stability, error) {
		return r.Options.Preparation.Without(complete, dropped(n), r.Leading)
	}, func(s modes.Stability) { r.Stability = append(r.Stability, s) })
}

// eachModesTrial runs numbered trials, a few at a time since each copies the matrix, and uses their results in order.
func eachModesTrial[R any](ctx context.Context, threads, trials int, trial func(n int) (R, error), use func(R)) error {
	numbers := make([]int, trials)
	for n := range numbers {
		numbers[n] = n
	}
	return InOrder(ctx, min(threads, 4), Each(numbers), func(n int) func() (R, error) {
		result, err := trial(n)
		return func() (R, error) { return result, err }
	}, func(outcome func() (R, error)) error {
		result, err := outcome()
		if err == nil {
			use(result)
		}
		return err
	})
}

func (r *MatrixModes) translate(ctx context.Context) error {
	reduced, err := modes.Translate(ctx, r.Leading, r.Times, r.Options.Seed)
	if err != nil {
		return err
	}
	r.Translations = append(r.Translations, reduced)
	if all := r.nonZero()[:min(len(r.nonZero()), len(r.Times.Values)-1)]; len(all) > len(r.Leading) {
		if full, err := modes.Translate(ctx, all, r.Times, r.Options.Seed); err == nil {
			r.Translations = append(r.Translations, full)
		} else {
			r.Warnings = append(r.Warnings, "the full matrix is left out: "+err.Error())
		}
	}
	return ctx.Err()
}

// Row returns a row's coefficient on each Leading mode, and the share of its sum of squares that each carries.
func (r MatrixModes) Row(i int) (coefficients, contributions []float64) {
	values := r.Matrix.Values.RawRowView(i)
	for _, m := range r.Leading {
		c := m.Pattern[i] * m.Value
		coefficients, contributions = append(coefficients, c), append(contributions, c*c/floats.Dot(values, values))
	}
	return coefficients, contributions
}
