package vsm

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pleat/internal/modelfile"
)

// Space maps word counts to vectors. It is immutable and safe for concurrent use.
//
// A document's column of the matrix W has w(i) = (1 − e(i))·c(i)/n, where c(i)
// counts word i, n counts all its words, and e(i) is the word's entropy over the
// corpus, from 0 to 1 (Bellegarda 2000). With W = U·S·Vᵀ, latent semantic
// analysis keeps a column's coordinates along the first columns of U.
type Space struct {
	rank    int       // 0 for the plain space
	weights []float64 // 1 − e(i)
	axes    []float64 // the columns of U, one after another
}

// NewSpace fits a space to the word counts of a corpus. Rank 0 keeps the plain space.
func NewSpace(corpus [][]float64, rank int) (*Space, error) {
	if len(corpus) < 2 {
		return nil, errors.New("a vector space needs at least two labelled stretches")
	}
	words := len(corpus[0])
	if rank < 0 || rank > words {
		return nil, fmt.Errorf("the rank is %d, and the vocabulary has %d words; lower --rank", rank, words)
	}
	s := &Space{rank: rank, weights: entropyWeights(corpus)}
	// U holds the eigenvectors of W·Wᵀ, which is tiny however large the corpus.
	gram, column := make([]float64, words*words), make([]float64, words)
	for _, counts := range corpus {
		for i, w := range s.weigh(column, counts) {
			if w != 0 {
				floats.AddScaled(gram[i*words:][:words], w, column)
			}
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(words, gram), true) {
		return nil, errors.New("the word matrix has no decomposition")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	for k := words - 1; k >= 0; k-- {
		axis := mat.Col(nil, k, &vectors)
		if floats.Max(axis) < -floats.Min(axis) {
			floats.Scale(-1, axis)
		}
		s.axes = append(s.axes, axis...)
	}
	return s, nil
}

// entropyWeights uses −Σ (c/t)·ln(c/t) = ln t − (Σ c·ln c)/t, for a word's total t.
func entropyWeights(corpus [][]float64) []float64 {
	totals, weights := make([]float64, len(corpus[0])), make([]float64, len(corpus[0]))
	for _, counts := range corpus {
		for i, c := range counts {
			if totals[i] += c; c > 0 && c != 1 {
				weights[i] += c * math.Log(c)
			}
		}
	}
	for i, total := range totals {
		if total > 0 {
			weights[i] = 1 - (math.Log(total)-weights[i]/total)/math.Log(float64(len(corpus)))
		}
	}
	return weights
}

func (s *Space) weigh(dst, counts []float64) []float64 {
	floats.MulTo(dst, counts, s.weights)
	if n := floats.Sum(counts); n > 0 {
		floats.Scale(1/n, dst)
	}
	return dst
}

// Rank returns the number of latent dimensions, or 0 for the plain space.
func (s *Space) Rank() int { return s.rank }

// Axis returns each word's loading on a latent dimension, counted from 0. Do not modify it.
func (s *Space) Axis(k int) []float64 { return s.axes[k*len(s.weights):][:len(s.weights)] }

// Vector returns a document's direction, of unit length. That of a document with no words is zero.
func (s *Space) Vector(counts []float64) []float64 {
	if s.rank > 0 {
		return Unit(s.Latent(counts, s.rank))
	}
	return Unit(s.weigh(make([]float64, len(counts)), counts))
}

// Latent returns the first coordinates of a document's unit column along U.
func (s *Space) Latent(counts []float64, dimensions int) []float64 {
	column, latent := Unit(s.weigh(make([]float64, len(counts)), counts)), make([]float64, dimensions)
	for k := range min(dimensions, len(column)) {
		latent[k] = floats.Dot(column, s.Axis(k))
	}
	return latent
}

// Unit scales a vector to length 1 in place, unless it is zero, and returns it.
func Unit(vector []float64) []float64 {
	if squared := floats.Dot(vector, vector); squared > 0 {
		floats.Scale(1/math.Sqrt(squared), vector)
	}
	return vector
}

// Arrays returns the space's part of a model file.
func (s *Space) Arrays() []modelfile.Array {
	return []modelfile.Array{modelfile.Float64s("word weights", s.weights), modelfile.Float64s("axes", s.axes)}
}

// DecodeSpace reads the Arrays of a space of the given size.
func DecodeSpace(file *modelfile.File, words, rank int) (*Space, error) {
	weights, err1 := file.Float64s("word weights", words)
	axes, err2 := file.Float64s("axes", words*words)
	return &Space{rank, weights, axes}, errors.Join(err1, err2)
}
