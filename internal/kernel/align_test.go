package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomLetters(rng *rand.Rand, n int) []uint8 {
	letters := make([]uint8, n)
	for i := range letters {
		letters[i] = uint8(rng.IntN(len(Substitutions{})))
	}
	return letters
}

// randomSubstitutions favours matches, and has scores from -spread to spread.
func randomSubstitutions(rng *rand.Rand, spread int) *Substitutions {
	var s Substitutions
	for a := range s {
		for b := range s {
			s[a][b] = int8(rng.IntN(3*spread/2) - spread)
		}
		s[a][a] = int8(spread)
	}
	return &s
}

func TestWindowScoresAgreeWithGo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for count := range 100 {
		text, s, start := randomLetters(rng, 100), randomSubstitutions(rng, 4+count), []int8{-128, 0}[count%2]
		centres := make([]int32, count)
		for n := range centres {
			centres[n] = int32(WindowReach + rng.IntN(len(text)-2*WindowReach+1))
		}
		query, got, want := (*Window)(text[30:]), make([]int16, count+1), make([]int16, count+1)
		ScoreWindows(got, query, text, centres, s, start)
		scoreWindowsGo(want, query, text, centres, s, start)
		if !slices.Equal(got, want) {
			t.Fatalf("%d windows: got %v, want %v", count, got, want)
		}
	}
}

func TestBandScoresAgreeWithGo(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for count := range 100 {
		query, s := randomLetters(rng, 1+rng.IntN(200)), randomSubstitutions(rng, 6)
		g, got := Gaps{int8(rng.IntN(12)), int8(1 + rng.IntN(2))}, make([]Band, count)
		for n := range got {
			got[n] = Band{Target: randomLetters(rng, rng.IntN(200)), Diagonal: rng.IntN(500) - 250, Score: -1}
			if n%3 == 0 { // a relative, with an insertion, whose score may not fit in a byte
				got[n] = Band{Target: slices.Insert(slices.Clone(query), rng.IntN(len(query)), randomLetters(rng, rng.IntN(30))...), Diagonal: rng.IntN(20)}
			}
		}
		want := slices.Clone(got)
		ScoreBands(got, query, s, g)
		scoreBandsGo(want, query, s, g)
		for n := range want {
			if got[n].Score != want[n].Score {
				t.Fatalf("band %d of %d: got %d, want %d", n, count, got[n].Score, want[n].Score)
			}
		}
	}
}
