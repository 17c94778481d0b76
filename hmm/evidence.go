package hmm

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"pleat/sequence/protein"
)

// Evidence is what is known about one sequence.
type Evidence struct {
	Residues protein.Residues
	// Allowed is nil, or the labels that each residue may take: training labels
	// or a user's constraints. See Allow.
	Allowed []LabelSet
	// Scores is nil, or has for each residue one number for each of
	// Model.Groups, which is added to the logarithm of the emission. -Inf rules
	// a group out. Finite scores beyond ±80 are right but take a slower route.
	Scores []float32
}

// NoPathError reports evidence that has probability 0 under a model.
type NoPathError struct {
	// Residue is the first that no path can emit, counted from 0. It is the
	// sequence's length when paths get that far and none can finish.
	Residue int
	AtEnd   bool
}

func (e *NoPathError) Error() string {
	if e.AtEnd {
		return "no path through the model can finish at the last residue"
	}
	return fmt.Sprintf("no path through the model gets to residue %d", e.Residue+1)
}

// MaxTableBytes is the most memory that one sequence's tables may take.
const MaxTableBytes = 2 << 30

// check refuses evidence of the wrong shape or size.
func (m *Model) check(ev Evidence) error {
	n := len(ev.Residues)
	switch {
	case ev.Scores != nil && len(ev.Scores) != n*len(m.groups):
		return fmt.Errorf("got %d scores for %d residues and %d groups", len(ev.Scores), n, len(m.groups))
	case ev.Allowed != nil && len(ev.Allowed) != n:
		return fmt.Errorf("got %d labels for %d residues", len(ev.Allowed), n)
	}
	for _, score := range ev.Scores {
		if !(score <= math.MaxFloat32) {
			return errors.New("an emission score is +Inf or not a number")
		}
	}
	return m.checkLength(n)
}

func (m *Model) checkLength(n int) error {
	if n <= 0 {
		return errors.New("the sequence is empty")
	}
	if bytes := 8 * float64(n+1) * float64(m.lattice.width+m.lattice.classWidth()); bytes > MaxTableBytes {
		return fmt.Errorf("%d residues and %d states need %.1f GB of tables, over the limit of %d GB; split the sequence or use a smaller model",
			n, m.lattice.slots-1, bytes/(1<<30), MaxTableBytes>>30)
	}
	return nil
}

// emissionsOf returns each class's probability of emitting a letter.
func (m *Model) emissionsOf(letter byte) []float64 {
	n := len(m.lattice.classes)
	return m.emissions[protein.Index(letter)*n:][:n]
}

// emissionCosts sets, for each class, the negative log score of residue i.
func (m *Model) emissionCosts(ev Evidence, i int, costs []float64) {
	for k, p := range m.emissionsOf(ev.Residues[i]) {
		c := m.lattice.classes[k]
		if ev.Allowed != nil && ev.Allowed[i]&c.set == 0 {
			p = 0
		}
		if costs[k] = cost(p); ev.Scores != nil {
			costs[k] -= float64(ev.Scores[i*len(m.groups)+c.group])
		}
	}
}

// table is rows of numbers whose memory is used again from one sequence to the next.
type table struct {
	cells []float64
	width int
}

var tables = sync.Pool{New: func() any { return new(table) }}

// newTable returns a table with arbitrary contents. Release it after use.
func newTable(rows, width int) *table {
	t := tables.Get().(*table)
	if cap(t.cells) < rows*width {
		const mostSpare = 1 << 20 // cells, for a slightly longer sequence
		t.cells = make([]float64, rows*width, rows*width+min(rows*width/4, mostSpare))
	}
	t.cells, t.width = t.cells[:rows*width], width
	return t
}

func (t *table) row(i int) []float64 { return t.cells[i*t.width : (i+1)*t.width] }

func (t *table) release() { tables.Put(t) }

func fill(values []float64, value float64) {
	for k := range values {
		values[k] = value
	}
}
