// Package classic holds the three methods of CDPro (Sreerama and Woody, 2000):
// SELCON3, CDSSTR and CONTIN-LL. Each solves for a spectrum's fractions on many
// subsets of a reference set, and averages the solutions that pass its rules.
//
// Unlike the originals, we clip the answer at zero and scale it to sum to one,
// and take its intervals from leave-one-out errors on the references.
package classic

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"pleat/cd"
	"pleat/internal/conformal"
	"pleat/sequence/protein"
)

// Method names one of the three.
type Method string

// The methods.
const (
	SELCON3  Method = "selcon3"
	CDSSTR   Method = "cdsstr"
	CONTINLL Method = "contin-ll"
)

// Options configures fitting.
type Options struct {
	Method  Method
	Seed    uint64 // of CDSSTR's draws
	Threads int    // that share the leave-one-out runs; it changes no result
}

// minReferences leaves CDSSTR a choice of subsets when one protein is held out.
const minReferences = subsetSize + 2

// Model is a reference set and a method. It is safe for concurrent use.
type Model struct {
	options    Options
	references []cd.Reference
	span       cd.Range
	classes    int // how many of protein.Classes are reported
	// bounds has an entry for each of cd.CalibrationRanges(span), computed on first use.
	bounds []func() []float64
}

// Fit returns a new model, which keeps the references. It takes no time: the
// leave-one-out errors for a range are found when a spectrum first needs them.
func (o Options) Fit(_ context.Context, references []cd.Reference) (*Model, error) {
	if !slices.Contains([]Method{SELCON3, CDSSTR, CONTINLL}, o.Method) {
		return nil, fmt.Errorf("there is no classic method %q", o.Method)
	}
	span, err := cd.SharedRange(references)
	if err != nil {
		return nil, err
	}
	if len(references) < minReferences {
		return nil, fmt.Errorf("there are %d reference proteins, and at least %d are needed", len(references), minReferences)
	}
	m := &Model{options: o, references: slices.Clone(references), span: span, classes: cd.KnownClasses(references)}
	for _, r := range cd.CalibrationRanges(span) {
		m.bounds = append(m.bounds, sync.OnceValue(func() []float64 { return m.boundsFor(r) }))
	}
	return m, nil
}

// Predict returns the fractions of a spectrum in Δε, with their intervals.
func (m *Model) Predict(s cd.Spectrum) (cd.Estimate, error) {
	estimate, err := m.PredictPoint(s)
	if err != nil {
		return estimate, err
	}
	for i, halfWidth := range m.bounds[cd.CalibrationFor(m.span, estimate.Fit.Range())]() {
		f := &estimate.Fractions[i]
		*f = protein.NewFraction(f.Class, f.Value, halfWidth)
	}
	if len(m.references) < conformal.MinScores {
		estimate.Warnings = append(estimate.Warnings, fmt.Sprintf("a 95%% interval needs %d reference proteins, so every interval is 0-1", conformal.MinScores))
	}
	return estimate, nil
}

// PredictPoint implements cd.PointEstimator.
func (m *Model) PredictPoint(s cd.Spectrum) (cd.Estimate, error) {
	s, err := s.Within(m.span)
	if err != nil {
		return cd.Estimate{}, err
	}
	p := newProblem(s, m.references)
	if len(p.spectra) <= subsetSize {
		return cd.Estimate{}, fmt.Errorf("only %d reference proteins differ from the spectrum, and %d are needed", len(p.spectra)-1, subsetSize)
	}
	solutions, warnings, err := m.solve(p)
	if err != nil {
		return cd.Estimate{}, err
	}
	for _, name := range p.identical {
		warnings = append(warnings, fmt.Sprintf("the reference %q is this very spectrum, so it was left out", name))
	}
	answer := mean(solutions)
	const shown = 3
	return cd.Estimate{
		Fractions: cd.NewFractions(cd.Normalise(answer.composition), slices.Repeat([]float64{1}, m.classes)),
		Fit:       cd.Spectrum{High: s.High, Values: answer.fit},
		Nearest:   slices.Clone(p.neighbours[:shown]),
		Solutions: len(solutions),
		Warnings:  warnings,
	}, nil
}

// solve returns the solutions to average. There is at least one, or an error.
func (m *Model) solve(p *problem) (solutions []solution, warnings []string, err error) {
	switch m.options.Method {
	case SELCON3:
		return p.selcon3()
	case CDSSTR:
		return p.cdsstr(m.options.Seed, m.classes)
	}
	return p.continLL()
}
