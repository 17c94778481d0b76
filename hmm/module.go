package hmm

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
)

// Kind is the shape of a module, which decides the lengths that it can emit.
type Kind string

// The kinds of module.
const (
	// Chain is Length states in a row.
	Chain Kind = "chain"
	// SelfLoop is one state with an arc to itself: P(L) = p^(L-1) (1-p).
	SelfLoop Kind = "self-loop"
	// MinimumLength is Min states in a row, the last with a self-loop.
	MinimumLength Kind = "minimum-length"
	// NegativeBinomial is n = Min states in a row with tied self-loops:
	// P(L) = C(L-1, n-1) p^(L-n) (1-p)^n.
	NegativeBinomial Kind = "negative-binomial"
	// Jumps is Max states in a row, entered at any that leaves Min or more to
	// go. Each length has a probability of its own. Min may be 0.
	Jumps Kind = "jumps"
	// Skips is Max states in a row. Silent states lead past any but the first Min.
	Skips Kind = "skips"
	// Ladder is TMHMM's loop: Length states that lead away, one with a
	// self-loop, and Length that lead back. Rungs give each length from 1 to
	// 2×Length one path; longer ones use the self-loop.
	Ladder Kind = "ladder"
)

// Module is a run of states with one label. Its emitting states are NAME.1,
// NAME.2, ..., between the silent NAME.in and NAME.out. An arc to NAME goes to
// NAME.in, and an arc from NAME leaves NAME.out. Those two cost no time.
type Module struct {
	Name             string
	Kind             Kind
	Label            byte
	Length, Min, Max int `json:",omitempty"` // see Kind
	// Mean, if set, is the mean length before training of a module with self-loops.
	// For a Ladder it is that of the stay in the self-loop.
	Mean float64 `json:",omitempty"`
	// Group is that of all its states; the default is Name.
	Group string `json:",omitempty"`
	// Groups, if set, replaces Group with one group for each emitting state.
	Groups []string `json:",omitempty"`
	// Middle, if set, is the group of a Ladder's self-looping state.
	Middle string `json:",omitempty"`
	// Tie is shared by modules of one shape that have one length distribution.
	Tie string `json:",omitempty"`
	// Stop lets a path finish in any of its emitting states.
	Stop bool `json:",omitempty"`
	Line int  `json:"-"`
}

// In returns the name of the silent state by which the module is entered.
func (m Module) In() string { return m.Name + ".in" }

// Out returns the name of the silent state by which the module is left.
func (m Module) Out() string { return m.Name + ".out" }

// State returns the name of emitting state k, counted from 1.
func (m Module) State(k int) string { return m.Name + "." + strconv.Itoa(k) }

// size returns the number of emitting states, having checked the module's settings.
func (m Module) size() (int, error) {
	if max(m.Length, m.Min, m.Max) > MaxStates {
		return 0, errTooManyStates
	}
	var n int
	var takes string
	var valid bool
	switch m.Kind {
	case Chain:
		n, takes, valid = m.Length, "length (1 or more)", m.Length > 0 && m.Min == 0 && m.Max == 0 && m.Mean == 0
	case SelfLoop:
		n, takes, valid = 1, "mean", m.Length == 0 && m.Min == 0 && m.Max == 0
	case MinimumLength, NegativeBinomial:
		n, takes, valid = m.Min, "min (1 or more) and mean", m.Min > 0 && m.Length == 0 && m.Max == 0
	case Jumps, Skips:
		n, takes, valid = m.Max, "min (0 or more) and max (at least min, and 1)", m.Min >= 0 && m.Max >= max(m.Min, 1) && m.Length == 0 && m.Mean == 0
	case Ladder:
		n, takes, valid = 2*m.Length+1, "length (1 or more) and mean", m.Length > 0 && m.Min == 0 && m.Max == 0
	default:
		return 0, fmt.Errorf("its kind is %q; use chain, self-loop, minimum-length, negative-binomial, jumps, skips or ladder", m.Kind)
	}
	switch shortest := max(m.Min, 1); {
	case !valid:
		return 0, fmt.Errorf("the kind %s takes %s, and no other size", m.Kind, takes)
	case m.Mean != 0 && !(m.Mean > float64(shortest) && m.Mean <= 1e9):
		return 0, fmt.Errorf("its mean is %g; want more than its shortest length, %d", m.Mean, shortest)
	case m.Label == 0:
		return 0, errors.New("it has no label")
	case m.Groups != nil && (len(m.Groups) != n || m.Group != ""):
		return 0, fmt.Errorf("give one group, or groups with a name for each of its %d emitting states", n)
	case m.Middle != "" && m.Kind != Ladder:
		return 0, errors.New("only a ladder has a middle")
	}
	return n, nil
}

// expand returns the module's states and the arcs among them.
func (m Module) expand() ([]State, []Arc, error) {
	n, err := m.size()
	if err != nil {
		return nil, nil, err
	}
	tie := func(part string) string {
		if m.Tie == "" {
			return ""
		}
		return m.Tie + "." + part
	}
	states := []State{{Name: m.In(), Tie: tie("in"), Line: m.Line}}
	for k := 1; k <= n; k++ {
		s := State{Name: m.State(k), Label: m.Label, Group: cmp.Or(m.Group, m.Name), Tie: tie(strconv.Itoa(k)), Stop: m.Stop, Line: m.Line}
		if m.Groups != nil {
			s.Group = m.Groups[k-1]
		}
		if m.Kind == NegativeBinomial {
			s.Tie = cmp.Or(m.Tie, m.Name) + ".loop"
		}
		states = append(states, s)
	}

	var arcs []Arc
	at := func(k int) string {
		switch k {
		case 0:
			return m.In()
		case n + 1:
			return m.Out()
		}
		return m.State(k)
	}
	join := func(from, to string, p float64) {
		arcs = append(arcs, Arc{From: from, To: to, Probability: p, Line: m.Line})
	}
	// stay gives state k a self-loop, such that it emits this many residues on average.
	stay := func(k int, residues float64) {
		if m.Mean == 0 {
			residues = 10
		}
		join(at(k), at(k), 1-1/residues)
	}
	chained := n // the last state with an arc to the next
	switch m.Kind {
	case SelfLoop, MinimumLength:
		stay(n, m.Mean-float64(n-1))
	case NegativeBinomial:
		for k := 1; k <= n; k++ {
			stay(k, m.Mean/float64(n))
		}
	case Jumps:
		for k := n - m.Min + 1; k > 1; k-- {
			join(at(0), at(k), 0)
		}
	case Skips:
		chained = m.Min - 1
		from := at(m.Min)
		for k := m.Min + 1; k <= n; k++ {
			next := m.Out()
			if k < n {
				part := "skip" + strconv.Itoa(k+1)
				next = m.Name + "." + part
				states = append(states, State{Name: next, Tie: tie(part), Line: m.Line})
			}
			join(from, at(k), 0)
			join(from, next, 0)
			join(at(k), next, 0)
			from = next
		}
		if m.Min == n {
			chained = n
		}
	case Ladder:
		const rung = 0.05
		for k := 1; k <= m.Length; k++ {
			join(at(k), at(n+2-k), rung) // length 2k-1
			join(at(k), at(n+1-k), rung) // length 2k
		}
		stay(m.Length+1, m.Mean)
		states[m.Length+1].Group = cmp.Or(m.Middle, states[m.Length+1].Group)
	}
	for k := 0; k <= chained; k++ {
		join(at(k), at(k+1), 0)
	}
	return append(states, State{Name: m.Out(), Line: m.Line}), arcs, nil
}
