package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"pleat/sequence/protein"
)

func TestStatistics(t *testing.T) {
	observed, predicted := []float64{0.1, 0.2, 0.3}, []float64{0.2, 0.4, 0.6}
	var intervals []protein.Fraction
	for _, value := range predicted {
		intervals = append(intervals, protein.NewFraction(protein.Helix, value, 0.25))
	}
	near(t, "RMSD", RMSD(observed, predicted).Of(3), math.Sqrt(0.14/3), 1e-12)
	near(t, "bias", Bias(observed, predicted).Of(3), 0.2, 1e-12)
	near(t, "correlation", Correlation(observed, predicted).Of(3), 1, 1e-12)
	near(t, "coverage", Coverage(observed, intervals).Of(3), 2.0/3, 1e-12)
	near(t, "pooled", Pooled([]Ratio{{1, 1}, {0, 8}})([]int{0, 0, 1}), 0.2, 1e-12)
}

func TestBootstrapAgreesWithNormalTheory(t *testing.T) {
	const n = 400
	rng, values := rand.New(rand.NewPCG(1, 1)), make([]float64, n)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	mean, halfWidth := Mean(func(item int) float64 { return values[item%n] }), 1.96*stat.StdDev(values, nil)/math.Sqrt(n)
	for name, e := range map[string]Estimate{
		"independent items":      Bootstrap{}.Estimate(n, mean),
		"copies drawn as groups": Bootstrap{Groups: slices.Repeat(allOf(n), 4)}.Estimate(4*n, mean),
	} {
		near(t, name+": value", e.Value, stat.Mean(values, nil), 1e-12)
		near(t, name+": low", e.Low, e.Value-halfWidth, halfWidth/10)
		near(t, name+": high", e.High, e.Value+halfWidth, halfWidth/10)
	}

	better := Mean(func(item int) float64 { return values[item] + 0.01 })
	paired := Bootstrap{Replicates: 200}.Estimate(n, better.Minus(mean))
	near(t, "low of a constant difference", paired.Low, 0.01, 1e-9)
	near(t, "high of a constant difference", paired.High, 0.01, 1e-9)

	if one := (Bootstrap{}).Estimate(1, mean); one.Value != values[0] || !math.IsNaN(one.Low) {
		t.Errorf("one item gave %v", one)
	}
}

func TestCalibration(t *testing.T) {
	each := make([]Calibration, 2)
	// Four answers of 0.75, of which three are right; the masked one is not counted.
	each[0].AddChain(Pair{Observed: "EEEHX", Predicted: "EEEEE"}, protein.Three, slices.Repeat([]float32{0.125, 0.75, 0.125}, 5))
	each[1].Add(1, false)
	near(t, "calibrated", each[0].ExpectedError(), 0, 0)
	near(t, "share right at 0.7", each[0][7].Right.Value(), 0.75, 0)
	near(t, "together", CalibrationError(each).Of(2), 0.2, 1e-12)
}
