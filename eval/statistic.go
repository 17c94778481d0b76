package eval

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"pleat/sequence/protein"
)

// Statistic computes a figure from some of the items, which may repeat.
type Statistic func(items []int) float64

// Of returns the statistic of all n items.
func (s Statistic) Of(n int) float64 { return s(allOf(n)) }

// Minus returns the paired difference between two methods' statistics of the
// same items. Its interval is far narrower than theirs when they err alike.
func (s Statistic) Minus(other Statistic) Statistic {
	return func(items []int) float64 { return s(items) - other(items) }
}

// Pooled adds the ratios' numerators and denominators, then divides.
func Pooled(ratios []Ratio) Statistic {
	return func(items []int) float64 {
		var sum Ratio
		for _, item := range items {
			sum = sum.Plus(ratios[item])
		}
		return sum.Value()
	}
}

// Mean averages a value of each item.
func Mean(value func(item int) float64) Statistic {
	return func(items []int) float64 {
		sum := 0.0
		for _, item := range items {
			sum += value(item)
		}
		return sum / float64(len(items))
	}
}

// Share is the share of items for which something holds, such as an accuracy.
func Share(holds func(item int) bool) Statistic {
	return Mean(func(item int) float64 {
		if holds(item) {
			return 1
		}
		return 0
	})
}

// RMSD is the root mean square deviation of predicted from observed.
func RMSD(observed, predicted []float64) Statistic {
	meanSquare := Mean(func(item int) float64 {
		deviation := predicted[item] - observed[item]
		return deviation * deviation
	})
	return func(items []int) float64 { return math.Sqrt(meanSquare(items)) }
}

// Bias is the mean of predicted less observed.
func Bias(observed, predicted []float64) Statistic {
	return Mean(func(item int) float64 { return predicted[item] - observed[item] })
}

// Correlation is Pearson's.
func Correlation(observed, predicted []float64) Statistic {
	return func(items []int) float64 { return stat.Correlation(pick(observed, items), pick(predicted, items), nil) }
}

// Coverage is the share of intervals that hold the observed fraction.
func Coverage(observed []float64, predicted []protein.Fraction) Statistic {
	return Share(func(item int) bool { return predicted[item].Holds(observed[item]) })
}
