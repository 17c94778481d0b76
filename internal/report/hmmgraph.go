package report

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"strings"

	"pleat/hmm"
)

// WriteHMMGraph writes a model in Graphviz's DOT. A module is one box unless expand is set.
func WriteHMMGraph(w io.Writer, model *hmm.Model, expand bool) error {
	g := hmmGraph{model: model, states: model.States(), modules: model.Design().Modules, colours: modelColours(model), expand: expand}
	g.printf("digraph %s {\n", dotText(cmp.Or(model.Design().Name, "hmm")))
	g.printf("  graph [fontname=Helvetica, nodesep=0.3, ranksep=0.35]\n")
	g.printf("  node [fontname=Helvetica, fontsize=11, shape=box, style=filled]\n")
	g.printf("  edge [fontname=Helvetica, fontsize=9, arrowsize=0.7]\n")
	arcs := model.Arcs()
	entered := map[string]bool{hmm.Begin: true}
	for _, a := range arcs {
		entered[a.To] = true
	}
	for s, state := range g.states {
		if model.ModuleOf(s) < 0 && entered[state.Name] {
			g.state(s, "  ")
		}
	}
	for k := range g.modules {
		g.module(k)
	}
	for _, a := range arcs {
		g.arc(a)
	}
	g.printf("}\n")
	_, err := io.WriteString(w, g.text.String())
	return err
}

type hmmGraph struct {
	model   *hmm.Model
	states  []hmm.State
	modules []hmm.Module
	colours map[byte]color.Color
	expand  bool
	text    strings.Builder
}

func (g *hmmGraph) printf(format string, args ...any) { fmt.Fprintf(&g.text, format, args...) }

// dotText quotes lines so that Graphviz finds no markup, escape or entity in them.
func dotText(lines ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = escape.Replace(Printable(line))
	}
	return `"` + strings.Join(quoted, `\n`) + `"`
}

// look returns the attributes of what emits: its label's colour, and a double border where paths may stop.
func (g *hmmGraph) look(label byte, stop bool) string {
	red, green, blue, _ := g.colours[label].RGBA()
	tint := func(channel uint32) uint32 { return (channel>>8 + 2*0xff) / 3 }
	look := fmt.Sprintf(`fillcolor="#%02x%02x%02x"`, tint(red), tint(green), tint(blue))
	if stop {
		look += ", peripheries=2"
	}
	return look
}

func (g *hmmGraph) state(s int, indent string) {
	state := g.states[s]
	name := state.Name
	if k := g.model.ModuleOf(s); k >= 0 {
		name = strings.TrimPrefix(name, g.modules[k].Name+".")
	}
	if state.Silent() {
		g.printf("%ss%d [label=%s, shape=circle, fillcolor=white, margin=0.02]\n", indent, s, dotText(name))
		return
	}
	detail := string(state.Label)
	if state.Group != state.Name {
		detail += ", " + state.Group
	}
	g.printf("%ss%d [label=%s, %s]\n", indent, s, dotText(name, detail), g.look(state.Label, state.Stop))
}

func (g *hmmGraph) module(k int) {
	m := g.modules[k]
	size := map[hmm.Kind]string{
		hmm.Chain: fmt.Sprint(" of ", m.Length), hmm.Ladder: fmt.Sprint(" of ", m.Length),
		hmm.MinimumLength: fmt.Sprint(" ", m.Min), hmm.NegativeBinomial: fmt.Sprint(" of ", m.Min),
		hmm.Jumps: fmt.Sprintf(" %d-%d", m.Min, m.Max), hmm.Skips: fmt.Sprintf(" %d-%d", m.Min, m.Max),
	}[m.Kind]
	title := dotText(m.Name, fmt.Sprintf("%c, %s%s", m.Label, m.Kind, size))
	if !g.expand {
		g.printf("  m%d [label=%s, style=\"filled,rounded\", %s]\n", k, title, g.look(m.Label, g.states[g.model.StateIndex(m.State(1))].Stop))
		return
	}
	g.printf("  subgraph cluster_%d {\n    label=%s; style=rounded; color=gray\n", k, title)
	for s := range g.states {
		if g.model.ModuleOf(s) == k {
			g.state(s, "    ")
		}
	}
	g.printf("  }\n")
}

func (g *hmmGraph) arc(a hmm.Arc) {
	node := func(name string) (id string, module int) {
		s := g.model.StateIndex(name)
		if module = g.model.ModuleOf(s); module >= 0 && !g.expand {
			return fmt.Sprint("m", module), module
		}
		return fmt.Sprint("s", s), -1
	}
	from, module := node(a.From)
	to, _ := node(a.To)
	if module >= 0 && from == to && a.From != g.modules[module].Out() {
		return
	}
	label := ""
	if a.Probability != 1 {
		label = " " + Significant(a.Probability, 2)
		if a.Probability > 0.99 {
			label = " " + Significant(a.Probability, 4)
		}
	}
	g.printf("  %s -> %s [label=%q, penwidth=%.1f]\n", from, to, label, 0.4+1.2*a.Probability)
}
