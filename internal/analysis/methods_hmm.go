package analysis

import (
	"context"
	"fmt"
	"strings"

	"pleat/hmm"
	"pleat/hmm/templates"
	"pleat/sequence"
	"pleat/sequence/protein"
)

var hmmMethods = []sequenceMethod{stored(sequenceMethod{
	Name: hmm.FileKind, Summary: "a hidden Markov model; pleat hmm builds others", Sketched: true, Fit: fitStructureHMM,
}, hmm.FileKind, decodeStructureHMM)}

// structureHMM predicts with a model whose labels are H, E and C.
type structureHMM struct{ *hmm.Model }

func fitStructureHMM(ctx context.Context, chains []protein.Chain, s Settings) (sequence.Predictor, error) {
	start, err := templates.Model(templates.HelixStrandCoil)
	if err != nil {
		return nil, err
	}
	return structureHMM{start}.fit(ctx, chains, s)
}

// SequenceDesign returns the method that trains an HMM of the user's design.
func SequenceDesign(name string, design hmm.Design) (Method[protein.Chain, sequence.Predictor], error) {
	start, err := asStructureHMM(design.Build())
	return sequenceMethod{Name: name, Fit: start.fit}, err
}

// fit trains a new model, starting from m.
func (m structureHMM) fit(ctx context.Context, chains []protein.Chain, s Settings) (sequence.Predictor, error) {
	examples := make([]hmm.Example, len(chains))
	for i, c := range chains {
		if s.Reduction != "" {
			c.States = c.States.Reduce(s.Reduction)
		}
		examples[i] = hmm.Example{ID: c.ID, Residues: c.Residues, Labels: m.Relabel(string(c.States))}
	}
	training := m.Design().Training
	training.Seed, training.Threads = s.Seed, s.Threads
	fitted, err := training.Fit(ctx, m.Model, examples)
	return structureHMM{fitted.Model}, err
}

func decodeStructureHMM(data []byte) (structureHMM, error) { return asStructureHMM(hmm.Decode(data)) }

func asStructureHMM(model *hmm.Model, err error) (structureHMM, error) {
	if err == nil && hmm.SetOf(model.Labels())&^hmm.SetOf(string(protein.Three)) != 0 {
		err = fmt.Errorf("this HMM has the labels %s, and H, E and C are needed here; use pleat hmm decode", model.Labels())
	}
	return structureHMM{model}, err
}

func (m structureHMM) MarshalBinary() ([]byte, error) { return m.Encode() }

func (m structureHMM) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	if alphabet != protein.Three {
		return sequence.Prediction{}, sequence.ErrThreeStatesOnly
	}
	decoded, err := HMMDecoder{Model: m.Model, Decoder: m.Design().Decoder}.Decode(seq)
	if err != nil {
		return sequence.Prediction{}, err
	}
	labels := m.Labels()
	p := sequence.Prediction{Alphabet: alphabet, States: protein.States(decoded.Labels), Probabilities: make([]float32, len(alphabet)*len(seq.Residues))}
	for k := range len(alphabet) {
		column := strings.IndexByte(labels, alphabet[k])
		for i := 0; column >= 0 && i < len(seq.Residues); i++ {
			p.Row(i)[k] = decoded.Probabilities[i*len(labels)+column]
		}
	}
	return p, nil
}
