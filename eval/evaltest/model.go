package evaltest

import (
	"encoding"
	"errors"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"

	"pleat/sequence"
	"pleat/sequence/protein"
)

// Predict returns a model's prediction, and fails the test on an error.
func Predict(t testing.TB, model sequence.Predictor, residues protein.Residues, alphabet protein.Alphabet) sequence.Prediction {
	t.Helper()
	prediction, err := model.Predict(protein.Sequence{Residues: residues}, alphabet)
	if err != nil {
		t.Fatal(err)
	}
	return prediction
}

// Accuracy returns a model's Q3 or Q8 on chains, counted without package eval.
func Accuracy(t testing.TB, model sequence.Predictor, chains []protein.Chain, alphabet protein.Alphabet) float64 {
	t.Helper()
	var right, scored float64
	for _, chain := range chains {
		observed, predicted := chain.States, Predict(t, model, chain.Residues, alphabet).States
		if alphabet == protein.Three {
			observed = observed.Reduce(protein.Standard)
		}
		for i := range len(observed) {
			if observed[i] != protein.Masked {
				scored++
			}
			if observed[i] == predicted[i] {
				right++
			}
		}
	}
	return right / scored
}

// Storable is a predictor with a model file.
type Storable interface {
	sequence.Predictor
	encoding.BinaryMarshaler
}

// CheckModel checks what every model promises: well-formed predictions for
// awkward sequences, the same from many goroutines and after a round trip
// through its file, and an error for a damaged file.
func CheckModel[M Storable](t *testing.T, model M, decode func([]byte) (M, error)) {
	t.Helper()
	data, err := model.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := decode(data)
	if err != nil {
		t.Fatal(err)
	}
	var concurrent sync.WaitGroup
	for _, residues := range []protein.Residues{"", "M", "XXXXXX", "UOBZJ", "MKWVTFI", protein.Residues(strings.Repeat("W", 300)), Simulate(99, 1)[0].Residues} {
		for _, alphabet := range []protein.Alphabet{protein.Three, protein.Eight} {
			want, err := model.Predict(protein.Sequence{Residues: residues}, alphabet)
			if alphabet == protein.Eight && errors.Is(err, sequence.ErrThreeStatesOnly) {
				continue
			}
			if err != nil || !wellFormed(want, len(residues), alphabet) {
				t.Errorf("%q in %s: got %v, %v", residues, alphabet, want, err)
			}
			concurrent.Go(func() {
				if got, err := loaded.Predict(protein.Sequence{Residues: residues}, alphabet); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%q in %s: the loaded model gives %q, %v; want %q", residues, alphabet, got.States, err, want.States)
				}
			})
		}
	}
	concurrent.Wait()

	flipped := append([]byte(nil), data...)
	flipped[len(flipped)-1] ^= 1
	for name, damaged := range map[string][]byte{"empty": nil, "cut": data[:len(data)/2], "flipped": flipped} {
		if _, err := decode(damaged); err == nil {
			t.Errorf("the %s file was accepted", name)
		}
	}
}

func wellFormed(p sequence.Prediction, n int, alphabet protein.Alphabet) bool {
	if p.Alphabet != alphabet || len(p.States) != n || len(p.Probabilities) != n*len(alphabet) {
		return false
	}
	for i := range n {
		sum := 0.0
		for _, value := range p.Row(i) {
			sum += math.Abs(float64(value))
		}
		if alphabet.Index(p.States[i]) < 0 || !(math.Abs(sum-1) < 1e-4) {
			return false
		}
	}
	return true
}
