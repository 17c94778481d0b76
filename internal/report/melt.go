package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"pleat/cd"
	"pleat/cd/melt"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
	"pleat/vsm/modes"
)

// MeltPart is one of the three tables of a melt.
type MeltPart string

// The parts.
const (
	MeltFit        MeltPart = "fit"        // the finding and the parameters
	MeltPoints     MeltPart = "points"     // a row for each condition
	MeltComponents MeltPart = "components" // their spectra
)

// WriteMelts writes every part as JSON, and one part as TSV. The table for
// people has the fit and a short list of points, or any other part in full.
func WriteMelts(w io.Writer, format Format, part MeltPart, melts []analysis.Melt) error {
	switch {
	case format == JSON:
		objects := make([]any, len(melts))
		for i, m := range melts {
			objects[i] = meltJSON(m)
		}
		return WriteJSON(w, objects)
	case part == MeltPoints:
		return meltPoints(melts).Write(w, format)
	case part == MeltComponents:
		return meltComponents(melts).Write(w, format)
	case format == TSV:
		return meltFits(melts).WriteTSV(w)
	}
	var sections []string
	for _, m := range melts {
		sections = append(sections, wrap(meltSentence(m), 80), Table{Rows: meltFacts(m)}.String())
		if m.Spectra != nil {
			sections = append(sections, modeTable(m.Spectra).String(), meltCourse(m))
		}
	}
	return WriteSections(w, sections...)
}

// quantity is a fitted parameter, with its names for scripts and for people.
type quantity struct {
	key, name, unit string
	decimals        int
	melt.Interval
}

func quantities(m analysis.Melt) []quantity {
	switch t := m.Transition; {
	case t == nil:
		return nil
	case m.Variable == cd.Temperature:
		return []quantity{{"tm", "Tm", "°C", 1, t.Midpoint}, {"enthalpy", "ΔH", "kJ/mol", 0, t.Energy}}
	default:
		return []quantity{{"cm", "Cm", "M", 2, t.Midpoint}, {"m", "m", "kJ/mol/M", 1, t.Energy}, {"delta_g", "ΔG", "kJ/mol", 1, t.Stability}}
	}
}

// scriptQuantities also has what people are given in a sentence.
func scriptQuantities(m analysis.Melt) []quantity {
	if m.Steps != nil {
		var midpoints []quantity
		for i, x := range m.Steps.Midpoints {
			midpoints = append(midpoints, quantity{key: fmt.Sprint("midpoint_", i+1), unit: conditionUnit(m), Interval: melt.Interval{Value: x, Low: math.NaN(), High: math.NaN()}})
		}
		return midpoints
	}
	if m.Outside != nil {
		return []quantity{{key: "midpoint_bound", unit: conditionUnit(m), Interval: *m.Outside}}
	}
	return quantities(m)
}

// limits rounds outward, so that a narrow interval is not shown narrower.
func (q quantity) limits() string {
	scale := math.Pow10(q.decimals)
	low := Fixed(math.Floor(q.Low*scale)/scale, q.decimals)
	if math.IsInf(q.High, 1) {
		return "above " + low + "; the steps are too coarse for an upper limit"
	}
	return low + "-" + Fixed(math.Ceil(q.High*scale)/scale, q.decimals)
}

func (q quantity) String() string {
	return fmt.Sprintf("%s %s (95%% interval %s)", Fixed(q.Value, q.decimals), q.unit, q.limits())
}

func conditionUnit(m analysis.Melt) string {
	if m.Variable == cd.Temperature {
		return "°C"
	}
	return "M"
}

func meltSentence(m analysis.Melt) string {
	span := fmt.Sprintf("%.4g and %.4g %s", m.X[0], m.X[len(m.X)-1], conditionUnit(m))
	switch m.Finding {
	case melt.Multiple:
		where := "steps at " + stepPlaces(m)
		if len(m.Steps.Midpoints) == 1 {
			where = "a step at " + stepPlaces(m)
		}
		if m.Steps.Early {
			where += ", after one that is under way at the start"
		}
		if m.Steps.Late {
			where += ", and one that has not levelled off by the end"
		}
		return "MORE THAN ONE TRANSITION between " + span + ": " + where + ". Two states do not describe this, so there is no single midpoint or energy to give."
	case melt.None:
		return "NO TRANSITION between " + span + ": a gradual change, or none, fits the points as well as a step does, so there is no midpoint to give."
	case melt.Incomplete:
		cause := "the signal bends, but makes no step between two baselines, so there is no midpoint to give."
		if o := m.Outside; o != nil && math.IsInf(o.High, 1) {
			cause = fmt.Sprintf("the signal has not levelled off by the end. Any midpoint is above %.3g %s; measure further to find it.", o.Low, conditionUnit(m))
		} else if o != nil {
			cause = fmt.Sprintf("the signal is already changing at the start. Any midpoint is below %.3g %s; start lower to find it.", o.High, conditionUnit(m))
		}
		return "NO COMPLETE TRANSITION between " + span + ": " + cause
	case melt.TooFew:
		return fmt.Sprintf("TOO FEW POINTS to look for a transition: a fit needs %d different conditions.", melt.FewestPoints)
	}
	midpoint := quantities(m)[0]
	return fmt.Sprintf("TRANSITION at %s = %v.", midpoint.name, midpoint)
}

// stepPlaces rounds the midpoints of several steps, which have no intervals.
func stepPlaces(m analysis.Melt) string {
	decimals := 1
	if m.Variable == cd.Temperature {
		decimals = 0
	}
	var places []string
	for _, x := range m.Steps.Midpoints {
		places = append(places, Fixed(x, decimals))
	}
	last := len(places) - 1
	if last == 0 {
		return "about " + places[0] + " " + conditionUnit(m)
	}
	return "about " + strings.Join(places[:last], ", ") + " and " + places[last] + " " + conditionUnit(m)
}

func curveName(m analysis.Melt) string {
	switch {
	case m.Filtered:
		return fmt.Sprintf("the main change of the spectra, as it shows at %g nm", m.Wavelength)
	case m.Wavelength > 0:
		return fmt.Sprintf("CD at %g nm", m.Wavelength)
	}
	return "CD at one wavelength"
}

func meltFacts(m analysis.Melt) [][]string {
	facts := [][]string{{"Series", fmt.Sprintf("%s (%s, %.4g-%.4g %s)", m.Name, plural(len(m.X), "point"), m.X[0], m.X[len(m.X)-1], conditionUnit(m))}}
	if s := m.Spectra; s != nil {
		used := fmt.Sprintf("%g-%g nm used", s.Wavelengths[0], s.Wavelengths[len(s.Wavelengths)-1])
		if s.Cut != nil {
			used += "; " + s.Cut.String()
		}
		components := plural(s.Significant, "component") + " above the noise"
		if s.Significant > 2 {
			components += "; beyond two, they are sloping baselines or an intermediate"
		}
		facts = append(facts, []string{"Range", used}, []string{"SVD", components})
	}
	facts = append(facts, []string{"Curve", curveName(m)})
	if m.Transition != nil {
		fit := fmt.Sprintf("two states with sloping baselines; RMSD %.3g %s", m.Transition.RMSD, m.Unit)
		if m.Variable == cd.Denaturant {
			fit += fmt.Sprintf("; energies for %g °C", m.Celsius)
		}
		facts = append(facts, []string{"Fit", fit})
	}
	if m.Steps != nil {
		facts = append(facts, []string{"Fit", fmt.Sprintf("a sum of steps with sloping baselines; RMSD %.3g %s", m.Steps.RMSD, m.Unit)})
	}
	for _, q := range quantities(m) {
		facts = append(facts, []string{q.name, q.String()})
	}
	return facts
}

func modeTable(s *analysis.MeltSpectra) Table {
	t := Table{Header: []string{"component", "singular value", "share", "autocorrelation", ""}}
	for k, mode := range s.Modes {
		verdict := "signal"
		if k >= s.Significant {
			verdict = "noise"
		}
		t.Add(strconv.Itoa(k+1), decimal(mode.Value, 4), Fixed(100*mode.Share, 3)+"%", Fixed(mode.Autocorrelation(), 2), verdict)
	}
	return t
}

// meltPoint is a melt at one condition. What is not known is NaN or nil.
type meltPoint struct {
	Condition float64           `json:"condition"`
	Signal    float64           `json:"cd"`
	Fit       Number            `json:"fit"`
	Unfolded  Number            `json:"unfolded"` // by the two-state fit
	Fractions protein.Fractions `json:"fractions,omitempty"`
}

func pointsOf(m analysis.Melt) []meltPoint {
	points := make([]meltPoint, len(m.X))
	for i, x := range m.X {
		points[i] = meltPoint{x, m.Y[i], Number(m.Signal(x)), Number(math.NaN()), nil}
		if t := m.Transition; t != nil {
			points[i].Unfolded = Number(t.Unfolded(x))
		}
		if m.Spectra != nil {
			points[i].Fractions = m.Spectra.Fractions[i]
		}
	}
	return points
}

func hasFractions(m analysis.Melt) bool {
	return m.Spectra != nil && slices.ContainsFunc(m.Spectra.Fractions, func(f protein.Fractions) bool { return f != nil })
}

// meltCourse lists the conditions for people, without the columns that are empty.
func meltCourse(m analysis.Melt) string {
	t := Table{Header: []string{conditionUnit(m), "CD"}}
	if m.Transition != nil {
		t.Header = append(t.Header, "unfolded")
	}
	footnote := ""
	if hasFractions(m) {
		t.Header = append(t.Header, "helix", "sheet", "turn", "other")
		footnote = fmt.Sprintf("\nStructure is by the method %s. Brackets hold 95%% intervals.", m.Spectra.Method)
	}
	for _, p := range pointsOf(m) {
		row := []string{decimal(p.Condition, 4), decimal(p.Signal, 4)}
		if m.Transition != nil {
			row = append(row, Fixed(float64(p.Unfolded), 2))
		}
		t.Add(append(row, summaryCells(p.Fractions)...)...)
	}
	return t.String() + footnote
}

func meltFits(melts []analysis.Melt) Table {
	t := Table{Header: []string{"series", "quantity", "value", "low", "high", "unit"}}
	for _, m := range melts {
		t.Add(m.Name, "transition", string(m.Finding), missing, missing, missing)
		for _, q := range scriptQuantities(m) {
			t.Add(m.Name, q.key, Fixed(q.Value, 3), Fixed(q.Low, 3), strings.TrimPrefix(Fixed(q.High, 3), "+"), q.unit)
		}
		if m.Spectra != nil {
			t.Add(m.Name, "components", strconv.Itoa(m.Spectra.Significant), missing, missing, missing)
		}
	}
	return t
}

// modeCells returns a value of each of the first count significant modes.
func modeCells(m analysis.Melt, count int, value func(modes.Mode) float64) []string {
	cells := slices.Repeat([]string{missing}, count)
	if m.Spectra != nil {
		for k, mode := range m.Spectra.Modes[:m.Spectra.Significant] {
			cells[k] = decimal(value(mode), 6)
		}
	}
	return cells
}

// modeHeadings numbers as many columns as any melt has significant modes.
func modeHeadings(melts []analysis.Melt, prefix string) (headings []string) {
	for _, m := range melts {
		for m.Spectra != nil && len(headings) < m.Spectra.Significant {
			headings = append(headings, prefix+strconv.Itoa(len(headings)+1))
		}
	}
	return headings
}

func meltPoints(melts []analysis.Melt) Table {
	t, amplitudes := Table{Header: []string{"series", "condition", "cd", "fit", "unfolded"}}, modeHeadings(melts, "amplitude_")
	for _, class := range protein.Summary {
		t.Header = append(t.Header, class.String(), class.String()+"_low", class.String()+"_high")
	}
	t.Header = append(t.Header, amplitudes...)
	for _, m := range melts {
		for i, p := range pointsOf(m) {
			row := []string{m.Name, decimal(p.Condition, 10), Fixed(p.Signal, 4), Fixed(float64(p.Fit), 4), Fixed(float64(p.Unfolded), 4)}
			for _, f := range p.Fractions {
				row = append(row, Fixed(f.Value, 4), Fixed(f.Low, 4), Fixed(f.High, 4))
			}
			row = append(row, slices.Repeat([]string{missing}, len(t.Header)-len(amplitudes)-len(row))...)
			t.Add(append(row, modeCells(m, len(amplitudes), func(mode modes.Mode) float64 { return mode.Amplitudes[i] })...)...)
		}
	}
	return t
}

func meltComponents(melts []analysis.Melt) Table {
	components := modeHeadings(melts, "component_")
	t := Table{Header: append([]string{"series", "wavelength"}, components...)}
	for _, m := range melts {
		if m.Spectra == nil {
			continue
		}
		for i, nm := range m.Spectra.Wavelengths {
			t.Add(append([]string{m.Name, decimal(nm, 10)}, modeCells(m, len(components), func(mode modes.Mode) float64 { return mode.Pattern[i] })...)...)
		}
	}
	return t
}

func meltJSON(m analysis.Melt) any {
	type parameter struct {
		Value Number `json:"value"`
		Low   Number `json:"low"`
		High  Number `json:"high"`
		Unit  string `json:"unit"`
	}
	type svd struct {
		Components  int          `json:"components"`
		Wavelengths []float64    `json:"wavelengths"`
		Cut         *cd.Cut      `json:"cut,omitempty"`
		Modes       []modes.Mode `json:"modes"`
	}
	out := struct {
		Series     string               `json:"series"`
		Variable   cd.Axis              `json:"variable"`
		Transition melt.Finding         `json:"transition"`
		Fit        map[string]parameter `json:"fit,omitempty"`
		Unit       cd.Unit              `json:"unit,omitempty"`
		Wavelength float64              `json:"wavelength,omitzero"`
		Filtered   bool                 `json:"filtered"`
		Points     []meltPoint          `json:"points"`
		SVD        *svd                 `json:"svd,omitempty"`
		Warnings   []string             `json:"warnings,omitempty"`
	}{m.Name, m.Variable, m.Finding, map[string]parameter{}, m.Unit, m.Wavelength, m.Filtered, pointsOf(m), nil, m.Warnings}
	for _, q := range scriptQuantities(m) {
		out.Fit[q.key] = parameter{Number(q.Value), Number(q.Low), Number(q.High), q.unit}
	}
	if s := m.Spectra; s != nil {
		out.SVD = &svd{s.Significant, s.Wavelengths, s.Cut, s.Modes}
	}
	return out
}
