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
	examples := make([]hmm.Example, len(chains))
	for i, c := range chains {
		if s.Reduction != "" {
			c.States = c.States.Reduce(s.Reduction)
		}
		examples[i] = hmm.Example{ID: c.ID, Residues: c.Residues, Labels: start.Relabel(string(c.States))}
	}
	training := start.Design().Training
	training.Seed, training.Threads = s.Seed, s.Threads
	fitted, err := training.Fit(ctx, start, examples) // the template has a path for any labels
	return structureHMM{fitted.Model}, err
}

func decodeStructureHMM(data []byte) (structureHMM, error) {
	model, err := hmm.Decode(data)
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
