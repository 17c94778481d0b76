package structure

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// record is a line of a PDB file.
type record []byte

// columns returns the text from first to last, counted from 1 as the format's
// documentation does.
func (r record) columns(first, last int) []byte {
	return bytes.TrimSpace(r[min(first-1, len(r)):min(last, len(r))])
}

func (r record) text(first, last int) string { return string(r.columns(first, last)) }

// name allows for serial numbers that have spilled into it.
func (r record) name() []byte {
	if bytes.HasPrefix(r, []byte("ATOM")) {
		return r[:4]
	}
	return r.columns(1, 6)
}

type pdbParser struct {
	*builder
	inModel bool
	// open says that an archive's file would have more after the latest record.
	open       bool
	atomWidth  int // of the latest atom's line
	numberText string
	number     int
	chainsSeen map[string]bool
}

func parsePDB(l *lines, b *builder) error {
	p := pdbParser{builder: b, chainsSeen: map[string]bool{}}
	ended := false
	for line, ok := l.next(); ok; line, ok = l.next() {
		r := record(line)
		switch string(r.name()) {
		case "ATOM", "HETATM":
			width := len(bytes.TrimRight(r, " "))
			if l.unterminated && width < min(p.atomWidth, 66) {
				return cutShort("it ends in the middle of an atom")
			}
			if err := p.readAtom(r); err != nil {
				return err
			}
			p.atomWidth = width
		case "TER":
			b.endChain()
			p.open = false
		case "MODEL":
			p.inModel = false
		case "ENDMDL", "END": // some trajectories end each frame with END
			p.inModel, p.open, ended = false, false, true
		case "CONECT", "MASTER":
			p.open, ended = false, true
		default:
			p.readHeader(r)
		}
	}
	b.endResidue()
	declared := len(b.sequences) > 0
	switch {
	case p.open && (declared || b.Entry != "" || b.Models > 1):
		return cutShort("its atoms stop with no TER or END record (add one if they are all there)")
	case p.open && len(b.drafts) > 1 && !b.drafts[len(b.drafts)-1].Complete && b.drafts[len(b.drafts)-2].Complete:
		return cutShort("it ends in the middle of a residue")
	case declared && !ended && b.Models > 0 && len(p.chainsSeen) < len(b.sequences):
		return cutShort("it has no END record, and chains of SEQRES are missing")
	}
	return nil
}

func (p *pdbParser) readAtom(r record) error {
	if len(r) < 54 {
		return fmt.Errorf("the atom's record stops at column %d, and its coordinates should fill 31-54; the file is cut short or has lost its spacing", len(r))
	}
	if p.open = true; !p.inModel {
		p.inModel = true
		p.Models++
	}
	name := r.columns(13, 16)
	if !p.wantsModel() || isHydrogen(name, r.columns(77, 78)) {
		return nil
	}
	position, err := parsePosition(r.columns(31, 38), r.columns(39, 46), r.columns(47, 54))
	if err != nil {
		return err
	}
	a := atom{name: p.intern(name), residue: p.intern(r.columns(18, 21)), alternate: r[16] != ' ', position: position, bFactor: parseBFactor(r.columns(61, 66))}
	a.Chain, a.hetero = p.intern(r.columns(22, 22)), r[0] == 'H'
	if a.sequenceKey = a.Chain; a.Chain == "" {
		a.segment = p.intern(r.columns(73, 76))
	}
	number := r.columns(23, 27) // a fifth digit takes the place of the insertion code
	if code := r[26]; code > '9' {
		number, a.Insertion = r.columns(23, 26), p.intern(r[26:27])
	}
	if string(number) != p.numberText {
		// Past 9999, programs write hexadecimal or base 36. Counting on serves for both.
		if parsed, err := strconv.Atoi(string(number)); err == nil {
			p.number = parsed
		} else {
			p.number++
		}
		p.numberText = string(number)
	}
	a.Number, p.chainsSeen[a.Chain] = p.number, true
	return p.add(a)
}

func (p *pdbParser) readHeader(r record) {
	switch string(r.name()) {
	case "HEADER":
		if entry := r.text(63, 66); len(entry) == 4 && entry[0] <= '9' {
			p.Entry = entry
		}
		p.Keywords = r.text(11, 50)
	case "TITLE":
		const longest = 1000
		if p.noteProvenance(string(r)); len(p.Title) < longest && p.Models == 0 {
			p.Title = strings.TrimSpace(p.Title + " " + r.text(11, 80))
		}
	case "REMARK":
		if p.Method == "" {
			p.noteProvenance(string(r))
		}
	case "EXPDTA":
		p.Method = r.text(11, 70)
	case "SEQRES":
		chain := r.text(12, 12)
		if r.text(8, 10) == "1" { // each model may repeat it
			p.sequences[chain] = nil
		}
		p.sequences[chain] = append(p.sequences[chain], strings.Fields(r.text(20, 70))...)
	case "MODRES":
		p.parents[r.text(13, 15)] = r.text(25, 27)
	case "SSBOND":
		first, err1 := strconv.Atoi(r.text(18, 21))
		second, err2 := strconv.Atoi(r.text(32, 35))
		if err1 == nil && err2 == nil {
			p.Disulphides = append(p.Disulphides, [2]ResidueID{{r.text(16, 16), first, r.text(22, 22)}, {r.text(30, 30), second, r.text(36, 36)}})
		}
	}
}
