package modes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Times places a matrix's columns in a series.
type Times struct {
	// Columns are the places of those that have a time, in the order of Values, which ascend.
	Columns []int
	Values  []float64
	Unit    string // empty if none is stated
}

// ParseTimes reads a time from each heading that holds one number, such as 30,
// t30 or 15min. Mixed units become the largest. Other headings have no time.
func ParseTimes(headings []string) (t Times, err error) {
	pattern := regexp.MustCompile(`^(?:(-)|\D*?)(\d*[.,]?\d+)[ _]?(\D*)$`)
	units := []struct {
		name      string
		spellings string
		seconds   float64
	}{{"s", "s sec secs", 1}, {"min", "m min mins minutes", 60}, {"h", "h hr hrs hour hours", 3600}, {"d", "d day days", 86400}}
	values, unitOf, largest := map[int]float64{}, map[int]int{}, -1
	for j, heading := range headings {
		match := pattern.FindStringSubmatch(strings.ToLower(heading))
		if match == nil {
			continue
		}
		value, err := strconv.ParseFloat(match[1]+strings.Replace(match[2], ",", ".", 1), 64)
		if err != nil {
			continue
		}
		t.Columns, values[j], unitOf[j] = append(t.Columns, j), value, -1
		for u, unit := range units {
			if slices.Contains(strings.Fields(unit.spellings), match[3]) {
				unitOf[j], largest, t.Unit = u, max(largest, u), units[max(largest, u)].name
			}
		}
	}
	for _, j := range t.Columns {
		if u := unitOf[j]; u >= 0 {
			values[j] *= units[u].seconds / units[largest].seconds
		} else if largest >= 0 && values[j] != 0 {
			return Times{}, fmt.Errorf("%q has no unit of time, though other columns do", headings[j])
		}
	}
	slices.SortStableFunc(t.Columns, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	for n, j := range t.Columns {
		if t.Values = append(t.Values, values[j]); n > 0 && values[j] == t.Values[n-1] {
			return Times{}, fmt.Errorf("the columns %q and %q have the same time", headings[t.Columns[n-1]], headings[j])
		}
	}
	if len(t.Columns) < max(3, len(headings)/2) {
		return Times{}, errors.New("too few of the columns have a time")
	}
	return t, nil
}

// Steps returns the greatest step that divides every interval, and each time's
// number of steps from the first.
func (t Times) Steps() (step float64, steps []int, err error) {
	const most, tolerance = 2000, 1e-3 // steps
	for total := len(t.Values) - 1; total <= max(most, len(t.Values)); total++ {
		step, steps = (t.Values[len(t.Values)-1]-t.Values[0])/float64(total), steps[:0]
		for _, value := range t.Values {
			exact := (value - t.Values[0]) / step
			if n := int(math.Round(exact)); math.Abs(exact-float64(n)) <= tolerance && (len(steps) == 0 || n > steps[len(steps)-1]) {
				steps = append(steps, n)
			}
		}
		if len(steps) == len(t.Values) {
			return step, steps, nil
		}
	}
	return 0, nil, fmt.Errorf("the times have no common step that spans them in %d steps; round them with --times", most)
}
