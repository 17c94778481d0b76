package hmm_test

import (
	"math/rand/v2"
	"testing"

	"pleat/hmm"
	"pleat/hmm/templates"
	"pleat/sequence/protein"
)

func randomResidues(n int, random *rand.Rand) protein.Residues {
	letters := make([]byte, n)
	for i := range letters {
		letters[i] = protein.AminoAcids[random.IntN(hmm.Letters)]
	}
	return protein.Residues(letters)
}

func BenchmarkTMHMM(b *testing.B) {
	const n = 400
	random := rand.New(rand.NewPCG(1, 1))
	m := randomised(must(templates.Model(templates.TMHMM)), random)
	ev := hmm.Evidence{Residues: randomResidues(n, random)}
	scored := ev
	for range n * len(m.Groups()) {
		scored.Scores = append(scored.Scores, float32(random.NormFloat64()))
	}
	measure := func(name string, run func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(n*b.N)/b.Elapsed().Seconds(), "residues/s")
		})
	}
	for _, decoder := range []hmm.Decoder{hmm.Viterbi, hmm.LikeliestLabel, hmm.PosteriorViterbi, hmm.OneBest} {
		measure(string(decoder), func() { must(m.Decode(ev, decoder)) })
	}
	measure("scores", func() { must(m.Decode(scored, hmm.PosteriorViterbi)) })
	measure("counts", func() { must(m.Expect(ev, 1, hmm.Expectations{Counts: m.NewCounts()})) })
}
