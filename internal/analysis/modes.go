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
	// Shuffle compares the singular values with those of Shuffles shuffled copies.
	// Zero means 20, or fewer for a large matrix.
	Shuffle  bool
	Shuffles int
	// Listed is the number of modes that are wanted beside the leading ones.
	Listed int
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

	// Values and Shares have an entry for every mode. Modes holds only the first
	// few, and Leading the first Rank that are not zero.
	Values, Shares []float64
	Modes, Leading []modes.Mode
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

// Run analyses a matrix, which it prepares in place.
func (o ModesOptions) Run(ctx context.Context, m modes.Matrix) (r MatrixModes, err error) {
	r.Options, r.Matrix = o, m
	if err := r.complete(ctx); err != nil {
		return r, err
	}
	if err := r.readTimes(); err != nil {
		return r, err
	}
	complete := r.Matrix
	if o.Stability {
		r.Matrix.Values = mat.DenseCopyOf(complete.Values)
	}
	o.Standardise(r.Matrix.Values)
	d, err := modes.NewDecomposition(r.Matrix.Values)
	if err != nil {
		return r, fmt.Errorf("%s: once prepared, %w", m.File, err)
	}
	r.Values, r.Shares, r.Smooth = d.Values, d.Shares(), d.Significant()
	r.Modes, r.Leading = d.Leading(max(o.Rank, o.Listed, mostPanelRank)), d.Leading(min(o.Rank, d.Rank()))
	if o.Stability {
		err = r.dropColumns(ctx, complete)
	}
	if err == nil && o.Shuffle {
		err = r.shuffle(ctx)
	}
	if err == nil && o.Dynamics {
		err = r.translate(ctx, d)
	}
	return r, err
}

// complete keeps the rows that are asked for, and deals with their gaps.
func (r *MatrixModes) complete(ctx context.Context) (err error) {
	o, m := r.Options, &r.Matrix
	r.Group = slices.IndexFunc(m.Headings, func(h string) bool { return strings.EqualFold(h, o.Group) })
	if o.Group != "" && r.Group < 0 {
		return fmt.Errorf("%s has no label column %q; its labels are %s", m.File, o.Group, strings.Join(m.Headings, ", "))
	}
	for _, name := range o.SkipRows {
		if !slices.ContainsFunc(m.Rows, func(row modes.Row) bool { return row.Labels[0] == name }) {
			return fmt.Errorf("%s has no row %q", m.File, name)
		}
	}
	m.KeepRows(func(row modes.Row, _ []float64) bool {
		return !slices.Contains(o.SkipRows, row.Labels[0]) && (!o.GroupedOnly || !modes.IsMissing(row.Labels[r.Group]))
	})
	chosen := len(m.Rows)
	r.Filled, err = o.Complete(ctx, m)
	if r.Dropped = chosen - len(m.Rows); r.Dropped > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d of %d rows are left out for missing values; --missing mean or svd keeps them", r.Dropped, chosen))
	}
	return err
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
	const usual, budget = 20, 1.5e9 // copies; operations
	rows, columns := r.Matrix.Values.Dims()
	r.Shuffles = cmp.Or(r.Options.Shuffles, max(2, min(usual, int(budget/modes.Work(rows, columns)))))
	r.Shuffled, r.Highest = make([]float64, len(r.Values)), make([]float64, len(r.Values))
	spare := make(chan *mat.Dense, r.atOnce())
	err := eachTrial(ctx, r.atOnce(), r.Shuffles, func(n int) ([]float64, error) {
		var scratch *mat.Dense
		select {
		case scratch = <-spare:
		default:
			scratch = mat.NewDense(rows, columns, nil)
		}
		defer func() { spare <- scratch }()
		return r.Options.Shuffled(r.Matrix.Values, scratch, rand.New(rand.NewPCG(r.Options.Seed, uint64(n))))
	}, func(values []float64) {
		floats.AddScaled(r.Shuffled, 1/float64(r.Shuffles), values)
		for k, value := range values {
			r.Highest[k] = max(r.Highest[k], value)
		}
	})
	for r.Above < len(r.Values) && r.Values[r.Above] > r.Highest[r.Above]*(1+1e-9) {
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
	const longest = 4e12 // operations; about ten minutes
	if float64(trials)*modes.Work(complete.Values.Dims()) > longest && trials > 1 {
		return fmt.Errorf("%s: leaving out each of %d columns in turn would take too long; name some with --without", complete.File, trials)
	}
	return eachTrial(ctx, r.atOnce(), trials, func(n int) (modes.Stability, error) {
		return r.Options.Preparation.Without(complete, dropped(n), r.Leading)
	}, func(s modes.Stability) { r.Stability = append(r.Stability, s) })
}

// atOnce returns how many trials may run together, given that each copies the matrix.
func (r *MatrixModes) atOnce() int {
	const values = 1 << 26 // 512 MB
	return max(1, min(r.Options.Threads, values/len(r.Matrix.Rows)/len(r.Matrix.Columns)))
}

// eachTrial runs numbered trials, and uses their results in order.
func eachTrial[R any](ctx context.Context, threads, trials int, trial func(n int) (R, error), use func(R)) error {
	numbers := make([]int, trials)
	for n := range numbers {
		numbers[n] = n
	}
	return InOrder(ctx, threads, Each(numbers), func(n int) func() (R, error) {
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

// mostFull bounds the modes of a time-translation matrix that was not asked for by its rank.
const mostFull = 64

func (r *MatrixModes) translate(ctx context.Context, d *modes.Decomposition) error {
	reduced, err := modes.Translate(ctx, r.Leading, r.Times, r.Options.Seed)
	if err != nil {
		return err
	}
	r.Translations = append(r.Translations, reduced)
	all := min(d.Rank(), len(r.Times.Values)-1)
	if all <= len(r.Leading) {
		return ctx.Err()
	}
	full, err := modes.Translation{}, fmt.Errorf("it has %d modes; ask for them with --rank", all)
	if all <= mostFull {
		full, err = modes.Translate(ctx, d.Leading(all), r.Times, r.Options.Seed)
	}
	if err == nil {
		r.Translations = append(r.Translations, full)
	} else {
		r.Warnings = append(r.Warnings, "the full matrix is left out: "+err.Error())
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
