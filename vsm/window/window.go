// Package window turns the segment classifier into a predictor of residues: the
// document is a window that slides along the chain, so no boundary is given.
//
// Windows are too many to keep, so each state's are condensed to prototypes by
// spherical k-means in the latent space. The nearest prototypes vote, and a
// logistic regression on the votes of adjacent windows gives probabilities.
package window

import (
	"cmp"
	"slices"

	"pleat/internal/modelfile"
	"pleat/sequence/protein"
	"pleat/vsm"
	"pleat/vsm/logistic"
)

// Kind names this model in a model file.
const Kind = "lsa"

// These were chosen on held-out training chains. Stored models depend on them.
const (
	reach  = 4 // residues on each side of a window's centre
	voters = 64
	spread = 3 // windows on each side whose votes are read
)

const states = len(protein.Three)

// Model is immutable and safe for concurrent use.
type Model struct {
	space      *vsm.Space
	prototypes [][]float64
	labels     []byte // each prototype's place in protein.Three
	index      *vsm.Index
	regression *logistic.Model
}

// counts returns the words of the window around residue i, which count for less towards its edges.
func counts(residues protein.Residues, i int) []float64 {
	words := make([]float64, protein.Unknown+1)
	for j := max(0, i-reach); j <= min(len(residues)-1, i+reach); j++ {
		words[protein.Index(residues[j])] += 1 - float64(max(i-j, j-i))/(reach+1)
	}
	return words[:protein.Unknown]
}

// votes returns each state's share of each window's nearest prototypes, between
// margins of spread windows with no votes.
func (m *Model) votes(residues protein.Residues) []float64 {
	const batch = 960 // bounds the memory for a long chain
	votes := make([]float64, (len(residues)+2*spread)*states)
	for from := 0; from < len(residues); from += batch {
		queries := make([][]float64, min(batch, len(residues)-from))
		for i := range queries {
			queries[i] = m.space.Vector(counts(residues, from+i))
		}
		m.index.Search(queries, voters, func(i int, places []int) {
			var tally [states]int
			for _, place := range places {
				tally[m.labels[place]]++
			}
			for s, count := range tally {
				votes[(spread+from+i)*states+s] = float64(count) / float64(len(places))
			}
		})
	}
	return votes
}

const inputs = (2*spread + 1) * states

// Probabilities returns, for each residue in turn, those of protein.Three.
func (m *Model) Probabilities(residues protein.Residues) []float32 {
	votes, probabilities := m.votes(residues), make([]float32, 0, len(residues)*states)
	for i := range len(residues) {
		for _, p := range m.regression.Predict(votes[i*states:][:inputs]) {
			probabilities = append(probabilities, float32(p))
		}
	}
	return probabilities
}

type settings struct {
	Rank int `json:"rank"`
}

// MarshalBinary returns the model file.
func (m *Model) MarshalBinary() ([]byte, error) {
	arrays := append(m.space.Arrays(), m.regression.Arrays()...)
	return modelfile.Encode(Kind, settings{m.space.Rank()}, append(arrays, modelfile.Bytes("labels", m.labels), modelfile.Float64s("prototypes", slices.Concat(m.prototypes...)))...)
}

// Decode reads a model file.
func Decode(data []byte) (*Model, error) {
	var s settings
	file, err := modelfile.Decode(data, Kind, &s)
	if err != nil {
		return nil, err
	}
	if s.Rank < 1 || s.Rank > protein.Unknown {
		return nil, modelfile.Damagedf("rank %d", s.Rank)
	}
	labels, err1 := file.Bytes("labels")
	prototypes, err2 := file.Float64s("prototypes", len(labels)*s.Rank)
	space, err3 := vsm.DecodeSpace(file, protein.Unknown, s.Rank)
	regression, err4 := logistic.Decode(file, inputs, states)
	if err := cmp.Or(err1, err2, err3, err4); err != nil {
		return nil, err
	}
	if len(labels) == 0 || int(slices.Max(labels)) >= states {
		return nil, modelfile.Damagedf("the prototypes' states")
	}
	m := &Model{space: space, prototypes: slices.Collect(slices.Chunk(prototypes, s.Rank)), labels: slices.Clone(labels), regression: regression}
	m.index = vsm.NewIndex(m.prototypes)
	return m, nil
}
