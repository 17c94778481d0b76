package psipred

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// Record is one predicted chain. Its ID is empty if the file gives none.
type Record struct {
	protein.Chain
	// Probabilities is laid out as in sequence.Prediction, with PSIPRED's
	// scores scaled to sum to 1. Only .ss2 has them.
	Probabilities []float32
	// Conf holds the digits of a .horiz file.
	Conf string
}

// Read returns the records of a .ss2 or .horiz file, or of several joined.
func Read(r io.Reader, file string) ([]Record, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	return parse(text, file)
}

var signature = regexp.MustCompile(`(?mi)^[ \t]*(#[ \t]*PSIPRED [VH]FORMAT|Pred:|1[ \t]+\S[ \t]+\S[ \t]+\d)`)

// ReadChains returns the predictions in a .ss2, .horiz or 3line file.
func ReadChains(r io.Reader, file string) ([]protein.Chain, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	if !signature.MatchString(text[:min(len(text), 4096)]) {
		return protein.ReadChains(strings.NewReader(text), file)
	}
	records, err := parse(text, file)
	var chains []protein.Chain
	for _, record := range records {
		chains = append(chains, record.Chain)
	}
	return chains, err
}

// parser gathers the lines of one record after another.
type parser struct {
	records                []Record
	id                     string
	residues, states, conf []byte
	probabilities          []float32
}

func parse(text, file string) ([]Record, error) {
	var p parser
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := p.addLine(strings.TrimSpace(line)); err != nil {
			return nil, &input.ParseError{File: file, Line: number, Err: err}
		}
	}
	if err := p.endRecord(); err != nil {
		return nil, &input.ParseError{File: file, Line: number, Err: err}
	}
	if len(p.records) == 0 {
		return nil, input.Errorf(file, 0, "the file holds no prediction")
	}
	return p.records, nil
}

func (p *parser) addLine(line string) error {
	upper := strings.ToUpper(line)
	cells := strings.Fields(upper)
	switch {
	case strings.Trim(line, "0123456789 \t") == "": // blank, or the ruler
	case line[0] == '>':
		return p.startRecord(line[1:])
	case line[0] == '#' && strings.Contains(upper, "PSIPRED") && strings.Contains(upper, "FORMAT"):
		_, afterProgram, _ := strings.Cut(line, ")")
		return p.startRecord(afterProgram)
	case line[0] == '#':
	case cells[0] == "CONF:":
		p.conf = append(p.conf, strings.Join(cells[1:], "")...)
	case cells[0] == "PRED:":
		p.states = append(p.states, strings.Join(cells[1:], "")...)
	case cells[0] == "AA:":
		p.residues = append(p.residues, strings.Join(cells[1:], "")...)
		return p.checkLengths()
	default:
		return p.addResidue(cells)
	}
	return nil
}

func (p *parser) addResidue(cells []string) error {
	position, err := strconv.Atoi(cells[0])
	if err != nil || len(cells) != 6 || len(cells[1]) != 1 || len(cells[2]) != 1 {
		return errors.New("want a .ss2 line such as \"1 M C 0.997 0.001 0.002\", or a .horiz line that starts with Conf, Pred or AA")
	}
	if position == 1 {
		if err := p.endRecord(); err != nil {
			return err
		}
	}
	if position != len(p.residues)+1 {
		return fmt.Errorf("want residue %d, found %d; a line is missing or repeated", len(p.residues)+1, position)
	}
	var scores [3]float64
	for column, state := range ss2Order {
		cell := cells[3+column]
		if scores[state], err = strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err != nil || !(0 <= scores[state] && scores[state] <= 1) {
			return fmt.Errorf("%q is not a score from 0 to 1", cell)
		}
	}
	const trace = 1e-12 // gives equal shares to three scores of zero
	for _, score := range scores {
		p.probabilities = append(p.probabilities, float32((score+trace)/(scores[0]+scores[1]+scores[2]+3*trace)))
	}
	p.residues, p.states = append(p.residues, cells[1]...), append(p.states, cells[2]...)
	return nil
}

// startRecord keeps an earlier name that no residue has followed yet.
func (p *parser) startRecord(title string) error {
	err := p.endRecord()
	if words := strings.Fields(title); len(words) > 0 {
		p.id = words[0]
	}
	return err
}

func (p *parser) checkLengths() error {
	n := len(p.residues)
	switch {
	case len(p.states) != n, len(p.conf) != n && p.conf != nil:
		return fmt.Errorf("so far the record has %d residues, %d states and %d digits; each block needs Conf:, Pred: and AA: lines of one length", n, len(p.states), len(p.conf))
	case len(p.probabilities) != 3*n && p.probabilities != nil:
		return errors.New("the record mixes .ss2 and .horiz lines; start each record with its # PSIPRED line")
	}
	return nil
}

func (p *parser) endRecord() error {
	if err := p.checkLengths(); err != nil || len(p.residues) == 0 {
		return err
	}
	for i, letter := range p.residues {
		if letter < 'A' || letter > 'Z' {
			return fmt.Errorf("residue %d of the record that ends here is %q; want one-letter code", i+1, letter)
		}
	}
	states, err := protein.ParseStates(string(p.states))
	if err != nil || len(states) != len(p.residues) {
		return errors.New("the record that ends here has a state other than H, E and C")
	}
	chain := protein.Chain{Sequence: protein.Sequence{ID: p.id, Residues: protein.Residues(p.residues)}, States: states, ThreeState: !states.UsesEight()}
	*p = parser{records: append(p.records, Record{chain, p.probabilities, string(p.conf)})}
	return nil
}
