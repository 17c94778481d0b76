package hmm

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pleat/sequence/protein"
)

// Constraint holds some residues of a sequence to certain labels.
type Constraint struct {
	ID string // of the sequence; empty for all
	// First and Last count from 1. LastResidue stands for the last.
	First, Last int
	Labels      string
}

// LastResidue is the position of the C terminus, whatever the length.
const LastResidue = -1

// ParseConstraint reads [ID:]FIRST[-LAST]=LABELS, such as 1=I, 20-40=IO or P02699:end=I.
func ParseConstraint(text string) (Constraint, error) {
	const position = `([1-9]\d{0,8}|end)`
	match := regexp.MustCompile(`^(?:(.+):)?` + position + `(?:-` + position + `)?=([[:alnum:]]+)$`).FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return Constraint{}, errors.New("want [ID:]FIRST[-LAST]=LABELS, counting from 1, such as 20-40=M or end=I")
	}
	c := Constraint{ID: match[1], First: LastResidue, Last: LastResidue, Labels: match[4]}
	if n, err := strconv.Atoi(match[2]); err == nil {
		c.First = n
	}
	if n, err := strconv.Atoi(match[3]); err == nil {
		c.Last = n
	} else if match[3] == "" {
		c.Last = c.First
	}
	if c.Last != LastResidue && (c.First == LastResidue || c.First > c.Last) {
		return Constraint{}, errors.New("the range runs backwards; put the first residue first")
	}
	return c, nil
}

// Constrain returns Evidence.Allowed for a sequence, or nil if no constraint concerns it.
func Constrain(seq protein.Sequence, constraints []Constraint) ([]LabelSet, error) {
	var allowed []LabelSet
	n := len(seq.Residues)
	for _, c := range constraints {
		if c.ID != "" && c.ID != seq.ID {
			continue
		}
		if far := max(c.First, c.Last); far > n {
			return nil, fmt.Errorf("a constraint names residue %d, and the sequence has %d", far, n)
		}
		if allowed == nil {
			allowed = slices.Repeat([]LabelSet{AnyLabel}, n)
		}
		place := func(position int) int {
			if position == LastResidue {
				return n - 1
			}
			return position - 1
		}
		for i := max(0, place(c.First)); i <= place(c.Last); i++ {
			allowed[i] &= SetOf(c.Labels)
		}
	}
	return allowed, nil
}
