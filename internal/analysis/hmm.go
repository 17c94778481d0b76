package analysis

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"pleat/hmm"
	"pleat/internal/input"
	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// HMMDecoder labels sequences with a user's model. It is safe for concurrent use.
type HMMDecoder struct {
	Model       *hmm.Model
	Decoder     hmm.Decoder // posterior-Viterbi if empty
	Constraints []hmm.Constraint
}

// HMMDecoding is a sequence, its labels, and how likely each label is.
type HMMDecoding struct {
	protein.Sequence
	hmm.Path
	hmm.Posterior
}

// Decode returns the labels and the posteriors, both under the constraints.
func (d HMMDecoder) Decode(seq protein.Sequence) (HMMDecoding, error) {
	decoded := HMMDecoding{Sequence: seq}
	allowed, err := hmm.Constrain(seq, d.Constraints)
	if err != nil {
		return decoded, err
	}
	evidence := hmm.Evidence{Residues: seq.Residues, Allowed: allowed}
	if decoded.Posterior, err = d.Model.Posterior(evidence); err != nil {
		if allowed != nil {
			err = fmt.Errorf("%w, given the constraints", err)
		}
		return decoded, err
	}
	switch decoder := cmp.Or(d.Decoder, hmm.PosteriorViterbi); decoder {
	case hmm.Viterbi, hmm.OneBest:
		decoded.Path, err = d.Model.Decode(evidence, decoder)
	default:
		decoded.Path, err = d.Model.DecodePosterior(decoded.Probabilities, allowed, decoder)
	}
	return decoded, err
}

// asModelFile returns data and its kind, unless it is a trained HMM's YAML, which it encodes first.
func asModelFile(data []byte) (file []byte, kind string, err error) {
	if kind, err = modelfile.KindOf(data); err == nil || !regexp.MustCompile(`(?m)^arcs *:`).Match(data) {
		return data, kind, err
	}
	model, err := hmm.Read(bytes.NewReader(data), "")
	if located, ok := errors.AsType[*input.ParseError](err); ok { // the caller names the file
		if err = located.Err; located.Line > 0 {
			err = fmt.Errorf("line %d: %w", located.Line, err)
		}
	}
	if err != nil {
		return nil, "", err
	}
	if !model.ReadsResidues() {
		return nil, "", errors.New("this HMM is untrained; run pleat hmm train first")
	}
	file, err = model.Encode()
	return file, hmm.FileKind, err
}

// HMMLengths is the length distribution of a label's runs or of a module.
type HMMLengths struct {
	Part     string // "label" or "module"
	Name     string
	Meaning  string
	Model    hmm.Lengths
	Observed hmm.Lengths // nil for a module, or without examples
}

// MeasureHMM returns the lengths of each label, then of each module whose length can vary.
func MeasureHMM(model *hmm.Model, examples []hmm.Example) []HMMLengths {
	var all []HMMLengths
	design := model.Design()
	for k, label := range []byte(model.Labels()) {
		lengths := HMMLengths{Part: "label", Name: string(label), Model: model.LabelLengths(label)}
		if lengths.Observed, _ = hmm.ObservedLengths(examples, label); k < len(design.Labels) {
			lengths.Meaning = design.Labels[k].Meaning
		}
		if lengths.Model != nil {
			all = append(all, lengths)
		}
	}
	for k, module := range design.Modules {
		if module.Kind != hmm.Chain {
			all = append(all, HMMLengths{Part: "module", Name: module.Name, Meaning: string(module.Kind), Model: model.ModuleLengths(k)})
		}
	}
	return all
}
