// Package membrane predicts how a protein lies in a membrane: its helices or
// barrel strands, the side of each loop, and its signal peptide.
package membrane

import (
	"fmt"
	"strings"

	"pleat/sequence/protein"
)

// The labels of a residue. They are DeepTMHMM's.
const (
	Inside    = 'I' // the cytoplasm
	Outside   = 'O' // the other side, lumen included; for a barrel, the cell's exterior
	Helix     = 'M'
	Signal    = 'S'
	Strand    = 'B'
	Periplasm = 'P' // only in a barrel
)

// Labels lists every label, in the order of a Prediction's probabilities.
const Labels = "IOMSBP"

// Topology has one of Labels for each residue.
type Topology string

// ParseTopology reads labels in either case, so TMHMM's i, o and M serve too.
func ParseTopology(text string) (Topology, error) {
	text = strings.ToUpper(text)
	for i, label := range text {
		if !strings.ContainsRune(Labels, label) {
			return "", fmt.Errorf("label %d is %q; want I (inside), O (outside), M (helix), S (signal peptide), B (strand) or P (periplasm)", i+1, label)
		}
	}
	return Topology(text), nil
}

// Segment is a run of one label: residues Start up to End, counted from 0.
type Segment struct {
	Label      byte
	Start, End int
}

// InMembrane reports a helix or a strand.
func (s Segment) InMembrane() bool { return s.Label == Helix || s.Label == Strand }

// Segments returns every run, in order.
func (t Topology) Segments() []Segment {
	var segments []Segment
	for s := range protein.States(t).Segments() {
		segments = append(segments, Segment{s.State, s.Start, s.End})
	}
	return segments
}

// Crossings returns the helices and strands.
func (t Topology) Crossings() []Segment {
	var crossings []Segment
	for _, s := range t.Segments() {
		if s.InMembrane() {
			crossings = append(crossings, s)
		}
	}
	return crossings
}

// Cleavage returns the length of the signal peptide, or 0 if there is none.
func (t Topology) Cleavage() int { return len(t) - len(strings.TrimLeft(string(t), string(Signal))) }

// Class is a kind of protein, named as DeepTMHMM prints it.
type Class string

// The classes.
const (
	Globular      Class = "GLOB"
	Secreted      Class = "SP"
	Helical       Class = "TM"
	SignalHelical Class = "SP+TM"
	Barrel        Class = "BETA"
)

// Classes lists every class.
var Classes = [...]Class{Globular, Secreted, Helical, SignalHelical, Barrel}

// InMembrane reports a class with helices or strands.
func (c Class) InMembrane() bool { return c == Helical || c == SignalHelical || c == Barrel }

// Class returns the kind of protein that has this topology.
func (t Topology) Class() Class {
	switch helix, signal := t.has(Helix), t.Cleavage() > 0; {
	case t.has(Strand):
		return Barrel
	case helix && signal:
		return SignalHelical
	case helix:
		return Helical
	case signal:
		return Secreted
	}
	return Globular
}

func (t Topology) has(label byte) bool { return strings.IndexByte(string(t), label) >= 0 }

// Chain is a sequence of known topology.
type Chain struct {
	protein.Sequence
	Topology Topology
	// Fold is the part that its data set's authors put it in, counted from 1, or 0.
	Fold int
	// Cluster is shared by homologues. It is empty when they are not known.
	Cluster string
}
