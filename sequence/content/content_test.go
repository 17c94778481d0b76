package content

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"pleat/sequence"
	"pleat/sequence/protein"
)

// letterReader is sure that A is helix, V is strand and all else is coil.
type letterReader struct{}

func (letterReader) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	probabilities := make([]float32, len(seq.Residues)*len(alphabet))
	for i, letter := range seq.Residues {
		probabilities[i*len(alphabet)+alphabet.Index("CHE"[strings.IndexRune("AV", letter)+1])] = 1
	}
	return sequence.FromProbabilities(alphabet, probabilities), nil
}

// chains follow letterReader, except that each A is unresolved one time in five.
func chains(count int, seed uint64) []protein.Chain {
	random := rand.New(rand.NewPCG(seed, 0))
	all := make([]protein.Chain, count)
	for i := range all {
		var residues, states []byte
		helix := random.Float64()
		for range 20 + random.IntN(400) {
			k := 1 + random.IntN(2)
			if random.Float64() < helix {
				k = 3 * (random.IntN(5) / 4)
			}
			residues, states = append(residues, "AVGA"[k]), append(states, "HECX"[k])
		}
		all[i] = protein.Chain{Sequence: protein.Sequence{Residues: protein.Residues(residues)}, States: protein.States(states)}
	}
	return all
}

func fractions(t *testing.T, m *Model, residues ...protein.Residues) protein.Fractions {
	var predictions []sequence.Prediction
	for _, r := range residues {
		p, _ := letterReader{}.Predict(protein.Sequence{Residues: r}, protein.Eight)
		predictions = append(predictions, p)
	}
	f, err := m.Predict(predictions...)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestCorrectsTheBiasAndCoversNewChains(t *testing.T) {
	fitted, err := Options{letterReader{}}.Fit(t.Context(), chains(600, 1))
	if err != nil {
		t.Fatal(err)
	}
	data, _ := fitted.MarshalBinary()
	m, err := Decode(data)
	if err != nil || !reflect.DeepEqual(m, fitted) {
		t.Fatalf("the file gave %+v, %v", m, err)
	}
	long, short := fractions(t, m, protein.Residues(strings.Repeat("AAVG", 100)))[0], fractions(t, m, protein.Residues(strings.Repeat("AAVG", 6)))[0]
	if math.Abs(long.Value-0.4) > 0.01 || short.HalfWidth < 1.5*long.HalfWidth {
		t.Errorf("half A gives %+v for a long chain and %+v for a short one", long, short)
	}
	covered := 0
	for _, c := range chains(1000, 2) {
		if fractions(t, m, c.Residues)[0].Holds(c.States.Composition().Of(protein.Helix)) {
			covered++
		}
	}
	if covered < 925 || covered > 975 {
		t.Errorf("%d of 1000 intervals hold the truth", covered)
	}
	one, two := fractions(t, m, "AAVGAAVG"), fractions(t, m, "AAVGAAVG", "AAVGAAVG")
	if !reflect.DeepEqual(one, two) {
		t.Errorf("a monomer gives %+v and its dimer %+v", one, two)
	}
}

func TestRefusals(t *testing.T) {
	if _, err := (Options{letterReader{}}).Fit(t.Context(), chains(10, 1)); err == nil {
		t.Error("ten chains were enough")
	}
	three, _ := letterReader{}.Predict(protein.Sequence{Residues: "AV"}, protein.Three)
	if _, err := new(Model).Predict(three); err == nil {
		t.Error("three states gave a turn fraction")
	}
}
