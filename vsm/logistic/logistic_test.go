package logistic

import (
	"math"
	"math/rand/v2"
	"testing"
)

// With one input that is 0 or 1 and next to no penalty, the fit must give back
// each group's own shares.
func TestFitRecoversGroupShares(t *testing.T) {
	counts := [2][3]int{{10, 30, 60}, {50, 25, 25}}
	var rows [][]float64
	var labels []int
	for x, group := range counts {
		for label, count := range group {
			for range count {
				rows, labels = append(rows, []float64{float64(x), 7}), append(labels, label)
			}
		}
	}
	model, err := Options{Classes: 3, Penalty: 1e-6}.Fit(t.Context(), rows, labels)
	if err != nil {
		t.Fatal(err)
	}
	for x, group := range counts {
		for label, p := range model.Predict([]float64{float64(x), -1}) {
			if want := float64(group[label]) / 100; math.Abs(p-want) > 2e-3 {
				t.Errorf("P(%d | %d) = %v, want %v", label, x, p, want)
			}
		}
	}
}

func TestGradientEqualsFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	random := func(n int) (values []float64) {
		for range n {
			values = append(values, rng.NormFloat64())
		}
		return values
	}
	o := objective{Options: Options{Classes: 3, Penalty: 2}, inputs: random(20), labels: []int{0, 1, 2, 1, 0}, width: 4}
	weights := random(12)
	loss, gradient := o.at(weights).loss, o.gradient
	for i := range weights {
		weights[i] += 1e-7
		if slope := (o.at(weights).loss - loss) / 1e-7; math.Abs(slope-gradient[i]) > 1e-5 {
			t.Errorf("weight %d: gradient %v, slope %v", i, gradient[i], slope)
		}
		weights[i] -= 1e-7
	}
}
