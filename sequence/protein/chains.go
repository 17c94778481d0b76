package protein

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"pleat/internal/input"
)

// Chain is a sequence with one state per residue.
type Chain struct {
	Sequence
	States States
	// ThreeState marks labels that were reduced to H, E and C at their source,
	// and so say nothing about the eight states.
	ThreeState bool
	// Cluster is shared by homologues. It is empty when they are not known.
	Cluster string
}

// Labelled returns the chains that have a residue to learn from. It fails if
// a chain has more or fewer states than residues.
func Labelled(chains []Chain) ([]Chain, error) {
	kept := make([]Chain, 0, len(chains))
	for _, chain := range chains {
		if len(chain.States) != len(chain.Residues) {
			return nil, fmt.Errorf("chain %q has %d residues and %d states", chain.ID, len(chain.Residues), len(chain.States))
		}
		if strings.ContainsAny(string(chain.States), string(Eight)) {
			kept = append(kept, chain)
		}
	}
	return kept, nil
}

// ReadChains reads a 3line file of DSSP states, as ReadRecords does. A header
// may say states=3, states=8 and cluster=NAME. Without states=, a chain
// labelled only H, E and C counts as ThreeState, unless it is short enough to
// be a lone helix and others in the file use eight states.
func ReadChains(r io.Reader, file string) ([]Chain, error) {
	const loneHelix = 100 // residues
	var (
		count     int
		doubtful  []int
		usesEight bool
	)
	chains, err := ReadRecords(r, file, checkStates, func(record Record) Chain {
		chain := newChain(record)
		usesEight = usesEight || chain.States.UsesEight()
		if len(chain.States) <= loneHelix && !slices.Contains(record.Notes, "states=3") {
			doubtful = append(doubtful, count)
		}
		count++
		return chain
	})
	if err == nil && usesEight {
		for _, i := range doubtful {
			chains[i].ThreeState = false
		}
	}
	return chains, err
}

// StreamChains is ReadChains for a file of any size. A bad record goes to skip,
// and the other chains have no say in ThreeState.
func StreamChains(r io.Reader, file string, send func(Chain) error, skip func(...error)) error {
	text, err := input.Text(r)
	if err != nil {
		return &input.ParseError{File: file, Err: err}
	}
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, longestRecord)
	lines := func(yield func(string) bool) {
		for scanner.Scan() {
			if !yield(scanner.Text()) {
				return
			}
		}
	}
	for record, err := range splitRecords(lines, file, checkStates) {
		switch _, isRecord := errors.AsType[*RecordError](err); {
		case errors.Is(scanner.Err(), bufio.ErrTooLong):
			return &input.ParseError{File: file, Err: errTooLong}
		case scanner.Err() != nil:
			return &input.ParseError{File: file, Err: scanner.Err()}
		case isRecord:
			skip(err)
		case err != nil:
			return err
		default:
			if err := send(newChain(record)); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkStates(labels string) error {
	_, err := ParseStates(labels)
	return err
}

func newChain(record Record) Chain {
	chain := Chain{Sequence: record.Sequence}
	chain.States, _ = ParseStates(record.Labels) // checked
	chain.ThreeState = !chain.States.UsesEight() && !slices.Contains(record.Notes, "states=8")
	for _, note := range record.Notes {
		if cluster, ok := strings.CutPrefix(note, "cluster="); ok {
			chain.Cluster = cluster
		}
	}
	return chain
}
