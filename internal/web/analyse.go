package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/analysis"
	"pleat/internal/input"
	"pleat/internal/report"
	"pleat/sequence/protein"
)

// averageAll is the column menu's entry for a file of repeats.
const averageAll = "*"

// analyse answers with the report and its command line, or with the file that
// the field "download" asks for.
func analyse(w http.ResponseWriter, f *form) {
	witnesses := f.witnesses()
	if len(f.faults) > 0 {
		return
	}
	comparer, err := analysis.NewComparer()
	if f.fail("", err) {
		return
	}
	comparison, _, err := comparer.Analyse(witnesses)
	if err != nil {
		f.fail(f.fieldOf(err), err)
		return
	}
	var out bytes.Buffer
	switch format := f.text("download"); format {
	case "":
		if !f.fail("", report.WriteComparison(&out, report.HTML, comparison)) {
			writeJSON(w, http.StatusOK, map[string]string{"report": out.String(), "command": f.commandLine()})
		}
		return
	case "html", "tsv", "json":
		err = report.WriteComparison(&out, report.Format(format), comparison)
	case "svg", "pdf", "png":
		err = report.ComparisonPanels(comparison).Write(&out, report.ImageFormat(format))
	default:
		err = fmt.Errorf("there is no %q to download", format)
	}
	if !f.fail("", err) {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", "attachment; filename=pleat."+f.text("download"))
		_, _ = out.WriteTo(w) // the browser has gone
	}
}

// witnesses reads every field, so that all their faults are shown at once.
func (f *form) witnesses() analysis.Witnesses {
	var w analysis.Witnesses
	r := &w.Recipe
	parse(f, "units", &r.Unit, cd.ParseUnit)
	parse(f, "concentration", &r.Cuvette.Concentration, cd.ParseConcentration)
	parse(f, "path-length", &r.Cuvette.PathCM, cd.ParsePathLength)
	parse(f, "range", &r.Range, cd.ParseRange)
	if r.ConcentrationError = new(float64); f.text("concentration-error") == "" {
		r.ConcentrationError = nil
	}
	parse(f, "concentration-error", r.ConcentrationError, cd.ParseRelativeError)
	if r.Column = f.text("column"); r.Column == averageAll {
		r.Column, r.Average = "", true
	}
	r.Baselines = f.measurements("baseline")
	if spectra := f.measurements("cd"); len(spectra) > 0 && len(f.faults) == 0 {
		samples, errs := r.Samples(spectra)
		err := errors.Join(errs...)
		if err == nil {
			w.Sample = new(analysis.Sample)
			*w.Sample, err = analysis.OneSample(samples)
		}
		if err != nil {
			f.fail(f.fieldOf(err), err)
		}
	} else if len(f.parts["cd"]) == 0 && len(r.Baselines) > 0 {
		f.fail("cd", errors.New("there is a baseline but no sample to subtract it from"))
	}
	parse(f, "sequence", &w.Chains, func(text string) ([]protein.Sequence, error) {
		reader, err := protein.NewFASTAReader(strings.NewReader(text), "sequence")
		if err != nil {
			return nil, err
		}
		return analysis.ReadProtein(reader, "sequence", f.text("chains") != "")
	})
	if files := f.parts["structure"]; len(files) > 0 {
		assigned, err := analysis.AssignOptions{}.Read(bytes.NewReader(files[0].data), files[0].name)
		if !f.fail("structure", err) {
			w.Structure = &assigned
		}
	}
	return w
}

// fieldOf finds the field whose correction would cure an error of the analysis.
func (f *form) fieldOf(err error) string {
	located, _ := errors.AsType[*input.ParseError](err)
	switch message := err.Error(); {
	case errors.Is(err, analysis.ErrNothingGiven):
		return ""
	case located != nil && slices.ContainsFunc(f.parts["structure"], func(u upload) bool { return u.name == located.File }):
		return "structure"
	case strings.Contains(message, "--baseline-column"):
		return "baseline"
	case strings.Contains(message, "--units"):
		return "units"
	case strings.Contains(message, "--column"):
		return "column"
	case strings.Contains(message, "--path-length"), strings.Contains(message, "is the path length"):
		return "path-length"
	case strings.Contains(message, "concentration"):
		return "concentration"
	case strings.HasPrefix(message, "record"), len(f.parts["cd"]) == 0:
		return "sequence"
	}
	return "cd"
}

// commandLine returns the commands that give the same results from files.
func (f *form) commandLine() string {
	var flags []string
	files := func(flag, field string) (words []string) {
		for _, file := range f.parts[field] {
			words = append(words, strings.TrimSpace(flag+" "+shellWord(file.name)))
		}
		return words
	}
	flags = append(flags, files("--baseline", "baseline")...)
	for _, field := range []string{"units", "concentration", "path-length", "concentration-error", "range"} {
		if value := strings.ReplaceAll(f.text(field), " ", ""); value != "" {
			flags = append(flags, "--"+field+" "+shellWord(value))
		}
	}
	spectra, pasted := len(f.parts["cd"]), f.text("sequence") != ""
	alone := !pasted && len(f.parts["structure"]) == 0
	if column := f.text("column"); column != "" && column != averageAll {
		flags = append(flags, "--column "+shellWord(column))
	}
	if f.text("column") == averageAll || spectra > 1 && alone {
		flags = append(flags, "--average")
	}
	var lines []string
	add := func(words ...[]string) { lines = append(lines, strings.Join(slices.Concat(words...), " ")) }
	if pasted {
		add([]string{"# with the sequence saved as protein.fasta"})
		if flags = append(flags, "--sequence protein.fasta"); f.text("chains") != "" {
			flags = append(flags, "--chains")
		}
	}
	switch {
	case alone:
		add([]string{"pleat cd estimate"}, files("", "cd"), flags)
	case spectra > 0:
		add([]string{"pleat compare"}, files("--cd", "cd"), flags, files("--structure", "structure"), []string{"-o report.html"})
	default:
		if pasted {
			add([]string{"pleat predict protein.fasta\npleat membrane protein.fasta\npleat class protein.fasta"})
		}
		if words := files("", "structure"); words != nil {
			add([]string{"pleat assign"}, words)
		}
	}
	return strings.Join(lines, "\n")
}

// shellWord quotes a file's name, so that pasting the command cannot run it.
func shellWord(text string) string {
	if text = report.Printable(text); strings.HasPrefix(text, "-") {
		text = "./" + text
	}
	if regexp.MustCompile(`^[\w./%+:,-]+$`).MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
