package report

import (
	"fmt"
	"strings"

	"pleat/cd"
	"pleat/internal/analysis"
)

// manuscript collects sentences and the works that they cite.
type manuscript struct {
	sentences, references []string
}

func (m *manuscript) say(format string, args ...any) {
	m.sentences = append(m.sentences, fmt.Sprintf(format, args...))
}

// cite returns the reference's mark.
func (m *manuscript) cite(reference string) string {
	m.references = append(m.references, reference)
	return fmt.Sprintf("[%d]", len(m.references))
}

func modelVersion(name string) string {
	version, _ := analysis.ModelVersion(name) // an embedded model that was just used
	return "model " + version
}

// methodsText describes a comparison for a paper, with its versions and settings.
func methodsText(c analysis.Comparison) (paragraph string, references []string) {
	var m manuscript
	m.say("Secondary structure was analysed with pleat %s.", analysis.Version())
	if c.HasSpectrum() {
		m.describeSpectrum(c)
	}
	if len(c.Chains) > 0 {
		m.say("States were predicted from the sequence alone with pleat's neural network (%s) and converted to fractions (%s); membrane topology and structural class were predicted with its default methods.",
			modelVersion("network"), modelVersion("content"))
	}
	dssp := m.cite("Kabsch W, Sander C (1983) Biopolymers 22:2577-2637.")
	if c.Structure != nil {
		m.say("States were assigned to %s by the rules of DSSP, and unresolved residues were counted as other.", c.Structure.Assigned.Structure.File)
	}
	m.say("Helix denotes the DSSP %s states H, G and I, sheet denotes E, and turn denotes T.", dssp)
	if c.Combined != nil {
		m.say("The estimates from CD and sequence agreed, and were combined by their precision (%s).", modelVersion("combined"))
	}
	m.say("Intervals on estimates are 95%%, calibrated on held-out proteins.")
	return strings.Join(m.sentences, " "), m.references
}

func (m *manuscript) describeSpectrum(c analysis.Comparison) {
	s := c.CD
	var steps []string
	if s.Scans > 1 {
		steps = append(steps, fmt.Sprintf("averaged over %d scans", s.Scans))
	}
	if s.Baseline != "" {
		steps = append(steps, "corrected for the buffer baseline")
	}
	if s.Unit == cd.Millidegrees && !s.ShapeOnly {
		steps = append(steps, fmt.Sprintf("converted to Δε per residue (%s)", DescribeCuvette(s.Cuvette, s.ConcentrationError)))
	}
	steps = append(steps, fmt.Sprintf("analysed over %v", s.Methods[0].Fit.Range()))
	if last := len(steps) - 1; last > 0 {
		steps = []string{strings.Join(steps[:last], ", ") + " and " + steps[last]}
	}
	if s.ShapeOnly {
		steps[0] += " by its shape alone, the concentration being unknown"
	}
	m.say("The CD spectrum was %s.", steps[0])
	if c.OwnCDModel {
		m.say("Fractions were estimated with a mixture of local Gaussians fitted to a custom reference set.")
		return
	}
	m.say("Fractions were estimated with a mixture of local Gaussians (%s) fitted to the SP175 %s and SMP180 %s reference sets and five disordered proteins of IDP175, all from the PCDDB.",
		modelVersion("mixture"),
		m.cite("Lees JG, Miles AJ, Wien F, Wallace BA (2006) Bioinformatics 22:1955-1962."),
		m.cite("Abdul-Gader A, Miles AJ, Wallace BA (2011) Bioinformatics 27:1630-1636."))
}
