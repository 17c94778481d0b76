package analysis

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"pleat/cd"
	"pleat/sequence/protein"
)

// Witnesses is whatever a user has of one protein. Any of them may be missing.
type Witnesses struct {
	Recipe    Recipe
	Sample    *Sample
	Chains    []protein.Sequence
	Structure *Assigned
}

// ErrNothingGiven reports Witnesses with none.
var ErrNothingGiven = errors.New("give a spectrum, a sequence or a structure")

// Analyse says all that the witnesses allow. There is a verdict only if they
// include a spectrum and something to compare it with.
func (c Comparer) Analyse(w Witnesses) (result Comparison, failures []error, err error) {
	switch {
	case w.Sample == nil:
		result, err = c.withoutSpectrum(w)
	case w.Structure != nil:
		result, failures, err = c.CompareStructure(w.Recipe, *w.Sample, w.Chains, *w.Structure)
	case w.Chains != nil:
		result, failures, err = c.Compare(w.Recipe, *w.Sample, w.Chains)
	default:
		failures, err = c.addSpectrum(&result, w.Recipe, *w.Sample)
	}
	if err == nil {
		err = result.annotate()
	}
	return result, failures, err
}

func (c Comparer) withoutSpectrum(w Witnesses) (result Comparison, err error) {
	if w.Chains == nil && w.Structure == nil {
		return result, ErrNothingGiven
	}
	if w.Chains, err = constructOf(w.Chains, w.Structure); err != nil {
		return result, err
	}
	if _, err := c.addSequence(&result, w.Chains); err != nil || w.Structure == nil {
		return result, err
	}
	witness, err := c.addStructure(&result, *w.Structure)
	result.Sources = append(result.Sources, SourceEstimate{"structure", witness.Fractions()})
	return result, err
}

// annotate adds each chain's membrane topology and structural class.
func (c *Comparison) annotate() (err error) {
	for i := range c.Chains {
		chain := &c.Chains[i]
		if chain.Topology, err = PredictTopology(chain.Sequence); err != nil {
			return fmt.Errorf("record %q: %w", chain.ID, err)
		}
		if chain.Class, err = ClassOf(chain.Sequence); err != nil {
			return fmt.Errorf("record %q: %w", chain.ID, err)
		}
	}
	return nil
}

// SequenceWarnings lists what is doubtful about the sequence and the structure.
func (c Comparison) SequenceWarnings() []string {
	var warnings []string
	for _, chain := range c.Chains {
		const shortest = 20 // residues; the training set has next to nothing shorter
		if len(chain.Residues) < shortest {
			warnings = append(warnings, fmt.Sprintf("%s has only %d residues; the models are of proteins, and their intervals may not hold for a peptide", chain.ID, len(chain.Residues)))
		}
		if cut := chain.Topology.Topology.Cleavage(); cut > 0 {
			warnings = append(warnings, fmt.Sprintf("%s seems to still carry a signal peptide (residues 1-%d), which the purified protein probably lacks; if so, remove it and compare again", chain.ID, cut))
		}
	}
	if c.Structure != nil {
		warnings = append(warnings, c.Structure.Warnings...)
	}
	return slices.Compact(warnings)
}

// HasSpectrum reports whether CD is set.
func (c Comparison) HasSpectrum() bool { return len(c.CD.Methods) > 0 }

// Name is that of the spectrum's sample, or else of the first chain.
func (c Comparison) Name() string {
	if c.HasSpectrum() {
		return c.CD.Sample
	}
	return c.Chains[0].ID
}

// OneSample returns the one sample that files hold. Several files are repeats.
func OneSample(samples []Sample) (Sample, error) {
	var repeats []cd.Measurement
	for _, s := range samples {
		switch m := s.Source; {
		case len(m.Conditions) > 1:
			return s, fmt.Errorf("%s is a melt or a titration of %s, not one spectrum; choose one with --column", m.File, m.ListSamples())
		case len(m.Samples) > 1:
			return s, fmt.Errorf("%s holds %s; choose one with --column, or use --average if they are repeats", m.File, m.ListSamples())
		}
		repeats = append(repeats, *s.Source)
	}
	pooled, err := cd.Pool(repeats...)
	if err != nil {
		return Sample{}, err
	}
	return Sample{Sample: pooled.Samples[0], Label: samples[0].Label, Source: &pooled}, nil
}

// ReadProtein returns the chains of one protein. Several records are an error
// unless they are said to form a complex.
func ReadProtein(r SequenceReader, file string, isComplex bool) ([]protein.Sequence, error) {
	var chains []protein.Sequence
	for residues := 0; ; {
		seq, err := r.Read()
		switch residues += len(seq.Residues); {
		case errors.Is(err, io.EOF):
			return chains, nil
		case err != nil:
			return nil, err
		case len(chains) > 0 && !isComplex:
			return nil, fmt.Errorf("%s has several records (%q, %q, ...); keep the one that was measured, or pass --chains if they form one complex", file, chains[0].ID, seq.ID)
		case residues > protein.MaxResidues:
			return nil, fmt.Errorf("%s: the chains have more than the limit of %d residues; list each different chain in proportion", file, protein.MaxResidues)
		}
		chains = append(chains, seq)
	}
}
