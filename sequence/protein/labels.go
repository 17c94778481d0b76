package protein

import (
	"errors"
	"fmt"
	"strings"
)

// The letters of labels, as fastaLines leaves them.
const (
	stateLetters    = "HECLX-?GIBTSP"
	topologyLetters = "IOMSBP"
)

// HasStates tells the start of a 3line file of DSSP states from that of FASTA or
// of topologies. A slip in the labels still counts, so that it is reported.
func HasStates(start string) bool {
	labels := sampleLabels(start)
	return labels != "" && !isTopology(labels)
}

// sampleLabels joins the labels of a file's first records, if at least half of them have any.
func sampleLabels(start string) string {
	const enough = 50 // records
	r := newFASTAReader(strings.NewReader(start), "")
	var labels []string
	plain := 0
	for range enough {
		_, letters, shape, err := r.next()
		if err != nil {
			break
		}
		if l, _ := shape.findLabels(letters, false); l.labels != "" && !shape.bare {
			labels = append(labels, l.labels)
		} else if l, _ := shape.findLabels(letters, true); l.labels == "" {
			plain++
		}
	}
	if len(labels) < plain {
		return ""
	}
	return strings.Join(labels, "")
}

func isTopology(labels string) bool { return countOf(labels, "IOM") > countOf(labels, "HECLX-?GT") }

// findLabels parts a record's residues from its labels, if any, and fails if they have a slip.
// Where the file's other records have labels, they are expected, and less
// evidence will do.
func (s *recordShape) findLabels(letters string, expected bool) (found layout, err error) {
	n, found := len(s.widths), layout{residues: letters}
	if n < 2 || !expected && !s.mayEndInLabels(letters) {
		return found, nil
	}
	lines, rest := make([]string, n), letters
	for i, width := range s.widths {
		lines[i], rest = rest[:width], rest[width:]
	}
	candidates := layouts(lines)
	if n > 3 && n%2 == 1 { // a slip can add a line, or lose one
		for _, half := range []int{n/2 + 1, n / 2} {
			candidates = append(candidates, layout{strings.Join(lines[:half], ""), strings.Join(lines[half:], "")})
		}
	}
	for _, l := range candidates {
		l.residues = strings.TrimSuffix(l.residues, "*")
		spaceIsCoil := n == 2 && s.lastColumns == len(l.residues)
		if (len(l.labels) == len(l.residues) || spaceIsCoil) && l.isLabelled(expected) {
			return l, nil
		}
		if spaces := s.lastColumns - len(l.labels); n == 2 && s.firstColumns == s.widths[0] && spaces > 1 {
			l.labels += strings.Repeat("-", spaces)
		}
		if (err == nil || l.mismatch() < found.mismatch()) && l.hasSlip(expected) {
			found, err = l, l.slip()
		}
	}
	return found, err
}

// mayEndInLabels spares nearly every record of plain FASTA a closer look. In
// each layout, one of the last three lines is a full line of labels.
func (s *recordShape) mayEndInLabels(letters string) bool {
	const telling = 8 // letters
	for i := len(s.widths) - 1; i > max(0, len(s.widths)-4); i-- {
		line := letters[len(letters)-s.widths[i]:]
		if len(line) >= min(telling, s.widths[0]/2) && (stateSet.nearlySpells(line) || topologySet.nearlySpells(line)) || len(s.widths) == 2 && len(line) < s.lastColumns {
			return true
		}
		letters = letters[:len(letters)-len(line)]
	}
	return false
}

// isLabelled judges a layout that has a label for each residue.
func (l layout) isLabelled(expected bool) bool {
	if expected {
		return l.isSpelt()
	}
	return looksLikeStates(l.labels) && !looksLikeStates(l.residues)
}

func (l layout) isSpelt() bool {
	return spelt(l.labels, stateLetters) || spelt(l.labels, topologyLetters)
}

// shortPeptide is the length below which residues often spell states by chance.
const shortPeptide = 30

// looksLikeStates tells a line of labels from residues. A linker or tag can be
// spelt in state letters, but neither ends in coil twice nor is mostly H, E and C.
func looksLikeStates(line string) bool {
	// A membrane topology is mostly I, O and M, and a barrel's has many a B.
	if spelt(line, topologyLetters) && (strings.ContainsAny(line, "OB") || strings.Contains(line, "IIII")) {
		return true
	}
	return len(line) >= 3 && spelt(line, stateLetters) && (endsInCoil(line) || 10*countOf(line, "HECLX-?") >= 3*len(line))
}

// hasSlip reports labels of which a few are missing, extra or mistyped. With no
// equal lengths to go by, they must show more than a tag, an acidic tail or the
// gaps of an alignment do: long runs, and coil as well as helix or strand.
func (l layout) hasSlip(expected bool) bool {
	labels := l.labels
	asStates, asTopology := stateSet.nearlySpells(labels), topologySet.nearlySpells(labels)
	if !asStates && !asTopology || l.residues == "" {
		return false
	}
	similar := 4*len(labels) >= 3*len(l.residues)
	if expected && similar {
		return true
	}
	repeats := 0
	for i := 1; i < len(labels); i++ {
		if labels[i] == labels[i-1] {
			repeats++
		}
	}
	oneSlip := similar && (l.mismatch() == 0 || l.isSpelt())
	if 5*repeats < 2*len(labels) || !expected && !oneSlip && len(labels) < shortPeptide || looksLikeStates(l.residues) {
		return false
	}
	has := func(runs ...string) bool {
		for _, run := range runs {
			if strings.Contains(labels, run) {
				return true
			}
		}
		return false
	}
	if asTopology && has("OOO", "IIIII", "MMMMM", "BBB") {
		return true
	}
	// Gaps are coil only under residues that have none, and beside no other letter.
	if strings.Contains(labels, "-") && !expected && (strings.Contains(l.residues, "-") || !similar || countOf(labels, "HEGITSB-") < len(labels)-1 || !has("HHH", "EEE")) {
		return false
	}
	coil := endsInCoil(labels) || has("CC", "LL", "--") && 10*countOf(labels, "CLX-") >= len(labels)
	return asStates && (coil && has("HHH", "EEE") || has("CCC") && 2*countOf(labels, "CX") >= len(labels) || expected && coil)
}

func (l layout) mismatch() int {
	return max(len(l.residues)-len(l.labels), len(l.labels)-len(l.residues))
}

// slip says what is wrong with the labels.
func (l layout) slip() error {
	if len(l.labels) != len(l.residues) {
		return fmt.Errorf("it has %d residues and %d labels; give each residue one label, or remove the labels", len(l.residues), len(l.labels))
	}
	letters := stateLetters
	if isTopology(l.labels) {
		letters = topologyLetters
	}
	if i := len(l.labels) - len(strings.TrimLeft(l.labels, letters)); i < len(l.labels) {
		return fmt.Errorf("label %d is %q, which is not a state; correct it, or remove the labels", i+1, l.labels[i])
	}
	return errors.New("its labels cannot be told from its residues; give the sequence and then its labels, or remove the labels")
}

func endsInCoil(line string) bool { return spelt(line[:1]+line[len(line)-1:], "CLX-?") }

func spelt(line, letters string) bool { return strings.Trim(line, letters) == "" }

// letterSet has a bit for each of the letters and signs that fastaLines leaves.
type letterSet uint64

var stateSet, topologySet = setOf(stateLetters), setOf(topologyLetters)

func setOf(letters string) (set letterSet) {
	for i := range len(letters) {
		set |= 1 << (letters[i] % 64)
	}
	return set
}

// nearlySpells allows a line one other letter, and one more in every twenty.
func (set letterSet) nearlySpells(line string) bool {
	spare := min(1+len(line)/20, len(line)/2)
	for i := 0; i < len(line) && spare >= 0; i++ {
		spare -= int(^set >> (line[i] % 64) & 1)
	}
	return spare >= 0
}

// countOf returns how much of a line is spelt in letters.
func countOf(line, letters string) (n int) {
	for i := range len(letters) {
		n += strings.Count(line, letters[i:i+1])
	}
	return n
}
