package hmm

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

var errTooManyStates = fmt.Errorf("the model has more than the limit of %d states; make its modules shorter", MaxStates)

// Build checks the design and returns its untrained model. An error names the
// line of the mistake when the design came from a file. The model keeps the
// design's slices, which must not change afterwards.
func (d Design) Build() (*Model, error) {
	b := builder{graph: &graph{design: d, stateIndex: map[string]int{}, groupIndex: map[string]int{}}}
	for _, step := range []func() error{
		b.listStates, b.listLabels, b.listArcs, b.sortSilentStates, b.checkReach, b.tieArcs, b.listGroups,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	b.lattice = newLattice(b.graph)
	return newModel(b.graph, b.start), nil
}

// builder lists a design's states and arcs here, checks its paths in reach.go,
// and gives it starting probabilities in start.go.
type builder struct {
	*graph
	moduleArcs []Arc
	start      Parameters
}

func (b *builder) listStates() error {
	d := &b.design
	lines := map[string]int{}
	claim := func(name string, line int) error {
		switch first, taken := lines[name]; {
		case name == Begin || name == End:
			return d.errorf(line, "%q is built in; use it in arcs, and give this another name", name)
		case name == "":
			return d.errorf(line, "a state or module has no name")
		case taken:
			return d.errorf(max(line, first), "the name %q is used twice%s", name, alsoOn(min(line, first)))
		}
		lines[name] = line
		return nil
	}
	all, modules := slices.Clone(d.States), map[string]int{}
	for k, m := range d.Modules {
		states, arcs, err := m.expand()
		if err != nil {
			return d.errorf(m.Line, "module %q: %w", m.Name, err)
		}
		if err := claim(m.Name, m.Line); err != nil {
			return err
		}
		for _, s := range states {
			modules[s.Name] = k + 1
		}
		if all, b.moduleArcs = append(all, states...), append(b.moduleArcs, arcs...); len(all) > MaxStates {
			return d.errorf(m.Line, "%w", errTooManyStates)
		}
	}
	if len(all) > MaxStates {
		return d.errorf(all[MaxStates].Line, "%w", errTooManyStates)
	}
	b.states = []State{{Name: Begin}}
	var silent []State
	for _, s := range all {
		if err := claim(s.Name, s.Line); err != nil {
			return err
		}
		switch {
		case !s.Silent():
			s.Group = cmp.Or(s.Group, s.Name)
			b.states = append(b.states, s)
		case s.Group != "" || s.Stop:
			return d.errorf(s.Line, "state %q is silent, so it takes no group and no stop", s.Name)
		default:
			silent = append(silent, s)
		}
	}
	if b.emitting = len(b.states) - 1; b.emitting == 0 {
		return d.errorf(0, "the model has no emitting state; add states or modules with a label")
	}
	b.states = append(append(b.states, silent...), State{Name: End})
	for i, s := range b.states {
		b.stateIndex[s.Name], b.moduleOf = i, append(b.moduleOf, modules[s.Name]-1)
	}
	return nil
}

func alsoOn(line int) string {
	if line == 0 {
		return ""
	}
	return fmt.Sprintf(" (also on line %d)", line)
}

func (b *builder) listLabels() error {
	d := &b.design
	add := func(letter byte, line int) error {
		if SetOf(string(letter)) == 0 {
			return d.errorf(line, "the label %q is not a letter or digit", letter)
		}
		if !strings.Contains(b.labels, string(letter)) {
			b.labels += string(letter)
		}
		return nil
	}
	for _, label := range d.Labels {
		if err := add(label.Letter, label.Line); err != nil {
			return err
		}
	}
	for _, s := range b.states[1 : b.emitting+1] {
		if len(d.Labels) > 0 && strings.IndexByte(b.labels, s.Label) < 0 {
			return d.errorf(s.Line, "the label %q is not among the model's labels, %q", s.Label, b.labels)
		}
		if err := add(s.Label, s.Line); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) listArcs() error {
	d := &b.design
	b.out = make([][]arc, len(b.states))
	resolve := func(name, side string, line int) (int, error) {
		for _, full := range []string{name, name + side} {
			if i, ok := b.stateIndex[full]; ok {
				return i, nil
			}
		}
		names := slices.Collect(maps.Keys(b.stateIndex))
		for _, m := range d.Modules {
			names = append(names, m.Name)
		}
		return 0, d.errorf(line, "there is no state or module %q%s", name, suggestTarget(name, names))
	}
	type seen struct {
		place    int
		ofModule bool
	}
	known := map[[2]int]seen{}
	for k, a := range slices.Concat(b.moduleArcs, d.Arcs) {
		from, err := resolve(a.From, ".out", a.Line)
		if err != nil {
			return err
		}
		to, err := resolve(a.To, ".in", a.Line)
		if err != nil {
			return err
		}
		earlier, repeated := known[[2]int{from, to}]
		switch {
		case to == 0 || from == b.end():
			return d.errorf(a.Line, "no arc can lead to %s or from %s", Begin, End)
		case !(a.Probability >= 0 && a.Probability <= 1):
			return d.errorf(a.Line, "the arc from %q to %q has probability %g; want 0 to 1", a.From, a.To, a.Probability)
		case repeated && !earlier.ofModule:
			return d.errorf(a.Line, "the arc from %q to %q is given twice%s", a.From, a.To, alsoOn(b.out[from][earlier.place].written.Line))
		case repeated:
			b.out[from][earlier.place].written = a
			known[[2]int{from, to}] = seen{place: earlier.place}
		default:
			known[[2]int{from, to}] = seen{len(b.out[from]), k < len(b.moduleArcs)}
			b.out[from] = append(b.out[from], arc{to: to, written: a})
		}
	}
	if !b.hasEnd() && !slices.ContainsFunc(b.states, func(s State) bool { return s.Stop }) {
		for s := 1; s <= b.emitting; s++ {
			b.states[s].Stop = true
		}
	}
	return nil
}
