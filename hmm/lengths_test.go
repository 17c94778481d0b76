package hmm_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"pleat/hmm"
	"pleat/hmm/templates"
	"pleat/sequence/protein"
)

func TestModulesHaveTheirTextbookLengths(t *testing.T) {
	negativeBinomial := func(n int, p float64) func(int) float64 {
		return func(l int) float64 {
			if l < n {
				return 0
			}
			return float64(combin.Binomial(l-1, n-1)) * math.Pow(p, float64(l-n)) * math.Pow(1-p, float64(n))
		}
	}
	listed := func(p map[int]float64) func(int) float64 { return func(l int) float64 { return p[l] } }
	for _, c := range []struct {
		hmm.Module
		want func(length int) float64
	}{
		{hmm.Module{Kind: hmm.Chain, Length: 3}, listed(map[int]float64{3: 1})},
		{hmm.Module{Kind: hmm.SelfLoop, Mean: 5}, negativeBinomial(1, 0.8)},
		{hmm.Module{Kind: hmm.MinimumLength, Min: 4, Mean: 5}, func(l int) float64 { return negativeBinomial(1, 0.5)(l - 3) }},
		{hmm.Module{Kind: hmm.NegativeBinomial, Min: 3, Mean: 12}, negativeBinomial(3, 0.75)},
		{hmm.Module{Kind: hmm.Jumps, Min: 2, Max: 5}, listed(map[int]float64{2: 0.25, 3: 0.25, 4: 0.25, 5: 0.25})},
		{hmm.Module{Kind: hmm.Jumps, Max: 1}, listed(map[int]float64{0: 0.5, 1: 0.5})},
		{hmm.Module{Kind: hmm.Skips, Min: 2, Max: 4}, listed(map[int]float64{2: 0.25, 3: 0.5, 4: 0.25})},
		{hmm.Module{Kind: hmm.Skips, Max: 2}, listed(map[int]float64{0: 0.25, 1: 0.5, 2: 0.25})},
		{hmm.Module{Kind: hmm.Skips, Min: 2, Max: 2}, listed(map[int]float64{2: 1})},
		{hmm.Module{Kind: hmm.Ladder, Length: 2, Mean: 2}, func(l int) float64 {
			return map[int]float64{1: 0.05, 2: 0.05, 3: 0.045, 4: 0.045}[l] + 0.81*negativeBinomial(1, 0.5)(l-4)
		}},
	} {
		c.Name, c.Label = "m", 'a'
		d := hmm.Design{Modules: []hmm.Module{c.Module}}
		d.Connect(hmm.Begin, "m")
		d.Connect("m", hmm.End)
		m := must(d.Build())
		lengths := append(m.ModuleLengths(0), make([]float64, 20)...)
		for l, residues := 0, protein.Residues(""); l < 20; l, residues = l+1, residues+"X" {
			likelihood := c.want(0)
			if logLikelihood, err := m.LogLikelihood(hmm.Evidence{Residues: residues}); err == nil {
				likelihood = math.Exp(logLikelihood)
			} else if l > 0 {
				likelihood = 0
			}
			if math.Abs(lengths[l]-c.want(l)) > 1e-12 || math.Abs(likelihood-c.want(l)) > 1e-12 {
				t.Errorf("%+v: length %d has probability %v and likelihood %v, want %v", c.Module, l, lengths[l], likelihood, c.want(l))
			}
		}
	}
}

func simulate(m *hmm.Model, count, length int) []hmm.Example {
	sampler, random := must(m.NewSampler(length)), rand.New(rand.NewPCG(5, 6))
	examples := make([]hmm.Example, count)
	for i := range examples {
		residues, path, err := sampler.Draw(random)
		examples[i] = must(hmm.Example{Residues: residues, Labels: path.Labels}, err)
	}
	return examples
}

func TestLabelLengthsAreThoseOfSamples(t *testing.T) {
	m := must(templates.Model(templates.TMHMM))
	want := m.LabelLengths('M')
	got, runs := hmm.ObservedLengths(simulate(m, 100, 2000), 'M')
	if runs < 1000 || want.Quantile(0) != 15 || want.Quantile(1) != 35 || math.Abs(want.Mean()-25) > 1e-9 || math.Abs(got.Mean()-25) > 0.5 {
		t.Errorf("the model gives %v, and %d runs give %v", want, runs, got)
	}
}

func TestSamplesComeInProportionToTheirPaths(t *testing.T) {
	const draws = 4000
	random := rand.New(rand.NewPCG(7, 8))
	for tried := 0; tried < 20; {
		m := randomModel(random)
		walks := enumerate(m, hmm.Evidence{Residues: "XXX"})
		if len(walks) < 2 {
			continue
		}
		tried++
		shares := map[string]float64{}
		for _, e := range simulate(m, draws, 3) {
			shares[e.Labels] += 1.0 / draws
		}
		for labels, got := range shares {
			if want := math.Exp(logSum(walks, labels) - logSum(walks, "")); want == 0 || math.Abs(got-want) > 0.035 {
				t.Errorf("%s has the share %v, want %v", labels, got, want)
			}
		}
	}
}
