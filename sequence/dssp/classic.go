package dssp

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pleat/internal/input"
	"pleat/sequence/structure"
)

const (
	classicTitle   = "==== Secondary Structure Definition by the program DSSP"
	classicColumns = "  #  RESIDUE AA STRUCTURE BP1 BP2  ACC     N-H-->O    O-->H-N    N-H-->O    O-->H-N    TCO  KAPPA ALPHA  PHI   PSI    X-CA   Y-CA   Z-CA"
	classicBreak   = "             0   0    0      0, 0.0     0, 0.0     0, 0.0     0, 0.0   0.000 360.0 360.0 360.0 360.0    0.0    0.0    0.0"
)

// classicWriter holds what the fixed columns need beyond the assignment.
type classicWriter struct {
	*Assignment
	areas []float64
	// bridged gives the cysteines of each disulphide a lower-case letter.
	bridged     map[structure.ResidueID]byte
	disulphides [][2]structure.ResidueID
}

// AppendClassic appends the layout of `mkdssp --output-format dssp`. It has no
// date, so that one structure always gives the same bytes.
func (a *Assignment) AppendClassic(dst []byte) ([]byte, error) {
	w := classicWriter{Assignment: a, bridged: map[structure.ResidueID]byte{}}
	cysteines := map[structure.ResidueID]bool{}
	for i, r := range a.Residues {
		if len(r.Chain) > 1 || len(r.Insertion) > 1 || r.Number < -9999 || max(r.Number, w.serial(i)) > 99999 {
			return nil, &input.ParseError{File: a.Structure.File, Err: errors.New("the classic layout has room for one-letter chain ids and 99,999 residues; use --format tsv")}
		}
		if r.Letter == 'C' {
			cysteines[r.ResidueID] = true
		}
	}
	for _, pair := range a.Structure.Disulphides {
		if cysteines[pair[0]] && cysteines[pair[1]] {
			letter := 'a' + byte(len(w.disulphides)%26)
			w.bridged[pair[0]], w.bridged[pair[1]], w.disulphides = letter, letter, append(w.disulphides, pair)
		}
	}
	var err error
	if w.areas, err = a.Accessibility(); err != nil {
		return nil, err
	}
	dst = w.appendHeader(dst)
	for i, r := range a.Residues {
		if i > 0 && !a.unbroken(i-1, i) {
			mark := "! "
			if r.Chain != a.Residues[i-1].Chain {
				mark = "!*"
			}
			dst = fmt.Appendf(dst, "%5d        %s%s\n", w.serial(i)-1, mark, classicBreak)
		}
		dst = w.appendResidue(dst, i)
	}
	return dst, nil
}

// serial counts a line for each break.
func (w classicWriter) serial(i int) int { return i + w.Residues[i].piece }

func (w classicWriter) appendResidue(dst []byte, i int) []byte {
	r := &w.Residues[i]
	letter := r.Letter
	if mark, ok := w.bridged[r.ResidueID]; ok {
		letter = mark
	} else if r.Modified {
		letter = 'X'
	}
	marks := []byte{r.State, w.polyprolineMark(i), w.turnMark(i, 3), w.turnMark(i, 4), w.turnMark(i, 5), ' ', ' ', ' ', ' '}
	if r.State == Loop {
		marks[0] = ' '
	}
	if r.bends() {
		marks[5] = 'S'
	}
	if r.alpha < 0 {
		marks[6] = '-'
	} else if r.alpha != Undefined {
		marks[6] = '+'
	}
	var partners [2]int
	for k, p := range r.partners {
		if p.residue == none {
			continue
		}
		partners[k], marks[7+k] = w.serial(p.residue)%10000, 'A'+byte(p.ladder%26)
		if w.ladders[p.ladder].parallel {
			marks[7+k] += 'a' - 'A'
		}
	}
	sheet := ' '
	if r.sheet > 0 {
		sheet = 'A' + rune((r.sheet-1)%26)
	}
	dst = fmt.Appendf(dst, "%5d%5d%1s%1s %c  %s%4d%4d%c%4d ", w.serial(i), r.Number, r.Insertion, r.Chain, letter, marks, partners[0], partners[1], sheet, int(math.Round(w.areas[i])))
	for _, b := range [...]bond{r.acceptors[0], r.donors[0], r.acceptors[1], r.donors[1]} {
		offset := 0
		if b.residue != none {
			offset = w.serial(b.residue) - w.serial(i)
		}
		dst = fmt.Appendf(dst, "%6d,%4.1f", offset, b.energy)
	}
	return fmt.Appendf(dst, "  %6.3f%6.1f%6.1f%6.1f%6.1f%7.1f%7.1f%7.1f\n", w.carbonylCosine(i), r.kappa, r.alpha, r.Phi, r.Psi, r.CA.X, r.CA.Y, r.CA.Z)
}

func (w classicWriter) turnMark(i, length int) byte {
	switch starts, ends := w.startsTurn(i, length), w.startsTurn(i-length, length); {
	case starts && ends:
		return 'X'
	case starts:
		return '>'
	case ends:
		return '<'
	case w.insideTurn(i, length):
		return '0' + byte(length)
	}
	return ' '
}

// polyprolineMark needs no check of bounds: a chain's ends lack φ or ψ.
func (w classicWriter) polyprolineMark(i int) byte {
	switch {
	case !w.Residues[i].polyproline:
		return ' '
	case !w.Residues[i-1].polyproline:
		return '>'
	case !w.Residues[i+1].polyproline:
		return '<'
	}
	return Polyproline
}

// histogram counts sizes from 1 to 30, and larger ones as 30.
type histogram [30]int

func (h *histogram) add(size int) { h[min(size, len(h))-1]++ }

func (h *histogram) String() string {
	var text strings.Builder
	for _, count := range h {
		fmt.Fprintf(&text, "%3d", count)
	}
	return text.String()
}

// census holds the counts of the header.
type census struct {
	bonds, intrachain        int
	bondsByOffset            [11]int // from -5 to 5
	bondsInLadders           [2]int  // parallel, antiparallel
	helices, laddersPerSheet histogram
	bridgesPerLadder         [2]histogram
}

func (w classicWriter) count() (c census) {
	helix := 0
	for i, r := range w.Residues {
		for _, b := range r.donors {
			if b.energy < weakestBond {
				c.bonds++
				if k := w.serial(b.residue) - w.serial(i) + 5; 0 <= k && k < len(c.bondsByOffset) {
					c.bondsByOffset[k]++
				}
			}
		}
		if r.State == 'H' {
			helix++
		} else if helix > 0 { // no helix reaches a chain's end
			c.helices.add(helix)
			helix = 0
		}
	}
	inSheet := 0
	for n, l := range w.ladders {
		kind := 1
		if l.parallel {
			kind = 0
		}
		near, _ := l.strands()
		c.bondsInLadders[kind] += near.last - near.first + 2
		c.bridgesPerLadder[kind].add(len(l.bridges))
		if inSheet++; n+1 == len(w.ladders) || w.ladders[n+1].sheet != l.sheet {
			if inSheet > 1 || len(l.bridges) > 1 {
				c.laddersPerSheet.add(inSheet)
			}
			inSheet = 0
		}
	}
	for _, pair := range w.disulphides {
		if pair[0].Chain == pair[1].Chain {
			c.intrachain++
		}
	}
	return c
}

func (w classicWriter) appendHeader(dst []byte) []byte {
	line := func(format string, args ...any) {
		ascii := strings.Map(func(r rune) rune {
			if r < ' ' || r > '~' {
				return '?'
			}
			return r
		}, fmt.Sprintf(format, args...))
		dst = fmt.Appendf(dst, "%-127.127s.\n", ascii)
	}
	bonds := func(count int, kind string) {
		line("%5d%5.1f   TOTAL NUMBER OF HYDROGEN BONDS %s, SAME NUMBER PER 100 RESIDUES", count, 100*float64(count)/float64(len(w.Residues)), kind)
	}
	c, s := w.count(), w.Structure
	line("%s, as implemented in pleat after version 4.0 ====", classicTitle)
	line("REFERENCE W. KABSCH AND C.SANDER, BIOPOLYMERS 22 (1983) 2577-2637")
	line("HEADER    %-52.40s%s", s.Keywords, s.Entry)
	line("COMPND    %s", s.Title)
	line("SOURCE")
	line("AUTHOR")
	line("%5d%3d%3d%3d%3d TOTAL NUMBER OF RESIDUES, NUMBER OF CHAINS, NUMBER OF SS-BRIDGES(TOTAL,INTRACHAIN,INTERCHAIN)",
		len(w.Residues), w.Residues[len(w.Residues)-1].piece, len(w.disulphides), c.intrachain, len(w.disulphides)-c.intrachain)
	line("%8.1f   ACCESSIBLE SURFACE OF PROTEIN (ANGSTROM**2)", floats.Sum(w.areas))
	bonds(c.bonds, "OF TYPE O(I)-->H-N(J)  ")
	bonds(c.bondsInLadders[0], "IN     PARALLEL BRIDGES")
	bonds(c.bondsInLadders[1], "IN ANTIPARALLEL BRIDGES")
	for k, count := range c.bondsByOffset {
		bonds(count, fmt.Sprintf("OF TYPE O(I)-->H-N(I%+d)", k-5))
	}
	var sizes histogram
	for i := range sizes {
		sizes[i] = i + 1
	}
	line("%v     *** HISTOGRAMS OF ***", &sizes)
	line("%v    RESIDUES PER ALPHA HELIX", &c.helices)
	line("%v    PARALLEL BRIDGES PER LADDER", &c.bridgesPerLadder[0])
	line("%v    ANTIPARALLEL BRIDGES PER LADDER", &c.bridgesPerLadder[1])
	line("%v    LADDERS PER SHEET", &c.laddersPerSheet)
	return append(dst, classicColumns+"\n"...)
}
