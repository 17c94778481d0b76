package eval

import (
	"math"

	"pleat/sequence/protein"
)

// Calibration compares stated probabilities with how often the answers were
// right, in bins of a tenth. The zero value is ready to use.
type Calibration [10]Bin

// Bin holds the answers whose probabilities share a first decimal. The Whole
// of both ratios is their number.
type Bin struct{ Stated, Right Ratio }

// Add counts one answer.
func (c *Calibration) Add(probability float64, right bool) {
	bin := &c[min(max(int(probability*float64(len(c))), 0), len(c)-1)]
	bin.Stated = bin.Stated.Plus(Ratio{probability, 1})
	if bin.Right.Whole++; right {
		bin.Right.Part++
	}
}

// AddChain counts the predicted state of each unmasked residue. Both of the
// pair's strings must be in the alphabet, and probabilities has a row for each
// residue, as in sequence.Prediction.
func (c *Calibration) AddChain(pair Pair, alphabet protein.Alphabet, probabilities []float32) {
	for i := range len(pair.Observed) {
		if state := alphabet.Index(pair.Predicted[i]); state >= 0 && pair.Observed[i] != protein.Masked {
			c.Add(float64(probabilities[i*len(alphabet)+state]), pair.Observed[i] == pair.Predicted[i])
		}
	}
}

// ExpectedError returns the expected calibration error: the mean gap between
// stated and right, each bin weighted by its answers.
func (c *Calibration) ExpectedError() float64 {
	var gap Ratio
	for _, bin := range c {
		gap = gap.Plus(Ratio{math.Abs(bin.Stated.Part - bin.Right.Part), bin.Right.Whole})
	}
	return gap.Value()
}

// PooledCalibration adds up the calibrations of some items.
func PooledCalibration(each []Calibration, items []int) *Calibration {
	var sum Calibration
	for _, item := range items {
		for b, bin := range &each[item] {
			sum[b] = Bin{sum[b].Stated.Plus(bin.Stated), sum[b].Right.Plus(bin.Right)}
		}
	}
	return &sum
}

// CalibrationError is the ExpectedError of the items together.
func CalibrationError(each []Calibration) Statistic {
	return func(items []int) float64 { return PooledCalibration(each, items).ExpectedError() }
}
