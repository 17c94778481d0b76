package analysis

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"pleat/cd"
	"pleat/sequence/protein"
)

// defaultConcentrationError applies to millidegrees. Normalised data get none.
const defaultConcentrationError = 0.1

// Recipe is what a user says about their measurements.
type Recipe struct {
	Unit cd.Unit // empty to go by each file
	// UnitOptional admits files in no known unit, for jobs that can do without.
	UnitOptional bool
	Baselines    []cd.Measurement // averaged, then subtracted
	// ownBaselines marks Baselines that each serve only the file that they are a column of.
	ownBaselines bool
	Cuvette      cd.Cuvette
	Disulfides   int // which add to the absorbance at 280 nm
	// ConcentrationError is a relative standard deviation, or nil for the default.
	ConcentrationError *float64
	Range, Zero        cd.Range
	VoltageLimit       *float64 // nil for the instrument's own
	Column             string   // the one sample to take from each file
	Average            bool     // everything given is a repeat of one sample
}

// ForProtein returns r with what the protein's chains, if any, say about its
// cuvette: the residue weight, and the concentration if an absorbance was given.
func (r Recipe) ForProtein(chains []protein.Sequence) (Recipe, error) {
	c := CuvetteFor(r.Cuvette, chains)
	if c.A280 > 0 && len(chains) > 0 {
		var residues strings.Builder
		for _, chain := range chains {
			residues.WriteString(string(chain.Residues))
		}
		if cysteines := strings.Count(residues.String(), "C"); r.Disulfides > cysteines/2 {
			return r, fmt.Errorf("the sequence has %d cysteines, too few for --disulfides %d", cysteines, r.Disulfides)
		}
		if !strings.ContainsAny(residues.String(), "WY") {
			return r, errors.New("the sequence has no tryptophan or tyrosine, so its A280 does not measure it; give --concentration from another assay")
		}
		c.Extinction = cd.Extinction(protein.Residues(residues.String()), r.Disulfides)
		c.Concentration = cd.Concentration{Molar: c.A280 / c.Extinction}
	}
	r.Cuvette = c
	return r, nil
}

// Sample is one solution's scans, not yet processed.
type Sample struct {
	cd.Sample
	// Label names it in results: its file, its column, or both.
	Label string
	// NameUnit, such as " °C", follows a Label that is a bare number in a figure.
	NameUnit string
	Source   *cd.Measurement
}

// Samples settles the files' units and lists what they hold. A file that fails
// gives an error in place of its samples.
func (r Recipe) Samples(files []cd.Measurement) (samples []Sample, errs []error) {
	if err := r.checkBaselines(); err != nil {
		return nil, []error{err}
	}
	var chosen []cd.Measurement
	for _, m := range files {
		var err error
		if r.Column != "" {
			m, err = m.Select(r.Column)
		}
		// A melt given as a spectrum is told so, whatever its unit.
		if err == nil && (r.Unit != "" || !r.UnitOptional && m.Axis == cd.Wavelength) {
			m, err = m.WithUnit(r.Unit)
		}
		if err != nil {
			errs = append(errs, err)
			continue
		}
		chosen = append(chosen, m)
	}
	if r.Average && len(chosen) > 0 {
		if len(errs) > 0 {
			return nil, errs
		}
		pooled, err := cd.Pool(chosen...)
		if err != nil {
			return nil, []error{err}
		}
		chosen = []cd.Measurement{pooled}
	}
	stems := map[string]int{}
	for _, m := range chosen {
		stems[stem(m.File)]++
	}
	for _, m := range chosen {
		file := stem(m.File)
		if stems[file] > 1 {
			file = m.File
		}
		for i, s := range m.Samples {
			sample := Sample{Sample: s, Label: file, Source: &m}
			if len(m.Samples) > 1 || r.Column != "" && s.Name != "" {
				if sample.Label, sample.NameUnit = s.Name, nameUnit(m, i); len(chosen) > 1 {
					sample.Label = file + ":" + s.Name
				}
			}
			samples = append(samples, sample)
		}
	}
	return samples, errs
}

// nameUnit returns the unit of a sample's temperature, if its name ends in that number.
func nameUnit(m cd.Measurement, sample int) string {
	switch {
	case m.Variable != cd.Temperature, m.Conditions == nil, !strings.HasSuffix(m.Samples[sample].Name, fmt.Sprint(m.Conditions[sample])):
		return ""
	case m.Conditions[sample] > leastKelvin:
		return " K"
	}
	return " °C"
}

func stem(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// locate adds a sample's file, and its column if it shares the file, to an error.
func (s Sample) locate(err error) error {
	if len(s.Source.Samples) > 1 {
		return fmt.Errorf("%s: column %q: %w", s.Source.File, s.Name, err)
	}
	return fmt.Errorf("%s: %w", s.Source.Files(), err)
}

// processing returns the recipe as it applies to one measurement.
func (r Recipe) processing(m cd.Measurement) (cd.Processing, error) {
	p := cd.Processing{Cuvette: r.Cuvette, Range: r.Range, Zero: r.Zero, VoltageLimit: r.VoltageLimit}
	if r.Cuvette.A280 > 0 && r.Cuvette.Extinction == 0 {
		return p, errors.New("--a280 needs --sequence, to know how strongly the protein absorbs")
	}
	var err error
	p.Baseline, err = r.baselineFor(m)
	return p, err
}

// Spectrum is a prepared sample, with the record of how it was prepared.
type Spectrum struct {
	Sample   string `json:"sample"`
	NameUnit string `json:"-"` // as of a Sample
	File     string `json:"file"`
	// OtherFiles hold further repeats that were averaged with those of File.
	OtherFiles []string `json:"other_files,omitempty"`
	Format     string   `json:"format"`
	Unit       cd.Unit  `json:"measured_unit"`
	cd.Prepared
	Baseline           string     `json:"baseline,omitempty"`
	Cuvette            cd.Cuvette `json:"cuvette,omitzero"`
	ConcentrationError float64    `json:"concentration_error"`
}

// Prepare turns a sample into Δε on the 1 nm grid.
func (r Recipe) Prepare(sample Sample) (Spectrum, error) {
	m := *sample.Source
	s := Spectrum{Sample: sample.Label, NameUnit: sample.NameUnit, File: m.File, OtherFiles: m.OtherFiles, Format: m.Format, Unit: m.Unit}
	p, err := r.processing(m)
	if err == nil {
		s.Prepared, err = p.Prepare(m, sample.Sample)
	}
	if err != nil {
		return s, sample.locate(err)
	}
	if p.Baseline != nil {
		s.Baseline = p.Baseline.Files()
	}
	switch {
	case m.Unit == cd.Millidegrees:
		s.Cuvette, s.ConcentrationError = r.Cuvette, defaultConcentrationError
		if s.Cuvette.ResidueWeight == 0 {
			s.Cuvette.ResidueWeight = cd.TypicalResidueWeight
		}
	case r.Cuvette.Concentration != cd.Concentration{} || r.Cuvette.PathCM != 0:
		s.Warnings = append(s.Warnings, fmt.Sprintf("it is already in %s, so the concentration and path length are not used", m.Unit))
	}
	if r.ConcentrationError != nil {
		s.ConcentrationError = *r.ConcentrationError
	}
	if s.ShapeOnly {
		s.ConcentrationError = 0
	}
	return s, nil
}
