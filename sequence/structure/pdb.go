package structure

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

type pdbParser struct {
	*builder
	inModel bool
	// open says that an archive's file would have more after the latest record.
	open       bool
	atomWidth  int // of the latest atom's line
	numberText string
	number     int
	chainsSeen map[string]bool
	// site is that of the latest atom, and siteColumns its columns 18-27.
	site        *site
	siteColumns [10]byte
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
	b.closeAll()
	declared, inChain := len(b.sequences) > 0, p.open && !b.afterTER
	switch {
	case inChain && (declared || b.Entry != "" || b.Models > 1):
		return cutShort("its atoms stop with no TER or END record (add one if they are all there)")
	case inChain && len(b.drafts) > 1 && !b.drafts[len(b.drafts)-1].Complete && b.drafts[len(b.drafts)-2].Complete:
		return cutShort("it ends in the middle of a residue")
	case declared && !ended && b.Models > 0 && len(p.chainsSeen) < len(b.sequences):
		return cutShort("it has no END record, and chains of SEQRES are missing")
	}
	return nil
}

func (p *pdbParser) readAtom(r record) error {
	if p.open = true; !p.inModel {
		p.inModel = true
		p.Models++
	}
	if !r.aligned() {
		r = r.realigned()
	}
	if len(r) < 54 {
		return fmt.Errorf("the atom's record stops at column %d, and its coordinates should fill 31-54; the file is cut short or has lost its spacing", len(r))
	}
	name := r.columns(13, 16)
	if p.Models != p.Model || isHydrogen(name, r.columns(77, 78)) {
		return nil
	}
	position, err := parsePosition(r.columns(31, 38), r.columns(39, 46), r.columns(47, 54))
	if err != nil {
		return err
	}
	if s := p.site; s == nil || string(r[17:27]) != string(p.siteColumns[:]) || string(r.columns(73, 76)) != s.segment || (r[0] == 'H') != s.hetero {
		p.site = p.readSite(r)
		copy(p.siteColumns[:], r[17:27])
	}
	return p.add(atom{p.site, nameOf(name), r[16] != ' ', position, parseBFactor(r.columns(61, 66))})
}

func (p *pdbParser) readSite(r record) *site {
	s := &site{residue: p.intern(r.columns(18, 21)), segment: p.intern(r.columns(73, 76)), hetero: r[0] == 'H'}
	number := r.columns(23, 27) // a fifth digit takes the place of the insertion code
	if code := r[26]; code > '9' {
		number, s.Insertion = r.columns(23, 26), p.intern(r[26:27])
	}
	s.Number, s.Chain = p.readNumber(number), p.intern(r.columns(22, 22))
	if p.hasLongChainID(r, s) {
		s.residue, s.Chain = p.intern(r.columns(18, 20)), p.intern(r[20:22])
	}
	s.sequenceKey, p.chainsSeen[s.Chain] = s.Chain, true
	return s
}

func (p *pdbParser) readNumber(text []byte) int {
	if string(text) == p.numberText {
		return p.number
	}
	p.numberText = string(text)
	if decimal, err := strconv.Atoi(p.numberText); err == nil {
		p.number = decimal
	} else if large, ok := hybrid36(text); ok {
		p.number = large
	} else {
		p.number++ // past 9999, VMD writes hexadecimal and others write stars
	}
	return p.number
}

// hasLongChainID decides whether column 21 starts a chain's id, as gemmi and
// Phenix use it, or ends a residue's name, as force fields do.
func (p *pdbParser) hasLongChainID(r record, s *site) bool {
	if r[20] == ' ' || r[21] == ' ' {
		return false
	}
	if id := r[20:22]; p.chainsSeen[string(id)] || p.sequences[string(id)] != nil {
		return true
	}
	continues := p.site != nil && p.site.Chain == s.Chain && (s.Number == p.site.Number || s.Number == p.site.Number+1)
	_, whole := aminoAcids()[s.residue]
	_, short := aminoAcids()[r.text(18, 20)]
	return short && !whole && !continues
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
		chain := r.text(11, 12)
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
			p.Disulphides = append(p.Disulphides, [2]ResidueID{{r.text(15, 16), first, r.text(22, 22)}, {r.text(29, 30), second, r.text(36, 36)}})
		}
	}
}
