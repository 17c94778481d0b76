package hmm

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"pleat/sequence/protein"
)

// Expectations receives the results of forward-backward. Each part that is nil is skipped.
type Expectations struct {
	// Counts is how often each arc is taken and each letter emitted. See Model.NewCounts.
	Counts Parameters
	// Groups has, for each residue, the probability of each of Model.Groups.
	Groups []float32
	// Labels has, for each residue, the probability of each of Model.Labels.
	Labels []float32
}

// Expect runs forward-backward and adds weight times the expectations to sums.
// It returns the log-likelihood: that of the residues and their allowed labels,
// over all paths. After an error, such as a *NoPathError, sums is unchanged.
func (m *Model) Expect(ev Evidence, weight float64, sums Expectations) (float64, error) {
	if err := m.check(ev); err != nil {
		return 0, err
	}
	n := len(ev.Residues)
	for _, part := range [][2]int{
		{len(sums.Counts.Arcs), len(m.parameters.Arcs)}, {len(sums.Counts.Emissions), len(m.parameters.Emissions)},
		{len(sums.Groups), n * len(m.groups)}, {len(sums.Labels), n * len(m.labels)},
	} {
		if part[0] != 0 && part[0] != part[1] {
			return 0, fmt.Errorf("got room for %d expectations, want %d", part[0], part[1])
		}
	}
	s := m.newSweep(ev)
	defer s.table.release()
	if len(sums.Counts.Arcs) > 0 {
		s.uses = make([]float64, len(m.lattice.links))
	}
	logLikelihood, ok := s.scaled()
	if !ok || !s.sumsToOne() {
		var err error
		if logLikelihood, err = s.logarithmic(); err != nil {
			return 0, err
		}
		if !s.sumsToOne() {
			return 0, errExtreme
		}
	}
	s.addTo(sums, weight)
	return logLikelihood, nil
}

// sweep is one run of forward-backward.
type sweep struct {
	*Model
	ev Evidence
	// Row i of table holds the forward values after i residues, and then a number
	// for each class at residue i-1: first its emission, in the end its posterior.
	table *table
	uses  []float64 // nil, or the expected uses of each link
}

func (m *Model) newSweep(ev Evidence) *sweep {
	return &sweep{Model: m, ev: ev, table: newTable(len(ev.Residues)+1, m.lattice.width+m.lattice.classWidth())}
}

func (s *sweep) row(i int) (forward, classes []float64) {
	row := s.table.row(i)
	return row[:s.lattice.width], row[s.lattice.width:]
}

var errExtreme = errors.New("the model's weights are too extreme to give probabilities; train it again, or fetch another copy")

// sumsToOne checks each residue's posteriors. Even logarithms lose their digits
// when weights are absurd.
func (s *sweep) sumsToOne() bool {
	for i := range len(s.ev.Residues) {
		if _, posterior := s.row(i + 1); !(math.Abs(floats.Sum(posterior[:len(s.lattice.classes)])-1) < 1e-4) {
			return false
		}
	}
	return true
}

func (s *sweep) addTo(sums Expectations, weight float64) {
	classes := s.lattice.classes
	for i := range len(s.ev.Residues) {
		_, posterior := s.row(i + 1)
		posterior = posterior[:len(classes)]
		if len(sums.Labels) > 0 {
			row := sums.Labels[i*len(s.labels):]
			for k, p := range posterior {
				row[classes[k].label] += float32(weight * p)
			}
		}
		if len(sums.Groups) > 0 {
			row := sums.Groups[i*len(s.groups):]
			for k, p := range posterior {
				row[classes[k].group] += float32(weight * p)
			}
		}
		if letter := protein.Index(s.ev.Residues[i]); len(sums.Counts.Emissions) > 0 && letter != protein.Unknown {
			for k, p := range posterior {
				sums.Counts.Emissions[classes[k].group*Letters+letter] += weight * p
			}
		}
	}
	if s.uses != nil {
		s.lattice.credit(s.uses, sums.Counts.Arcs, weight)
	}
}

// LogLikelihood returns the logarithm of the evidence's probability over all paths.
func (m *Model) LogLikelihood(ev Evidence) (float64, error) { return m.Expect(ev, 0, Expectations{}) }

// Posterior is what a model believes about each residue, given the whole sequence.
type Posterior struct {
	LogLikelihood float64
	// Probabilities has a row for each residue and a column for each of Model.Labels.
	Probabilities []float32
}

// Posterior returns the probability of each label at each residue.
func (m *Model) Posterior(ev Evidence) (Posterior, error) {
	if err := m.checkLength(len(ev.Residues)); err != nil {
		return Posterior{}, err
	}
	probabilities := make([]float32, len(ev.Residues)*len(m.labels))
	logLikelihood, err := m.Expect(ev, 1, Expectations{Labels: probabilities})
	if err != nil {
		return Posterior{}, err
	}
	return Posterior{logLikelihood, probabilities}, nil
}
