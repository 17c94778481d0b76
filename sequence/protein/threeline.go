package protein

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"pleat/internal/input"
)

// ReadChains reads a 3line file: for each chain ">id [key=value ...]", the
// sequence and its labels. Both may be wrapped, the sequence first. The keys
// states=3, states=8 and cluster=NAME are understood. Without states=, a
// chain labelled only H, E and C counts as ThreeState, unless it is short enough
// to be a lone helix and others in the file use eight states.
func ReadChains(r io.Reader, file string) ([]Chain, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	type record struct {
		line   int
		header string
		body   []string
	}
	var records []record
	number := 0
	for line := range strings.Lines(text) {
		number++
		switch trimmed := strings.TrimFunc(line, isBlank); {
		case trimmed == "", trimmed[0] == '#', trimmed[0] == ';':
		case trimmed[0] == '>':
			records = append(records, record{line: number, header: trimmed[1:]})
		case len(records) == 0:
			return nil, input.Errorf(file, number, "want a >name line; a 3line file gives >name, the sequence and its states for each chain")
		default:
			last := &records[len(records)-1]
			last.body = append(last.body, strings.TrimSuffix(line, "\n"))
		}
	}
	if len(records) == 0 {
		return nil, input.Errorf(file, 0, "the file holds no labelled chain")
	}
	chains := make([]Chain, len(records))
	for i, rec := range records {
		if chains[i], err = parseChain(rec.header, rec.body); err != nil {
			return nil, &input.ParseError{File: file, Line: rec.line, Err: &RecordError{chains[i].ID, err}}
		}
	}
	if slices.ContainsFunc(chains, func(c Chain) bool { return c.States.UsesEight() }) {
		const loneHelix = 100 // residues
		for i := range chains {
			if len(chains[i].States) <= loneHelix && !strings.Contains(records[i].header, "states=3") {
				chains[i].ThreeState = false
			}
		}
	}
	return chains, nil
}

func parseChain(header string, body []string) (Chain, error) {
	var chain Chain
	fields := strings.Fields(header)
	if len(fields) == 0 {
		return chain, errors.New("the header has no name")
	}
	chain.ID = fields[0]
	if len(body) == 0 || len(body)%2 != 0 {
		return chain, fmt.Errorf("it has %d lines after the header; want the sequence and then its states", len(body))
	}
	residues, err := ParseResidues(strings.Join(body[:len(body)/2], ""))
	if err != nil {
		return chain, err
	}
	if chain.Residues = residues; residues == "" {
		return chain, errors.New("it has no residues")
	}

	// Spaces are coil where they fill the labels out to the sequence's length.
	labels := strings.Join(body[len(body)/2:], "")
	if len(labels) != len(residues) {
		labels = withoutBlanks(labels)
	}
	if chain.States, err = ParseStates(labels); err != nil {
		return chain, err
	}
	if len(chain.States) != len(residues) {
		return chain, fmt.Errorf("it has %d residues and %d states", len(residues), len(chain.States))
	}

	chain.ThreeState = !chain.States.UsesEight()
	for _, field := range fields[1:] {
		if cluster, ok := strings.CutPrefix(field, "cluster="); ok {
			chain.Cluster = cluster
		} else if field == "states=8" {
			chain.ThreeState = false
		}
	}
	return chain, nil
}

func withoutBlanks(text string) string { return strings.Join(strings.FieldsFunc(text, isBlank), "") }
