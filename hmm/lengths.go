package hmm

import (
	"slices"

	"pleat/sequence/protein"
)

// Lengths has the probability of each length from 0. It ends where next to
// nothing is left, or at protein.MaxResidues.
type Lengths []float64

// Mean returns the mean length.
func (l Lengths) Mean() (mean float64) {
	for length, p := range l {
		mean += float64(length) * p
	}
	return mean
}

// Quantile returns the shortest length that has at least the given share at or
// below it, or -1 if the list ends first. Quantile(0) is the shortest possible.
func (l Lengths) Quantile(share float64) int {
	const rounding = 1e-12
	sum := 0.0
	return slices.IndexFunc(l, func(p float64) bool {
		sum += p
		return p > 0 && sum >= share-rounding
	})
}

// ModuleLengths returns how many residues a path emits in one passage through
// a module, which is given by its place in the design. Stops are left out.
func (m *Model) ModuleLengths(module int) Lengths {
	d := m.design.Modules[module]
	in, out := m.stateIndex[d.In()], m.stateIndex[d.Out()]
	f := m.newFlow(func(s int) bool { return m.moduleOf[s] == module && s != out })
	f.mass[in] = 1
	f.settle()
	return f.drain(1)
}

// LabelLengths returns the lengths of the runs of one label, or nil if it never
// occurs. Where a label has several ways in, they are weighed by how often
// paths take them within 1,000 residues. Stops are left out.
func (m *Model) LabelLengths(label byte) Lengths {
	const horizon = 1000
	all := m.newFlow(func(int) bool { return true })
	all.mass[0] = 1
	visits := slices.Clone(all.mass)
	for range horizon {
		all.step()
		for _, s := range all.emitting {
			if m.states[s].Label != label {
				visits[s] += all.mass[s]
			}
		}
	}
	all.mass = visits
	all.step()
	f := m.newFlow(func(s int) bool { return m.states[s].Silent() || m.states[s].Label == label })
	f.mass = all.mass
	if entering := f.held(); entering > 0 {
		return f.drain(entering)
	}
	return nil
}

// flow moves probability along the arcs within a part of a model, without emitting.
type flow struct {
	model            *Model
	emitting, silent []int // those in the part, the silent ones in order
	inside           []bool
	mass, next       []float64
	lost             float64 // to states outside the part, since it was last read
}

func (m *Model) newFlow(inside func(state int) bool) *flow {
	n := len(m.states)
	f := &flow{model: m, inside: make([]bool, n), mass: make([]float64, n), next: make([]float64, n)}
	for s := range m.end() {
		if f.inside[s] = inside(s); f.inside[s] && !m.states[s].Silent() {
			f.emitting = append(f.emitting, s)
		}
	}
	f.silent = slices.DeleteFunc(slices.Clone(m.silent), func(s int) bool { return !f.inside[s] })
	return f
}

// pass empties a state along its arcs.
func (f *flow) pass(s int, from, to []float64) {
	mass := from[s]
	if from[s] = 0; len(f.model.out[s]) == 0 {
		f.lost += mass
	}
	for _, a := range f.model.out[s] {
		if share := mass * f.model.parameters.Arcs[a.parameter]; f.inside[a.to] {
			to[a.to] += share
		} else {
			f.lost += share
		}
	}
}

// settle moves what is in silent states on to emitting ones.
func (f *flow) settle() {
	for _, s := range f.silent {
		f.pass(s, f.mass, f.mass)
	}
}

// step moves on by one residue.
func (f *flow) step() {
	f.pass(0, f.mass, f.next)
	for _, s := range f.emitting {
		f.pass(s, f.mass, f.next)
	}
	f.mass, f.next = f.next, f.mass
	f.settle()
}

func (f *flow) held() (sum float64) {
	for _, s := range f.emitting {
		sum += f.mass[s]
	}
	return sum
}

// drain returns the share of total that leaves the part after each residue.
func (f *flow) drain(total float64) Lengths {
	const negligible = 1e-12
	lengths := Lengths{f.lost / total}
	for len(lengths) <= protein.MaxResidues && f.held() > negligible*total {
		f.lost = 0
		f.step()
		lengths = append(lengths, f.lost/total)
	}
	return lengths
}

// ObservedLengths returns the lengths of a label's runs in examples, and how
// many there are. It leaves out runs that an end or an unlabelled residue may have cut short.
func ObservedLengths(examples []Example, label byte) (lengths Lengths, runs int) {
	for _, e := range examples {
		labelled := func(i int) bool { return i >= 0 && i < len(e.Labels) && SetOf(e.Labels[i:i+1]) != 0 }
		for s := range protein.States(e.Labels).Segments() {
			if s.State == label && labelled(s.Start-1) && labelled(s.End) {
				lengths = append(lengths, make([]float64, max(0, s.Len()+1-len(lengths)))...)
				lengths[s.Len()]++
				runs++
			}
		}
	}
	normalise(lengths)
	return lengths, runs
}
