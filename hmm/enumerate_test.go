package hmm_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pleat/hmm"
	"pleat/sequence/protein"
)

// walk is one whole path, found from the model's public description alone.
type walk struct {
	states []int // emitting
	arcs   []int
	labels string
	logP   float64
}

func enumerate(m *hmm.Model, ev hmm.Evidence) []walk {
	states, groups, p := m.States(), m.Groups(), m.Parameters()
	leaving := map[string][]hmm.Arc{}
	for _, a := range m.Arcs() {
		leaving[a.From] = append(leaving[a.From], a)
	}
	var walks []walk
	var visit func(name string, w walk)
	visit = func(name string, w walk) {
		s := states[m.StateIndex(name)]
		if i := len(w.states); !s.Silent() {
			if i == len(ev.Residues) || ev.Allowed != nil && ev.Allowed[i]&hmm.SetOf(string(s.Label)) == 0 {
				return
			}
			g := slices.Index(groups, s.Group)
			if letter := protein.Index(ev.Residues[i]); letter != protein.Unknown {
				w.logP += math.Log(p.Emissions[g*hmm.Letters+letter])
			}
			if ev.Scores != nil {
				w.logP += float64(ev.Scores[i*len(groups)+g])
			}
			w.states, w.labels = append(slices.Clone(w.states), m.StateIndex(name)), w.labels+string(s.Label)
		}
		if math.IsInf(w.logP, -1) {
			return
		}
		if (s.Stop || name == hmm.End) && len(w.states) == len(ev.Residues) {
			walks = append(walks, w)
		}
		for _, a := range leaving[name] {
			visit(a.To, walk{w.states, append(slices.Clone(w.arcs), m.ArcIndex(a.From, a.To)), w.labels, w.logP + math.Log(a.Probability)})
		}
	}
	visit(hmm.Begin, walk{})
	return walks
}

// randomModel has silent states, shared groups, modules, and any way to finish.
func randomModel(random *rand.Rand) *hmm.Model {
	for {
		var d hmm.Design
		var names []string
		ending := random.IntN(3)
		for k := range 2 + random.IntN(5) {
			s := hmm.State{Name: fmt.Sprint("s", k)}
			if random.IntN(3) > 0 {
				s.Label, s.Group, s.Stop = "abc"[random.IntN(3)], fmt.Sprint("g", random.IntN(3)), ending == 1 && random.IntN(2) == 0
			}
			d.States, names = append(d.States, s), append(names, s.Name)
		}
		if modules := []hmm.Module{
			{Kind: hmm.Jumps, Max: 3}, {Kind: hmm.Skips, Min: 1, Max: 3}, {Kind: hmm.NegativeBinomial, Min: 2}, {Kind: hmm.Ladder, Length: 1},
		}; random.IntN(2) == 0 {
			m := modules[random.IntN(len(modules))]
			m.Name, m.Label = "m", 'a'
			d.Modules, names = []hmm.Module{m}, append(names, "m")
		}
		targets := slices.Clone(names)
		if ending == 2 {
			targets = append(targets, hmm.End)
		}
		for _, from := range append(names, hmm.Begin) {
			for _, to := range targets {
				if random.IntN(5) < 2 {
					d.Connect(from, to)
				}
			}
		}
		if m, err := d.Build(); err == nil {
			return randomised(m, random)
		}
	}
}

func randomised(m *hmm.Model, random *rand.Rand) *hmm.Model {
	p := m.Parameters()
	for _, values := range [][]float64{p.Arcs, p.Emissions} {
		for k := range values {
			values[k] = 0.05 + random.Float64()
		}
	}
	m.Normalise(p)
	return must(m.With(p))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomEvidence(m *hmm.Model, random *rand.Rand) hmm.Evidence {
	var ev hmm.Evidence
	n := 1 + random.IntN(5)
	for range n {
		ev.Residues += protein.Residues("ALKX"[random.IntN(4)])
	}
	if random.IntN(2) == 0 {
		for range n {
			ev.Allowed = append(ev.Allowed, hmm.SetOf([]string{"a", "ab", "bc", "abc"}[random.IntN(4)]))
		}
	}
	// The wider scores are beyond what scaled probabilities can hold.
	if spread := []float64{0, 1, 25, 500}[random.IntN(4)]; spread > 0 {
		for range n * len(m.Groups()) {
			ev.Scores = append(ev.Scores, float32(spread*random.NormFloat64()))
		}
	}
	return ev
}

func wide(values []float32) []float64 {
	out := make([]float64, len(values))
	for k, v := range values {
		out[k] = float64(v)
	}
	return out
}

func TestAgainstEveryPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	explained := 0
	for trial := range 1500 {
		m := randomModel(random)
		ev := randomEvidence(m, random)
		walks := enumerate(m, ev)
		t.Run(fmt.Sprint(trial), func(t *testing.T) {
			if len(walks) == 0 {
				for _, decoder := range []hmm.Decoder{hmm.Viterbi, hmm.OneBest, hmm.PosteriorViterbi} {
					if _, err := m.Decode(ev, decoder); !errors.As(err, new(*hmm.NoPathError)) {
						t.Fatalf("%s: got %v, want no path", decoder, err)
					}
				}
				return
			}
			explained++
			checkDecoders(t, m, ev, walks, checkExpectations(t, m, ev, walks))
		})
	}
	if explained < 700 {
		t.Errorf("only %d trials had a path", explained)
	}
}

func logSum(walks []walk, labels string) float64 {
	logs := []float64{math.Inf(-1)}
	for _, w := range walks {
		if labels == "" || w.labels == labels {
			logs = append(logs, w.logP)
		}
	}
	return floats.LogSumExp(logs)
}

// checkExpectations returns the true label posteriors.
func checkExpectations(t *testing.T, m *hmm.Model, ev hmm.Evidence, walks []walk) []float64 {
	n, states, names := len(ev.Residues), m.States(), m.Groups()
	total := logSum(walks, "")
	counts, groups, labels := m.NewCounts(), make([]float64, n*len(names)), make([]float64, n*len(m.Labels()))
	for _, w := range walks {
		p := math.Exp(w.logP - total)
		for _, a := range w.arcs {
			counts.Arcs[a] += p
		}
		for i, s := range w.states {
			g := slices.Index(names, states[s].Group)
			groups[i*len(names)+g] += p
			labels[i*len(m.Labels())+strings.IndexByte(m.Labels(), states[s].Label)] += p
			if letter := protein.Index(ev.Residues[i]); letter != protein.Unknown {
				counts.Emissions[g*hmm.Letters+letter] += p
			}
		}
	}
	got := hmm.Expectations{Counts: m.NewCounts(), Groups: make([]float32, len(groups)), Labels: make([]float32, len(labels))}
	for _, weight := range []float64{3, -2} {
		if logLikelihood, err := m.Expect(ev, weight, got); err != nil || math.Abs(logLikelihood-total) > 1e-8 {
			t.Fatalf("log-likelihood is %v (%v), want %v", logLikelihood, err, total)
		}
	}
	for name, pair := range map[string][2][]float64{
		"arcs": {got.Counts.Arcs, counts.Arcs}, "emissions": {got.Counts.Emissions, counts.Emissions},
		"groups": {wide(got.Groups), groups}, "labels": {wide(got.Labels), labels},
	} {
		if !floats.EqualApprox(pair[0], pair[1], 1e-5) {
			t.Fatalf("%s are %v, want %v", name, pair[0], pair[1])
		}
	}
	return labels
}

func checkDecoders(t *testing.T, m *hmm.Model, ev hmm.Evidence, walks []walk, posterior []float64) {
	over := func(labels string, f func(float64) float64) (sum float64) {
		for i := range len(labels) {
			sum += f(posterior[i*len(m.Labels())+strings.IndexByte(m.Labels(), labels[i])])
		}
		return sum
	}
	itself := func(p float64) float64 { return p }
	for decoder, score := range map[hmm.Decoder]func(walk) float64{
		hmm.Viterbi:          func(w walk) float64 { return w.logP },
		hmm.PosteriorViterbi: func(w walk) float64 { return over(w.labels, math.Log) },
		hmm.OptimalAccuracy:  func(w walk) float64 { return over(w.labels, itself) },
	} {
		path := must(m.Decode(ev, decoder))
		best, found := math.Inf(-1), math.Inf(-1)
		for _, w := range walks {
			if best = max(best, score(w)); slices.Equal(w.states, path.States) && w.labels == path.Labels {
				found = max(found, score(w))
			}
		}
		if math.Abs(found-best) > 1e-5 || math.Abs(path.Score-best) > 1e-5 {
			t.Errorf("%s: its path scores %v, it claims %v, and the best is %v", decoder, found, path.Score, best)
		}
	}
	best := 0.0
	for row := range slices.Chunk(posterior, len(m.Labels())) {
		best += slices.Max(row)
	}
	if got := over(must(m.Decode(ev, hmm.LikeliestLabel)).Labels, itself); math.Abs(got-best) > 1e-5 {
		t.Errorf("posterior decoding scores %v, want %v", got, best)
	}
	// 1-best sums some of its labelling's paths, and never less than the best single path.
	path := must(m.Decode(ev, hmm.OneBest))
	if low, high := must(m.Decode(ev, hmm.Viterbi)).Score, logSum(walks, path.Labels); path.Score < low-1e-8 || path.Score > high+1e-8 {
		t.Errorf("1-best scores %v, want %v to %v", path.Score, low, high)
	}
}
