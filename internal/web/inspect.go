package web

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"

	"pleat/cd"
	"pleat/cd/instrument"
	"pleat/internal/analysis"
	"pleat/internal/report"
)

// measurements reads the files of a field.
func (f *form) measurements(field string) []cd.Measurement {
	var all []cd.Measurement
	for _, file := range f.parts[field] {
		if m, err := instrument.Read(bytes.NewReader(file.data), file.name); !f.fail(field, err) {
			all = append(all, m)
		}
	}
	return all
}

// inspection is what files say of themselves, from which the page knows what to ask.
type inspection struct {
	Summary string   `json:"summary"`
	Figure  string   `json:"figure"` // SVG
	Unit    cd.Unit  `json:"unit"`   // empty if any sample states none
	Columns []string `json:"columns"`
	Series  bool     `json:"series"`
}

// inspect shows the spectra as they were read, before anything is asked.
func inspect(w http.ResponseWriter, f *form) {
	spectra, baselines := f.measurements("cd"), f.measurements("baseline")
	answer := inspection{Columns: []string{}}
	var summaries []string
	var traces []report.NamedTrace
	for i, m := range append(spectra, baselines...) {
		low, high := m.Samples[0].Scans[0].Span()
		unit, contents := "no unit stated", "one sample"
		if len(m.Samples) > 1 {
			contents = m.ListSamples()
		}
		if m.Unit != "" {
			unit = string(m.Unit)
		}
		summaries = append(summaries, fmt.Sprintf("%s: %s, %s, %s %g-%g, %s.", m.File, m.Format, contents, m.Axis, low, high, unit))
		for _, warning := range m.Warnings {
			summaries = append(summaries, "Warning: "+warning+".")
		}
		for _, sample := range m.Samples {
			for _, scan := range sample.Scans {
				traces = append(traces, report.NamedTrace{Trace: scan, Axis: m.Axis, Baseline: i >= len(spectra)})
			}
			if i == 0 && len(spectra) > 0 {
				answer.Columns = append(answer.Columns, sample.Name)
			}
		}
		if i < len(spectra) && (i == 0 || m.Unit == "") {
			answer.Unit, answer.Series = m.Unit, answer.Series || len(m.Conditions) > 1
		}
	}
	if len(traces) == 0 {
		f.fail("cd", analysis.ErrNothingGiven)
	}
	if len(f.faults) > 0 {
		return
	}
	figure, err := report.PreviewFigure(traces, answer.Unit).InlineSVG()
	if !f.fail("cd", err) {
		answer.Summary, answer.Figure = report.Printable(strings.Join(summaries, " ")), figure
		writeJSON(w, http.StatusOK, answer)
	}
}
