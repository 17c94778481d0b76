package hmm

import (
	"cmp"

	"pleat/internal/input"
)

// Begin and End are the silent states that every design has. Paths start at
// Begin. They finish by an arc to End or in a state marked Stop; in a design
// with neither, they may finish in any emitting state.
const (
	Begin = "begin"
	End   = "end"
)

// MaxStates is the size of the largest model, its modules expanded.
const MaxStates = 10_000

// Design describes a model. Its Line fields, and File, only serve to locate errors.
type Design struct {
	Name string
	// Labels names the labels and gives their order in posteriors. When it is
	// empty they come in order of appearance, in States and then in Modules.
	Labels []Label
	// States that form a chain run fastest when listed in order.
	States  []State
	Modules []Module
	// Groups gives starting emissions. Groups that it omits start uniform.
	Groups []Group
	Arcs   []Arc
	// Training and Decoder are what the design's author recommends. ReadDesign
	// fills in DefaultTraining and PosteriorViterbi.
	Training Training
	Decoder  Decoder
	File     string `json:"-"`
}

// Label is a class of residue. Its letter is one of A-Z, a-z and 0-9.
type Label struct {
	Letter  byte
	Meaning string
	Line    int `json:"-"`
}

// State emits one residue, or nothing if it has no label.
type State struct {
	Name  string
	Label byte   // 0 for a silent state
	Group string `json:",omitempty"` // states of one group share their emissions; the default is Name
	// Tie is shared by states whose first, second, ... arcs have the same probabilities.
	Tie string `json:",omitempty"`
	// Stop lets a path finish here at no cost, as in TMHMM.
	Stop bool `json:",omitempty"`
	Line int  `json:"-"`
}

// Silent reports whether the state emits nothing.
func (s State) Silent() bool { return s.Label == 0 }

// Group gives the starting emissions of a group of states.
type Group struct {
	Name string
	// Emissions maps amino acids to probabilities. Those left out share the rest equally.
	Emissions map[byte]float64
	Line      int `json:"-"`
}

// Arc joins states or modules. An arc that a module already has, such as
// "helix.in" to "helix.3", only sets that arc's probability.
type Arc struct {
	From, To string
	// Probability is where training starts. Arcs that leave it 0 share equally
	// what the other arcs from the same state leave of 1.
	Probability float64 `json:",omitempty"`
	// Closed gives the arc a probability of exactly 0, which training keeps.
	Closed bool `json:",omitempty"`
	Line   int  `json:"-"`
}

// Connect adds an arc from a state or module to each of the others.
func (d *Design) Connect(from string, to ...string) {
	for _, name := range to {
		d.Arcs = append(d.Arcs, Arc{From: from, To: name})
	}
}

func (d *Design) errorf(line int, format string, args ...any) error {
	return input.Errorf(cmp.Or(d.File, "HMM design"), line, format, args...)
}
