package hmm_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pleat/hmm"
	"pleat/hmm/templates"
	"pleat/sequence/protein"
)

func TestLabelsThatFixThePathGivePlainCounts(t *testing.T) {
	start := must(parse(`
states:
  a: {label: a, group: shared, tie: t}
  b: {label: b, group: shared, tie: t}
  c: {label: c}
arcs: {begin: a, a: [a, b], b: [b, c], c: [c, end]}`))
	fitted := must(hmm.Training{Iterations: 1, Pseudocount: 1}.Fit(t.Context(), start, []hmm.Example{
		{ID: "good", Residues: "AAARXNN", Labels: "aaabbcc"},
		{ID: "skips b", Residues: "AAN", Labels: "aac"},
		{ID: "unfinished", Residues: "AA", Labels: "ab"},
		{ID: "foreign", Residues: "AA", Labels: "az"},
	}))
	p := fitted.Model.Parameters()
	// The tied states stay 3 times and move on twice. X is no evidence.
	if want := []float64{1, 4.0 / 7, 3.0 / 7, 0.5, 0.5}; !floats.EqualApprox(p.Arcs, want, 1e-12) {
		t.Errorf("the arcs are %v, want %v", p.Arcs, want)
	}
	if want := []float64{4.0 / 24, 2.0 / 24, 1.0 / 24}; !floats.EqualApprox(p.Emissions[:3], want, 1e-12) {
		t.Errorf("the emissions are %v, want %v", p.Emissions[:3], want)
	}
	var reasons []string
	for _, u := range fitted.Unexplained {
		reasons = append(reasons, u.ID+": "+u.Reason)
	}
	if want := []string{
		"skips b: no path through the model gets to residue 3, in a run of 1 c that follows 2 a",
		"unfinished: no path through the model can finish at the last residue, in a run of 1 b that follows 1 a",
		"foreign: residue 2 has the label z, and the model has only abc",
	}; !slices.Equal(reasons, want) {
		t.Errorf("got %q", reasons)
	}
}

func TestBaumWelchClimbsToTheTrueModel(t *testing.T) {
	const design = "states: {a: {label: a}, b: {label: b}}\n"
	truth := must(parse(design + "arcs: {begin: a, a: [a: 0.9, b], b: [b: 0.8, a: 0.19, end]}\ngroups: {a: {L: 0.7}, b: {K: 0.6}}"))
	start := must(parse(design + "arcs: {begin: a, a: [a, b], b: [b, a, end]}\ngroups: {a: {L: 0.1}}"))
	for name, hide := range map[string]func(string) string{
		"labelled": func(labels string) string { return labels },
		"partly": func(labels string) string {
			return labels[:len(labels)/4] + strings.Repeat("?", len(labels)-len(labels)/4)
		},
		"unlabelled": func(string) string { return "" },
	} {
		examples := simulate(truth, 60, 0)
		for i, e := range examples {
			examples[i].Labels = hide(e.Labels)
		}
		fitted := must(hmm.Training{Iterations: 60, Tolerance: 1e-7}.Fit(t.Context(), start, examples))
		for k, l := range fitted.LogLikelihoods[1:] {
			if l < fitted.LogLikelihoods[k]-1e-12 {
				t.Errorf("%s: the likelihood fell in round %d", name, k+2)
			}
		}
		if got, want := fitted.Model.Parameters(), truth.Parameters(); !floats.EqualApprox(got.Arcs, want.Arcs, 0.025) || !floats.EqualApprox(got.Emissions, want.Emissions, 0.025) {
			t.Errorf("%s: got %.3f", name, got)
		}
	}
}

func TestDiscriminativePassesRaiseTheLabelsProbabilityOnAnyThreads(t *testing.T) {
	// No two-state model fits these labels, so the likeliest one is not the best at telling them.
	examples := simulate(must(parse("modules: {a: {kind: chain, label: a, length: 9}, b: {kind: chain, label: b, length: 2, groups: [x, y]}}\n"+
		"arcs: {begin: a, a: b, b: a}\ngroups: {a: {L: 0.3}, x: {K: 0.9}, y: {L: 0.9}}")), 40, 50)
	start := must(parse("states: {a: {label: a}, b: {label: b}}\narcs: {begin: a, a: [a, b], b: [a, b]}"))
	fit := func(passes, threads int) (*hmm.Model, float64) {
		m := must(hmm.Training{Iterations: 3, Subset: 10, Pseudocount: 1, Noise: 1, Discriminative: passes, Rate: 0.2, Threads: threads}.Fit(t.Context(), start, examples)).Model
		sum := 0.0
		for _, e := range examples {
			sum += must(m.LogLikelihood(hmm.Evidence{Residues: e.Residues, Allowed: hmm.Allow(e.Labels, 0)})) - must(m.LogLikelihood(hmm.Evidence{Residues: e.Residues}))
		}
		return m, sum
	}
	_, before := fit(0, 1)
	one, after := fit(10, 1)
	if several, _ := fit(10, 3); after < before+1 || !reflect.DeepEqual(one.Parameters(), several.Parameters()) {
		t.Errorf("log P(labels | sequence) went from %v to %v, or the threads mattered", before, after)
	}
}

func TestSlackLetsBoundariesMove(t *testing.T) {
	i, m, both := hmm.SetOf("I"), hmm.SetOf("M"), hmm.SetOf("IM")
	if got, want := hmm.Allow("IIMMM?", 1), []hmm.LabelSet{i, both, both, m, m, hmm.AnyLabel}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Branch b falls behind by far more than a float64 can hold, and then wins.
func TestALostBranchCanStillWin(t *testing.T) {
	m := must(parse("states: {a: {label: a}, b: {label: b}}\narcs: {begin: [a, b], a: a, b: b}\ngroups: {a: {A: 0.81}, b: {R: 0.81}}"))
	ev := hmm.Evidence{Residues: protein.Residues(strings.Repeat("A", 10_000) + strings.Repeat("R", 20_001) + strings.Repeat("A", 10_000))}
	posterior := must(m.Posterior(ev))
	want := math.Log(0.5) + 20_000*math.Log(0.81*0.01) + math.Log(0.82)
	if got := float64(posterior.Probabilities[1]); math.Abs(got-81.0/82) > 1e-5 || math.Abs(posterior.LogLikelihood-want) > 1e-5 {
		t.Errorf("got %v and %v, want %v and %v", got, posterior.LogLikelihood, 81.0/82, want)
	}
}

func TestTablesOverTheLimitAreRefused(t *testing.T) {
	m := must(parse("modules: {m: {kind: minimum-length, label: a, min: 9000}}\narcs: {begin: m}"))
	for _, decoder := range []hmm.Decoder{hmm.Viterbi, hmm.OneBest, hmm.LikeliestLabel} {
		if _, err := m.Decode(hmm.Evidence{Residues: protein.Residues(strings.Repeat("A", 50_000))}, decoder); err == nil || !strings.Contains(err.Error(), "limit of 2 GB") {
			t.Errorf("%s: got %v", decoder, err)
		}
	}
}

func TestOneBestSumsThePathsThatViterbiKeepsApart(t *testing.T) {
	m := must(parse("states: {a1: {label: a}, a2: {label: a}, b: {label: b}}\narcs: {begin: {a1: 0.3, a2: 0.3, b: 0.4}, a1: a1, a2: a1, b: b}"))
	ev := hmm.Evidence{Residues: "XX"}
	if single, summed := must(m.Decode(ev, hmm.Viterbi)), must(m.Decode(ev, hmm.OneBest)); single.Labels != "bb" || summed.Labels != "aa" || math.Abs(summed.Score-math.Log(0.6)) > 1e-12 {
		t.Errorf("got %+v and %+v", single, summed)
	}
}

func TestExamplesReadAsPeopleSaveThem(t *testing.T) {
	m := must(templates.Model(templates.ThreeState))
	for _, text := range []string{
		">p one\nMKVL\nIM?O\n", "\ufeff# title\r\n> p\r\nmk vl*\r\n\r\nimxo", ">p\nMK\nVL\nIM\n?O\n", ">p\n# a remark\n  MK\n# iM\n  VL\n# ?o\n",
	} {
		if got, err := m.ReadExamples(strings.NewReader(text), "f"); err != nil || !reflect.DeepEqual(got, []hmm.Example{{ID: "p", Residues: "MKVL", Labels: "IM?O"}}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	if got, err := m.ReadExamples(strings.NewReader(">p\nMKV\niiM\nLAG\nMMo\n"), "f"); err != nil || got[0].Residues != "MKVLAG" {
		t.Errorf("with labels under lines of one length: got %v, %v", got, err)
	}
	for _, text := range []string{">p\nMKVL\n", ">p\nMKVL\nIM\n"} {
		if _, err := m.ReadExamples(strings.NewReader(text), "f"); !errors.Is(err, protein.ErrNoLabels) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	if got := must(templates.Model(templates.HelixStrandCoil)).Relabel("-GHBETX"); got != "CHHEEC?" {
		t.Errorf("DSSP's states became %s", got)
	}
}

func FuzzReadExamples(f *testing.F) {
	m := must(templates.Model(templates.ThreeState))
	f.Add(">p\nMKVL\nIM?O\n>q\n  MK\n# iM\n")
	f.Fuzz(func(t *testing.T, text string) {
		examples, _ := m.ReadExamples(strings.NewReader(text), "f")
		for _, e := range examples {
			if len(e.Labels) != len(e.Residues) || e.ID == "" {
				t.Errorf("got %+v", e)
			}
		}
	})
}

func FuzzConstraint(f *testing.F) {
	for _, text := range []string{"1=I", "a:2-end=IO", "end=M", "3-2=M", "9=I"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := hmm.ParseConstraint(text)
		if err != nil {
			return
		}
		if allowed, err := hmm.Constrain(protein.Sequence{ID: c.ID, Residues: "MKVL"}, []hmm.Constraint{c}); err == nil && !slices.Contains(allowed, hmm.SetOf(c.Labels)) {
			t.Errorf("%+v holds no residue", c)
		}
	})
}
