package analysis

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pleat/cd"
	"pleat/cd/mixture"
	"pleat/eval/compare"
	"pleat/eval/evaltest"
	"pleat/sequence/dssp"
	"pleat/sequence/protein"
)

// Each SP175 spectrum is read by a CD model fitted without it.
func TestStructureVerdictOnTrueAndFalsePairs(t *testing.T) {
	t.Parallel()
	references := realReferences(t, "smp180", "disordered")
	unfolded := slices.DeleteFunc(realReferences(t, "sdp48"), func(r cd.Reference) bool { return !r.Unfolded() })
	shipped := must(NewComparer())
	tallies := map[string]tally{}
	count := func(name string, c Comparer, s cd.Spectrum, shapeOnly bool, truth protein.Composition) {
		evidence := must(c.evidence(Spectrum{Prepared: cd.Prepared{Spectrum: s, ShapeOnly: shapeOnly}}, nil))
		if tallies[name] == nil {
			tallies[name] = tally{}
		}
		tallies[name][must(c.Combined.JudgeStructure(evidence, compare.Structure{Assigned: truth, Completed: truth, Known: 1})).Verdict]++
	}
	var points, inBand, expectedSquares, averageSquares float64
	for i, r := range references[:sp175Proteins] {
		c, others := shipped, slices.Delete(slices.Clone(references), i, i+1)
		c.CD = must(mixture.Options{}.Fit(t.Context(), others))
		count("true pairs", c, r.Spectrum, false, r.Composition)
		count("true pairs to 200 nm", c, r.Spectrum.Cut(cd.Range{Low: 200, High: 240}), false, r.Composition)
		count("true pairs by shape", c, r.Spectrum, true, r.Composition)
		for k := i % 5; k < sp175Proteins; k += 5 { // a fifth of the pairs
			if other := references[k].Composition; math.Abs(other.Of(protein.Helix)-r.Composition.Of(protein.Helix)) >= 0.25 {
				count("helix differs by 0.25", c, r.Spectrum, false, other)
			}
		}
		count("unfolded", shipped, unfolded[i%len(unfolded)].Spectrum, false, r.Composition)

		e := must(c.CD.Expect(r.Composition))
		for nm := e.Mean.Range().Low; nm <= e.Mean.High; nm++ {
			value, average := r.Spectrum.At(nm), 0.0
			for _, other := range others {
				average += other.Spectrum.At(nm) / float64(len(others))
			}
			if points++; e.Low.At(nm) <= value && value <= e.High.At(nm) {
				inBand++
			}
			expectedSquares += math.Pow(value-e.Mean.At(nm), 2)
			averageSquares += (value - average) * (value - average)
		}
	}
	for name, limits := range map[string][2]float64{
		"true pairs": {0, 0.06}, "true pairs to 200 nm": {0, 0.1}, "true pairs by shape": {0, 0.1},
		"helix differs by 0.25": {0.9, 1}, "unfolded": {0.9, 1},
	} {
		if t.Logf("%s: %v", name, tallies[name]); !(tallies[name].flagged() >= limits[0] && tallies[name].flagged() <= limits[1]) {
			t.Errorf("%s: %.3f flagged, want %.3f", name, tallies[name].flagged(), limits)
		}
	}
	t.Logf("expected spectra: RMSD %.2f Δε against %.2f for the average; the band holds %.3f", math.Sqrt(expectedSquares/points), math.Sqrt(averageSquares/points), inBand/points)
	if inBand/points < 0.93 || inBand/points > 0.99 || expectedSquares > averageSquares/3 {
		t.Fail()
	}
}

func TestConstructIsLaidAlongTheChainsOfACleavedProtein(t *testing.T) {
	const first, second = "KVFGRCELAAAMKRHGLDNYRGYSLGNW", "ESNFNTQATNRNTDGSTDYGILQINSRW"
	chain := func(id, residues, states string) dssp.Chain {
		return dssp.Chain{AuthorID: id, Chain: protein.Chain{Sequence: protein.Sequence{Residues: protein.Residues(residues)}, States: protein.States(states)}}
	}
	helix, strand := strings.Repeat("H", len(first)), strings.Repeat("E", len(second))
	model := chain("C", second, strand)
	model.Confidence = slices.Repeat([]float64{90}, len(second))
	model.Confidence[2] = 50
	chains := []dssp.Chain{chain("A", first, "XXXX"+helix[4:]), chain("B", first, helix), model, chain("D", "PPPPPPPPPP", "CCCCCCCCCC")}
	laid := must(layChain(protein.Residues("MHHH"+strings.Replace(first, "M", "L", 1)+"GG"+second), chains))
	if laid.States != protein.States("XXXX"+helix+"XX"+strand) || len(laid.Matches) != 2 || !slices.Equal(laid.Matches[1].Mutations, []string{"M16L"}) ||
		slices.Index(laid.Unsure, true) != 4+len(first)+2+2 {
		t.Errorf("got %+v", laid)
	}

	if got := (Assigned{Chains: []dssp.Chain{chains[0], chains[0], chains[1], chains[1], model, model}}).Construct(); len(got) != 3 {
		t.Errorf("two copies of a 2:1 complex give %d chains", len(got))
	}
}

func TestCompareShowsTheStatesThatPredictGives(t *testing.T) {
	seq := protein.Sequence{ID: "a", Residues: "MKKVLVITDDEELLKELKELLEKEGYEVVTASNGEEALEKIKEEKPDLVLLD"}
	comparer := must(NewComparer())
	got, _, err := comparer.Analyse(Witnesses{Chains: []protein.Sequence{seq}})
	if want := must(comparer.Predictor.Predict(seq, protein.Three)); err != nil || !reflect.DeepEqual(got.Chains[0].Prediction, want) {
		t.Errorf("got %v, %v; want %v", got.Chains, err, want)
	}
}

func TestPartsInAnotherOrderAreFound(t *testing.T) {
	chains := evaltest.Simulate(1, 2)
	a, b := chains[0], chains[1]
	n, solved := len(a.Residues), []dssp.Chain{{Chain: a}}
	unknown := func(count int) protein.States { return protein.States(strings.Repeat("X", count)) }
	for name, want := range map[string]struct {
		residues protein.Residues
		states   protein.States
	}{
		"permuted":         {a.Residues[n/3:] + a.Residues[:n/3], a.States[n/3:] + a.States[:n/3]},
		"tandem":           {a.Residues + "GGSGG" + a.Residues + a.Residues, a.States + unknown(5) + a.States + a.States},
		"unrelated domain": {a.Residues + b.Residues, a.States + unknown(len(b.Residues))},
		"related domain":   {a.Residues + evaltest.Mutate(1, a.Residues, 0.4), a.States + unknown(n)},
	} {
		if laid, err := layChain(want.residues, solved); err != nil || laid.States != want.states {
			t.Errorf("%s: got %s, %v; want %s", name, laid.States, err, want.states)
		}
	}
}
