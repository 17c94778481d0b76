package membrane

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// ReadChains reads proteins of known topology: for each a >name line, the
// sequence and its labels. Both may be wrapped, the sequence first; or, as in
// TMHMM's training files, each line of labels starts with #.
func ReadChains(r io.Reader, file string) ([]Chain, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	var records []record
	number := 0
	for line := range strings.Lines(text) {
		number++
		switch line = strings.TrimSpace(line); {
		case line == "", line[0] == ';', line[0] == '#' && len(records) == 0:
		case line[0] == '>':
			records = append(records, record{line: number, header: line[1:]})
		case len(records) == 0:
			return nil, input.Errorf(file, number, "want a >name line; give >name, the sequence and its labels for each protein")
		default:
			records[len(records)-1].add(line)
		}
	}
	if len(records) == 0 {
		return nil, input.Errorf(file, 0, "the file holds no labelled protein")
	}
	chains := make([]Chain, len(records))
	for i, rec := range records {
		if chains[i], err = rec.parse(); err != nil {
			return nil, &input.ParseError{File: file, Line: rec.line, Err: &protein.RecordError{ID: chains[i].ID, Err: err}}
		}
	}
	return chains, nil
}

type record struct {
	line          int
	header        string
	plain, marked []string
}

// add takes a line that starts with # for labels if it spells them, else for a comment.
func (r *record) add(line string) {
	rest, marked := strings.CutPrefix(strings.Join(strings.Fields(line), ""), "#")
	if !marked {
		r.plain = append(r.plain, rest)
	} else if _, err := ParseTopology(rest); err == nil && rest != "" {
		r.marked = append(r.marked, rest)
	}
}

func (r record) parse() (chain Chain, err error) {
	fields := strings.Fields(r.header)
	if len(fields) == 0 {
		return chain, errors.New("the header has no name")
	}
	chain.ID = fields[0]
	residues, labels := r.plain, r.marked
	if labels == nil {
		if len(r.plain) == 0 || len(r.plain)%2 != 0 {
			return chain, fmt.Errorf("it has %d lines after the header; want the sequence and then its labels", len(r.plain))
		}
		residues, labels = r.plain[:len(r.plain)/2], r.plain[len(r.plain)/2:]
	}
	if chain.Residues, err = protein.ParseResidues(strings.Join(residues, "")); err != nil {
		return chain, err
	}
	if chain.Topology, err = ParseTopology(strings.Join(labels, "")); err != nil {
		return chain, err
	}
	if len(chain.Topology) != len(chain.Residues) {
		return chain, fmt.Errorf("it has %d residues and %d labels", len(chain.Residues), len(chain.Topology))
	}
	return chain, nil
}
