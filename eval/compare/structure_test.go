package compare

import (
	"testing"

	"pleat/sequence/protein"
)

func TestAStructureNeverLeavesTheVerdictBetterThanItsOwn(t *testing.T) {
	for verdicts, want := range map[[2]Verdict]Verdict{ // of the sequence, then the structure
		{Agree, Agree}: Agree, {Agree, Inconclusive}: Inconclusive, {Agree, Disagree}: Disagree,
		{Inconclusive, Agree}: Inconclusive, {Inconclusive, Inconclusive}: Inconclusive, {Inconclusive, Disagree}: Disagree,
		{Disagree, Agree}: Inconclusive, {Disagree, Inconclusive}: Disagree, {Disagree, Disagree}: Disagree,
	} {
		got := Judgement{Verdict: verdicts[0], Combined: protein.Fractions{{}}}.With(StructureJudgement{Verdict: verdicts[1]})
		if got.Verdict != want || (got.Combined != nil) != (want == Agree) {
			t.Errorf("%v give %+v, want %s", verdicts, got, want)
		}
	}
}

func TestWhatAStructureLacksMayBeAsPredicted(t *testing.T) {
	composition := func(helix float64) protein.Composition {
		return protein.NewComposition([]float64{helix, 0.1, 0.1, 0.8 - helix})
	}
	var reading Reading
	for _, class := range protein.Summary {
		reading.IfFolded = append(reading.IfFolded, protein.NewFraction(class, composition(0.6).Of(class), 0.1))
	}
	for s, want := range map[Structure]Verdict{
		{Assigned: composition(0.5), Completed: composition(0.5), Known: 1}:                Agree,
		{Assigned: composition(0.3), Completed: composition(0.3), Known: 1}:                Disagree,
		{Assigned: composition(0.3), Completed: composition(0.55), Known: 0.6}:             Agree,
		{Assigned: composition(0.1), Completed: composition(0.6), Known: 0.3}:              Inconclusive,
		{Assigned: composition(0.6), Completed: composition(0.6), Known: 1, Foreign: true}: Inconclusive,
	} {
		if got, err := (&Model{}).JudgeStructure(Evidence{Shape: reading}, s); err != nil || got.Verdict != want {
			t.Errorf("%+v gives %+v, %v; want %s", s, got, err, want)
		}
	}
}
