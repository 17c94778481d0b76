package network

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pleat/internal/nn"
	"pleat/sequence/protein"
)

// untrained returns a model with random weights, which is as fast as a trained one.
func untrained(t testing.TB, o Options) *Model {
	t.Helper()
	network, err := nn.New(o.shape(), o.shape().RandomWeights(1))
	if err != nil {
		t.Fatal(err)
	}
	return &Model{network: network, temperature: 1}
}

func randomResidues(rng *rand.Rand, length int) protein.Residues {
	letters := make([]byte, length)
	for i := range letters {
		letters[i] = protein.AminoAcids[rng.IntN(aminoAcids)]
	}
	return protein.Residues(letters)
}

func BenchmarkPredict(b *testing.B) {
	model := untrained(b, DefaultOptions())
	for _, length := range []int{15, 300, 35_000} {
		seq := protein.Sequence{Residues: randomResidues(rand.New(rand.NewPCG(1, 1)), length)}
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := model.Predict(seq, protein.Three); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*length)/b.Elapsed().Seconds(), "residues/s")
		})
	}
}

func BenchmarkDecode(b *testing.B) {
	data, err := untrained(b, DefaultOptions()).MarshalBinary()
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := Decode(data); err != nil {
			b.Fatal(err)
		}
	}
}
