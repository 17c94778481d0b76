package hmm

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"pleat/sequence/protein"
)

var errTooManyStates = fmt.Errorf("the model has more than the limit of %d states; make its modules shorter", MaxStates)

// sumTolerance lets probabilities that were rounded by hand count as summing to 1.
const sumTolerance = 0.02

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

// graph is the structure of a model, which training never changes.
type graph struct {
	design Design
	// states holds Begin, the emitting states, the other silent ones, and End.
	states     []State
	stateIndex map[string]int
	moduleOf   []int   // by state, its module's place in the design, or -1
	emitting   int     // how many
	silent     []int   // the states between the emitting ones and End, each before those that it leads to
	out        [][]arc // by state
	labels     string
	groups     []string
	groupIndex map[string]int
	rows       []Row
	lattice    *lattice
}

type arc struct {
	to        int
	parameter int // its place in Parameters.Arcs
	written   Arc
}

func (g *graph) end() int { return len(g.states) - 1 }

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
		return 0, d.errorf(line, "there is no state or module %q%s", name, suggest(name, names))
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

func (g *graph) hasEnd() bool {
	return slices.ContainsFunc(g.out, func(arcs []arc) bool {
		return slices.ContainsFunc(arcs, func(a arc) bool { return a.to == g.end() })
	})
}

func (b *builder) sortSilentStates() error {
	done := make([]bool, len(b.states))
	onTrail := make([]bool, len(b.states))
	var trail []string
	var visit func(s int) error
	visit = func(s int) error {
		if done[s] || s <= b.emitting || s == b.end() {
			return nil
		}
		trail, onTrail[s] = append(trail, b.states[s].Name), true
		for _, a := range b.out[s] {
			if onTrail[a.to] {
				name := b.states[a.to].Name
				return b.design.errorf(a.written.Line, "the silent states %s -> %s form a cycle; put an emitting state in it",
					strings.Join(trail[slices.Index(trail, name):], " -> "), name)
			}
			if err := visit(a.to); err != nil {
				return err
			}
		}
		trail, onTrail[s], done[s] = trail[:len(trail)-1], false, true
		b.silent = append(b.silent, s)
		return nil
	}
	for s := range b.states {
		if err := visit(s); err != nil {
			return err
		}
	}
	slices.Reverse(b.silent)
	return nil
}

// checkReach refuses states that lie on no whole path, which are always slips.
func (b *builder) checkReach() error {
	d := &b.design
	if len(b.out[0]) == 0 {
		return d.errorf(0, "no arc leaves %s; say where paths start, as in \"%s: [%s]\" under arcs", Begin, Begin, b.owner(1))
	}
	next, previous := make([][]int, len(b.states)), make([][]int, len(b.states))
	for s, arcs := range b.out {
		for _, a := range arcs {
			next[s], previous[a.to] = append(next[s], a.to), append(previous[a.to], s)
		}
		if b.states[s].Stop {
			previous[b.end()] = append(previous[b.end()], s)
		}
	}
	reached, finishes := reach(next, 0), reach(previous, b.end())
	for s := 1; s < b.end(); s++ {
		if len(next[s]) == 0 && b.states[s].Silent() && !b.endsInStop(s, previous) {
			return d.errorf(b.states[s].Line, "no arc leaves %q; add one under arcs", b.owner(s))
		}
	}
	for s := 1; s < b.end(); s++ {
		if !reached[s] {
			return d.errorf(b.states[s].Line, "no path from %s reaches %q; add an arc to it", Begin, b.owner(s))
		}
	}
	for s := 1; s < b.end(); s++ {
		if !finishes[s] && !b.endsInStop(s, previous) {
			return d.errorf(b.states[s].Line, "no path through %q can finish; add an arc that leads on to %s or to a state with stop", b.owner(s), End)
		}
	}
	return nil
}

// endsInStop reports whether s is the exit of a module in which paths can stop.
func (b *builder) endsInStop(s int, previous [][]int) bool {
	return b.moduleOf[s] >= 0 && slices.ContainsFunc(previous[s], func(p int) bool { return b.states[p].Stop })
}

// owner returns the name under which the design's author knows a state.
func (g *graph) owner(s int) string {
	if m := g.moduleOf[s]; m >= 0 {
		return g.design.Modules[m].Name
	}
	return g.states[s].Name
}

func reach(next [][]int, start int) []bool {
	reached := make([]bool, len(next))
	reached[start] = true
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, s := range next[queue[0]] {
			if !reached[s] {
				reached[s], queue = true, append(queue, s)
			}
		}
	}
	return reached
}

// tieArcs gives each arc its parameter. Tied states start from their mean.
func (b *builder) tieArcs() error {
	firstOfTie := map[string]int{}
	for s, arcs := range b.out {
		state := b.states[s]
		first, tied := firstOfTie[state.Tie]
		if tied && len(arcs) != len(b.out[first]) {
			return b.design.errorf(state.Line, "%q has %d arcs and %q, to which it is tied, has %d; what is tied must have the same shape",
				state.Name, len(arcs), b.states[first].Name, len(b.out[first]))
		}
		if !tied && state.Tie != "" {
			firstOfTie[state.Tie] = s
		}
		if len(arcs) == 0 {
			continue
		}
		probabilities := make([]float64, len(arcs))
		for k, a := range arcs {
			if probabilities[k] = a.written.Probability; a.written.Closed {
				probabilities[k] = 0
			} else if probabilities[k] == 0 {
				probabilities[k] = unstated
			}
		}
		if err := complete(probabilities); err != nil {
			return b.design.errorf(arcs[len(arcs)-1].written.Line, "the arcs from %q %w", arcs[len(arcs)-1].written.From, err)
		}
		start := len(b.start.Arcs)
		if tied {
			start = b.out[first][0].parameter
		} else {
			b.rows = append(b.rows, Row{start, start + len(arcs)})
			b.start.Arcs = append(b.start.Arcs, make([]float64, len(arcs))...)
		}
		for k := range arcs {
			arcs[k].parameter = start + k
			b.start.Arcs[start+k] += probabilities[k]
		}
	}
	for _, row := range b.rows {
		normalise(b.start.Arcs[row.Start:row.End])
	}
	return nil
}

func (b *builder) listGroups() error {
	d := &b.design
	for _, s := range b.states[1 : b.emitting+1] {
		if _, ok := b.groupIndex[s.Group]; !ok {
			b.groupIndex[s.Group] = len(b.groups)
			b.groups = append(b.groups, s.Group)
		}
	}
	b.start.Emissions = slices.Repeat([]float64{1.0 / float64(Letters)}, Letters*len(b.groups))
	for _, group := range d.Groups {
		g, ok := b.groupIndex[group.Name]
		if !ok {
			return d.errorf(group.Line, "no state is in the group %q%s", group.Name, suggest(group.Name, b.groups))
		}
		table := slices.Repeat([]float64{unstated}, Letters)
		for _, letter := range slices.Sorted(maps.Keys(group.Emissions)) {
			k, p := strings.IndexByte(protein.AminoAcids, letter), group.Emissions[letter]
			if k < 0 || !(p >= 0 && p <= 1) {
				return d.errorf(group.Line, "group %q gives %q the probability %g; want one of %s, and 0 to 1", group.Name, letter, p, protein.AminoAcids)
			}
			table[k] = p
		}
		if err := complete(table); err != nil {
			return d.errorf(group.Line, "the emissions of group %q %w", group.Name, err)
		}
		copy(b.start.Emissions[g*Letters:], table)
	}
	return nil
}

const unstated = -1

// complete shares among the unstated probabilities what the others leave of 1.
func complete(probabilities []float64) error {
	sum, open := 0.0, 0
	for _, p := range probabilities {
		if p == unstated {
			open++
		} else {
			sum += p
		}
	}
	if open == 0 && math.Abs(sum-1) > sumTolerance {
		return fmt.Errorf("sum to %.4g; want 1", sum)
	}
	if open > 0 && sum > 1-1e-12 {
		return fmt.Errorf("sum to %.4g already, which leaves nothing for the %d without a probability", sum, open)
	}
	for k, p := range probabilities {
		if p == unstated {
			probabilities[k] = (1 - sum) / float64(open)
		}
	}
	normalise(probabilities)
	return nil
}
