package analysis

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pleat/cd"
	"pleat/cd/instrument"
	"pleat/eval/compare"
	"pleat/sequence/protein"
)

func judge(c Comparer, s cd.Spectrum, shapeOnly bool, fromSequence protein.Fractions) compare.Judgement {
	return must(c.Judge(Spectrum{Prepared: cd.Prepared{Spectrum: s, ShapeOnly: shapeOnly}}, fromSequence))
}

// tally counts verdicts.
type tally map[compare.Verdict]int

func (t tally) flagged() float64 {
	return float64(t[compare.Disagree]+t[compare.Inconclusive]) / float64(t[compare.Agree]+t[compare.Disagree]+t[compare.Inconclusive])
}

// Each SP175 spectrum is judged by models fitted without it, beside the shipped
// model's other references. The unfolded spectra are CDPro's, which none has seen.
func TestVerdictOnTrueAndFalsePairs(t *testing.T) {
	t.Parallel()
	references := realReferences(t, "smp180", "disordered")
	unfolded := slices.DeleteFunc(realReferences(t, "sdp48"), func(r cd.Reference) bool { return !r.Unfolded() })
	shipped := must(NewComparer())
	fromSequence := shipped.sequenceCache()
	helical := func(r cd.Reference) bool { return r.Composition.Of(protein.Helix) >= 0.4 }
	beta := func(r cd.Reference) bool {
		return r.Composition.Of(protein.Sheet) >= 0.3 && r.Composition.Of(protein.Helix) < 0.2
	}
	tallies := map[string]tally{}
	count := func(name string, j compare.Judgement) {
		if tallies[name] == nil {
			tallies[name] = tally{}
		}
		if tallies[name][j.Verdict]++; (j.Combined != nil) != (j.Verdict == compare.Agree) {
			t.Errorf("%s: the verdict is %s and the combined estimate %v", name, j.Verdict, j.Combined)
		}
	}
	for i, r := range references[:sp175Proteins] {
		c, own := must(shipped.refit(t.Context(), slices.Delete(slices.Clone(references), i, i+1), fromSequence)), must(fromSequence(r))
		j := judge(c, r.Spectrum, false, own)
		if count("true pairs", j); j.Verdict != compare.Agree {
			t.Logf("%s: %s", r.Name, j.Sentence)
		}
		count("true pairs to 200 nm", judge(c, r.Spectrum.Cut(cd.Range{Low: 200, High: 240}), false, own))
		count("true pairs by shape", judge(c, r.Spectrum, true, own))
		for _, other := range references[:sp175Proteins] {
			if helical(r) && beta(other) || beta(r) && helical(other) {
				count("swapped", judge(c, r.Spectrum, false, must(fromSequence(other))))
			}
		}
		for _, u := range unfolded {
			if helical(r) {
				count("helical, unfolded", judge(shipped, u.Spectrum, false, own))
			} else if beta(r) {
				count("beta, unfolded", judge(shipped, u.Spectrum, false, own))
			}
		}
		if helical(r) {
			count("helical, half the signal", judge(c, r.Spectrum.Scale(0.5), false, own))
			count("helical, twice the signal", judge(c, r.Spectrum.Scale(2), false, own))
		}
	}
	for name, limits := range map[string][2]float64{
		"true pairs": {0, 5.0 / sp175Proteins}, "true pairs to 200 nm": {0, 0.1}, "true pairs by shape": {0, 0.1},
		"swapped": {0.9, 1}, "helical, unfolded": {0.9, 1}, "beta, unfolded": {0.8, 1},
		"helical, half the signal": {0.7, 1}, "helical, twice the signal": {0.7, 1},
	} {
		if t.Logf("%s: %v", name, tallies[name]); !(tallies[name].flagged() >= limits[0] && tallies[name].flagged() <= limits[1]) {
			t.Errorf("%s: %.3f flagged, want %.3f", name, tallies[name].flagged(), limits)
		}
	}
}

func TestOsteopontinIsDisorderedAsItsSequenceSays(t *testing.T) {
	realReferences(t)
	for _, entry := range []string{"CD0001151000", "CD0003667000"} {
		file := must(os.Open(filepath.Join(os.Getenv("PLEAT_DATA"), "cd/pcddb/other", entry+".pcd")))
		defer file.Close()
		m := must(instrument.Read(file, entry))
		samples, _ := Recipe{}.Samples([]cd.Measurement{m})
		c, _, err := must(NewComparer()).Compare(Recipe{}, samples[0], []protein.Sequence{{Residues: must(protein.ParseResidues(m.Sequence))}})
		if err != nil || c.Verdict != compare.Agree || c.Unfolded < 0.9 {
			t.Errorf("%s: %+v, %v, %v", entry, c.Judgement, c.Sources, err)
		}
	}
}
