package network

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pleat/eval/evaltest"
	"pleat/internal/modelfile"
	"pleat/internal/nn"
	"pleat/sequence"
	"pleat/sequence/protein"
)

func quick() Options {
	o := DefaultOptions()
	o.Width, o.Blocks, o.Epochs = 32, 3, 3
	return o
}

func fit(t *testing.T, o Options, chains []protein.Chain) *Model {
	t.Helper()
	model, err := o.Fit(t.Context(), chains)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func marshal(t *testing.T, m *Model) []byte {
	t.Helper()
	data, err := m.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// commonestShare is the Q3 of always predicting the commonest state.
func commonestShare(chains []protein.Chain) float64 {
	var all strings.Builder
	for _, c := range chains {
		all.WriteString(string(c.States.Reduce(protein.Standard)))
	}
	s := all.String()
	return float64(max(strings.Count(s, "H"), strings.Count(s, "E"), strings.Count(s, "C"))) / float64(len(s))
}

func TestFitLearnsAndConforms(t *testing.T) {
	test := evaltest.Simulate(2, 30)
	for name, blocks := range map[string]int{"window network": 0, "residual network": 3} {
		t.Run(name, func(t *testing.T) {
			o := quick()
			o.Blocks = blocks
			model := fit(t, o, evaltest.Simulate(1, 100))
			if got, floor := evaltest.Accuracy(t, model, test, protein.Three), commonestShare(test); got < floor+0.25 {
				t.Errorf("Q3 is %.3f, and guessing gives %.3f", got, floor)
			}
			evaltest.CheckModel(t, model, Decode)
		})
	}
}

// withTellingProfiles moves all that a chain's residues say into its profile.
func withTellingProfiles(chains []protein.Chain) []protein.Chain {
	for n, c := range chains {
		chains[n].Residues = evaltest.Mutate(uint64(n), c.Residues, 1)
		chains[n].Profile = make(protein.Profile, len(c.Residues))
		for i := range c.Residues {
			chains[n].Profile[i][protein.Index(c.Residues[i])] += 0.8
			chains[n].Profile[i][protein.Index(chains[n].Residues[i])] += 0.2
		}
	}
	return chains
}

func TestProfileModelReadsTheProfile(t *testing.T) {
	o := quick()
	o.Start, o.Profile = fit(t, o, evaltest.Simulate(1, 20)), true
	model := fit(t, o, withTellingProfiles(evaltest.Simulate(2, 100)))
	if !model.UsesProfile() || o.Start.UsesProfile() {
		t.Error("UsesProfile is wrong")
	}
	test := withTellingProfiles(evaltest.Simulate(3, 30))
	with := score(model.verdicts(test, 1), 1).Q3
	for n := range test {
		test[n].Profile = nil
	}
	if without := score(model.verdicts(test, 1), 1).Q3; with < without+0.25 {
		t.Errorf("Q3 is %.3f with profiles and %.3f without", with, without)
	}
	evaltest.CheckModel(t, model, Decode)

	for name, profile := range map[string]protein.Profile{"short": {{1}}, "NaN": {{1}, {float32(math.NaN())}}} {
		if _, err := model.Predict(protein.Sequence{Residues: "AA", Profile: profile}, protein.Three); err == nil {
			t.Errorf("no error for a %s profile", name)
		}
	}
}

func TestUnvaryingColumnIsEncodedAsItsResidue(t *testing.T) {
	var features [profileFeatures]float32
	encodeColumn(features[:], 3, &column{3: 1})
	if features != [profileFeatures]float32{3: 1} {
		t.Errorf("features are %v", features)
	}
}

func TestThreadsAndResumingChangeNothing(t *testing.T) {
	chains := slices.Concat(evaltest.Simulate(1, 15), withTellingProfiles(evaltest.Simulate(2, 5)))
	o := quick()
	o.Threads = 1
	want := marshal(t, fit(t, o, chains))

	ctx, interrupt := context.WithCancel(t.Context())
	var saved []byte
	o.Threads = 3
	o.Checkpoint = func(state []byte) error {
		saved = state
		interrupt()
		return nil
	}
	if _, err := o.Fit(ctx, chains); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run returned %v", err)
	}

	var reports []Progress
	o.Resume, o.Checkpoint, o.Progress = saved, nil, func(p Progress) { reports = append(reports, p) }
	if !bytes.Equal(marshal(t, fit(t, o, chains)), want) {
		t.Error("the resumed run gave another model")
	}
	if first, last := reports[0], reports[len(reports)-1]; first.Epoch != 2 || last.Step != last.Steps || last.Validation == nil {
		t.Errorf("progress ran from %+v to %+v", first, last)
	}
	if _, err := o.Fit(t.Context(), chains[1:]); err == nil {
		t.Error("a checkpoint was accepted for other chains")
	}
}

func TestOverfittingLeavesHonestProbabilities(t *testing.T) {
	unlearnable := func(seed uint64, n int) []protein.Chain {
		chains := evaltest.Simulate(seed, n)
		for i, c := range chains {
			chains[i].Residues = evaltest.Mutate(seed+uint64(i), c.Residues, 1)
		}
		return chains
	}
	o := quick()
	o.Epochs = 40
	model := fit(t, o, unlearnable(100, 20))
	for _, c := range unlearnable(200, 5) {
		if top := slices.Max(evaltest.Predict(t, model, c.Residues, protein.Three).Probabilities); top > 0.8 {
			t.Errorf("a probability of %.2f from labels that are noise", top)
		}
	}
}

func TestOneThreeStateChain(t *testing.T) {
	chain := protein.Chain{Sequence: protein.Sequence{Residues: "AEAAKGPGVIVTV"}, States: "HHHHHCXCEEEEE", ThreeState: true}
	model := fit(t, quick(), []protein.Chain{chain})
	if _, err := model.Predict(chain.Sequence, protein.Eight); !errors.Is(err, sequence.ErrThreeStatesOnly) {
		t.Errorf("eight states gave %v", err)
	}
}

func TestFitRefusesBadInput(t *testing.T) {
	for want, spoil := range map[string]func(*Options, *protein.Chain){
		"window is 4":             func(o *Options, _ *protein.Chain) { o.Window = 4 },
		"width is 50":             func(o *Options, _ *protein.Chain) { o.Width = 50 },
		"epochs is 0":             func(o *Options, _ *protein.Chain) { o.Epochs = 0 },
		"rate is NaN":             func(o *Options, _ *protein.Chain) { o.Rate = math.NaN() },
		"dropout is 1":            func(o *Options, _ *protein.Chain) { o.Dropout = 1 },
		"has a profile":           func(o *Options, _ *protein.Chain) { o.Profile = true },
		"checkpoint":              func(o *Options, _ *protein.Chain) { o.Resume = []byte("no") },
		"no labelled residue":     func(_ *Options, c *protein.Chain) { c.States = "XXX" },
		"3 residues and 2 states": func(_ *Options, c *protein.Chain) { c.States = "HH" },
		"1 rows for 3":            func(_ *Options, c *protein.Chain) { c.Profile = protein.Profile{{1}} },
	} {
		o, chain := quick(), protein.Chain{Sequence: protein.Sequence{Residues: "AAA"}, States: "HHH"}
		spoil(&o, &chain)
		if _, err := o.Fit(t.Context(), []protein.Chain{chain}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestDecodeRefusesImpossibleSettings(t *testing.T) {
	shape := quick().shape()
	weights := modelfile.Float16s("weights", shape.RandomWeights(1))
	for name, spoil := range map[string]func(*fileSettings){
		"inputs":      func(s *fileSettings) { s.Shape.Inputs, s.Shape.Window = s.Shape.Window, s.Shape.Inputs },
		"outputs":     func(s *fileSettings) { s.Shape.Outputs = 17 },
		"blocks":      func(s *fileSettings) { s.Shape.Blocks++ },
		"width":       func(s *fileSettings) { s.Shape.Width = -32 },
		"temperature": func(s *fileSettings) { s.Temperature = 0 },
	} {
		settings := fileSettings{Shape: shape, Temperature: 1}
		spoil(&settings)
		data, err := modelfile.Encode(Kind, settings, weights)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Decode(data); !errors.Is(err, modelfile.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOverflowIsAnErrorAndNotAPrediction(t *testing.T) {
	shape := quick().shape()
	network, err := nn.New(shape, slices.Repeat([]float32{1e38}, shape.Size()))
	if err != nil {
		t.Fatal(err)
	}
	model := &Model{network: network, temperature: 1}
	if p, err := model.Predict(protein.Sequence{Residues: "MKVLEG"}, protein.Three); !errors.Is(err, modelfile.ErrDamaged) {
		t.Errorf("got %v, %v", p, err)
	}
}

// A window network sees less than a piece's margin, so cutting must not show at all.
func TestPiecesJoinWithoutSeams(t *testing.T) {
	o := quick()
	o.Blocks = 0
	model, reach := untrained(t, o), o.Window/2
	residues := randomResidues(rand.New(rand.NewPCG(1, 2)), 3*pieceLength)
	whole := evaltest.Predict(t, model, residues, protein.Eight)
	for i := range len(residues) {
		from := max(i-reach, 0)
		alone := evaltest.Predict(t, model, residues[from:min(i+reach+1, len(residues))], protein.Eight)
		if !slices.Equal(whole.Row(i), alone.Row(i-from)) {
			t.Fatalf("residue %d has %v, but %v from its window alone", i, whole.Row(i), alone.Row(i-from))
		}
	}
}

func TestLossGradientsMatchFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	logits := make([]float32, states)
	for state := range states {
		for _, threeState := range []bool{false, true} {
			for s := range logits {
				logits[s] = float32(rng.NormFloat64())
			}
			lossAt := func(gradient []float32, s int, shift float32) float64 {
				shifted := slices.Clone(logits)
				shifted[s] += shift
				b := newBelief(shifted, 1)
				return stateLoss(gradient, &b, state, threeState)
			}
			var gradient, unused [states]float32
			lossAt(gradient[:], 0, 0)
			for s, want := range gradient {
				if got := (lossAt(unused[:], s, 0.01) - lossAt(unused[:], s, -0.01)) / 0.02; math.Abs(got-float64(want)) > 1e-3 {
					t.Errorf("state %d, logit %d: the slope is %g and the gradient %g", state, s, got, want)
				}
			}
		}
	}
}

func TestLargeClustersAreVisitedLess(t *testing.T) {
	chains := evaltest.Simulate(1, 101)
	for i := range 100 {
		chains[i].Cluster = "family"
	}
	visits := map[string]int{}
	for _, e := range slices.Concat(newSchedule(chains, false, 1).epoch(1)...) {
		visits[e.(*example).Cluster]++
	}
	if visits[""] != 1 || visits["family"] < 2 || visits["family"] > 10 {
		t.Errorf("visits are %v", visits)
	}
}

func TestLendProfiles(t *testing.T) {
	donor := func(residues protein.Residues) protein.Sequence {
		return protein.Sequence{Residues: residues, Profile: make(protein.Profile, len(residues))}
	}
	chains := []protein.Chain{
		{Sequence: protein.Sequence{Residues: "MKVLA"}, States: "CEEEC", Cluster: "a"},
		{Sequence: protein.Sequence{Residues: "GSAEELK"}, States: "CCHHHHT", Cluster: "b"},
	}
	var got []string
	for _, c := range LendProfiles(chains, []protein.Sequence{donor("MKVLA"), donor("AEELK"), donor("LAGS"), donor("MKVLA")}) {
		got = append(got, fmt.Sprint(c.Residues, " ", c.States, " ", c.Cluster, " ", len(c.Profile)))
	}
	want := []string{"MKVLA CEEEC a 5", "GSAEELK CCHHHHT b 0", "AEELK HHHHT b 5", "MKVLA CEEEC a 5"}
	if !slices.Equal(got, want) || chains[0].Profile != nil {
		t.Errorf("got %q, want %q and the argument unchanged", got, want)
	}
}
