package classic

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"pleat/cd"
	"pleat/internal/conformal"
	"pleat/sequence/protein"
)

// storedBounds spares the commonest sets their leave-one-out runs. Each line is
// a boundsKey, the result of leaveOneOut and the set's name.
//
//go:generate go test -run TestStoredBoundsAreCurrent -update -timeout 1h
//go:embed bounds.tsv
var storedBounds string

// boundsFor returns the 95% half-width of each class for spectra of a range.
func (m *Model) boundsFor(r cd.Range) []float64 {
	_, line, found := strings.Cut(storedBounds, m.boundsKey(r))
	if !found {
		return m.leaveOneOut(r)
	}
	bounds := make([]float64, m.classes)
	for i, cell := range strings.SplitN(line, "\t", m.classes+1)[:m.classes] {
		bounds[i], _ = strconv.ParseFloat(cell, 64) // a test reads every line
	}
	return bounds
}

// boundsKey knows a set by its numbers, so that a changed one is never mistaken for it.
func (m *Model) boundsKey(r cd.Range) string {
	hash := fnv.New64a()
	for _, ref := range m.references {
		_ = binary.Write(hash, binary.LittleEndian, slices.Concat(ref.Spectrum.Cut(r).Values, ref.Composition[:])) // a hash takes any bytes
	}
	return fmt.Sprintf("%016x\t%s\t%d\t%d\t", hash.Sum64(), m.options.Method, r.Low, r.High)
}

// leaveOneOut bounds the errors of the references, each solved from the others:
// newProblem leaves out the query's own spectrum. Where the method fails it
// gives no interval, so a failure has no say here.
func (m *Model) leaveOneOut(r cd.Range) []float64 {
	estimates := make([]cd.Estimate, len(m.references))
	var group errgroup.Group
	group.SetLimit(max(1, m.options.Threads))
	for i, ref := range m.references {
		group.Go(func() (err error) {
			estimates[i], err = m.PredictPoint(ref.Spectrum.Cut(r))
			return err
		})
	}
	_ = group.Wait() // a failure leaves no fractions
	bounds := make([]float64, m.classes)
	for k, class := range protein.Classes[:m.classes] {
		var misses []float64
		for i, e := range estimates {
			if e.Fractions != nil {
				misses = append(misses, math.Abs(e.Fractions[k].Value-m.references[i].Composition.Of(class)))
			}
		}
		bounds[k] = min(1, conformal.Bound(misses))
	}
	return bounds
}
