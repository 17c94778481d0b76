package membrane

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pleat/hmm"
	"pleat/internal/input"
	"pleat/sequence/protein"
)

//go:embed design.yaml
var designYAML string

// HMMOptions configures the training of a plain hidden Markov model.
type HMMOptions struct {
	// Design, if set, replaces the built-in one. It carries its own training
	// settings and decoder.
	Design  *hmm.Design
	Threads int
}

// HMM is a hidden Markov model trained by labelled Baum-Welch.
type HMM struct {
	grammar     grammar
	unexplained []string
}

// mostSolubleResidues is how much is learnt from a protein with no membrane
// segment. The rest would repeat one lesson, and take most of the time.
const mostSolubleResidues = 250

// Fit returns a model. It does not modify chains.
func (o HMMOptions) Fit(ctx context.Context, chains []Chain) (*HMM, error) {
	builtIn := o.Design == nil
	if builtIn {
		design, err := hmm.ReadDesign(strings.NewReader(designYAML), "design.yaml")
		if err != nil {
			return nil, err
		}
		o.Design = &design
	}
	g, err := untrained(*o.Design)
	if err != nil {
		return nil, err
	}
	training, examples, inMembrane := o.Design.Training, make([]hmm.Example, len(chains)), false
	for i, c := range chains {
		n := len(c.Residues)
		if len(c.Topology) != n {
			return nil, &protein.RecordError{ID: c.ID, Err: errors.New("it needs one label for each residue")}
		}
		if c.Topology.Class().InMembrane() {
			inMembrane = true
		} else {
			n = min(n, mostSolubleResidues)
		}
		examples[i] = hmm.Example{ID: c.ID, Residues: c.Residues[:n], Allowed: g.allow(c.Topology[:n], training.Slack)}
	}
	if !inMembrane {
		return nil, errors.New("no training protein has a membrane helix (M) or strand (B)")
	}
	training.Threads = o.Threads
	fitted, err := training.Fit(ctx, g.Model, examples)
	if err != nil {
		return nil, err
	}
	m := &HMM{grammar: g}
	m.grammar.Model = fitted.Model
	for _, u := range fitted.Unexplained {
		m.unexplained = append(m.unexplained, u.ID)
	}
	if builtIn {
		m.grammar.Model, err = evenFarLoops(fitted.Model)
	}
	return m, err
}

// CheckDesign reports a mistake in a design, or labels that describe no topology.
func CheckDesign(design hmm.Design) error {
	_, err := untrained(design)
	return err
}

func untrained(design hmm.Design) (grammar, error) {
	model, err := design.Build()
	if err != nil {
		return grammar{}, err
	}
	g, err := newGrammar(model)
	if err != nil && design.File != "" {
		err = &input.ParseError{File: design.File, Err: err}
	}
	return g, err
}

// farGroup starts the names of the groups of residues far from the membrane.
const farGroup = "far-"

// evenFarLoops gives all long loops the same emissions and the same chance to
// go on. Over a large domain, the slightest difference would outweigh any helix.
func evenFarLoops(model *hmm.Model) (*hmm.Model, error) {
	const stay = 0.993
	p := model.Parameters()
	emissions := func(group string) []float64 {
		return p.Emissions[slices.Index(model.Groups(), farGroup+group)*hmm.Letters:][:hmm.Letters]
	}
	floats.Add(emissions("inside"), emissions("outside"))
	copy(emissions("outside"), emissions("inside"))
	for _, state := range model.States() {
		if loop := model.ArcIndex(state.Name, state.Name); loop >= 0 && strings.HasPrefix(state.Group, farGroup) {
			p.Arcs[loop] = (1 - p.Arcs[loop]) * stay / (1 - stay)
		}
	}
	model.Normalise(p)
	return model.With(p)
}

// Unexplained implements Predictor.
func (m *HMM) Unexplained() []string { return m.unexplained }

// plainGate wants a barrel's strands together, within twice the length of the
// smallest barrels. In a chain as long as titin, chance strands that lie
// thousands of residues apart add up to more than a barrel has.
var plainGate = gate{helices: 0.5, barrelDoubt: 1e-4, barrelSpan: 300}

// Predict implements Predictor.
func (m *HMM) Predict(residues protein.Residues) (Prediction, error) {
	ev := hmm.Evidence{Residues: residues}
	if m.grammar.builtIn() {
		ev.Allowed = plausible(len(residues), true)
	}
	return m.grammar.predict(ev, plainGate)
}
