package structure

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// cifTable is a category, holding one row at a time.
type cifTable struct {
	category string
	items    []string
	row      [][]byte
}

// column returns the first of the items that the table has, or -1.
func (t *cifTable) column(items ...string) int {
	for _, item := range items {
		if i := slices.Index(t.items, item); i >= 0 {
			return i
		}
	}
	return -1
}

func (t *cifTable) at(column int) []byte {
	if column < 0 {
		return nil
	}
	return t.row[column]
}

func (t *cifTable) text(items ...string) string { return string(t.at(t.column(items...))) }

type cifParser struct {
	*builder
	cifTokens
	models map[string]int // from 1, by name
	// modelName and model are those of the latest atom.
	modelName string
	model     int
}

func parseCIF(l *lines, b *builder) error {
	p := cifParser{builder: b, cifTokens: cifTokens{lines: l}, models: map[string]int{}}
	for p.advance(); p.kind != endToken; {
		var err error
		switch p.kind {
		case loopToken:
			err = p.readLoop()
		case tagToken:
			err = p.readPairs()
		case blockToken:
			if b.Models > 0 { // later blocks describe ligands
				return nil
			}
			p.advance()
		default:
			err = fmt.Errorf("the value %.40q belongs to no item; the file is cut short or damaged", p.text)
		}
		if err != nil {
			return cmp.Or(p.err, err)
		}
	}
	return p.err
}

func (p *cifParser) tag() (category, item string) {
	category, item, _ = strings.Cut(strings.ToLower(string(p.text[1:])), ".")
	return category, item
}

// readPairs reads a category that has one row, and so no loop.
func (p *cifParser) readPairs() error {
	t := &cifTable{}
	for t.category, _ = p.tag(); p.kind == tagToken; p.advance() {
		category, item := p.tag()
		if category != t.category {
			break
		}
		if p.advance(); p.kind != valueToken {
			return cutShort(fmt.Sprintf("_%s.%s has no value", category, item))
		}
		t.items, t.row = append(t.items, item), append(t.row, slices.Clone(p.text))
	}
	return p.rowReader(t)()
}

func (p *cifParser) readLoop() error {
	t, afterComment := &cifTable{}, p.afterComment
	for p.advance(); p.kind == tagToken; p.advance() {
		var item string
		t.category, item = p.tag()
		t.items = append(t.items, item)
	}
	if len(t.items) == 0 {
		return cutShort("a loop has no items")
	}
	t.row = make([][]byte, len(t.items))
	readRow, column := p.rowReader(t), 0
	for ; p.kind == valueToken; p.advance() {
		t.row[column] = append(t.row[column][:0], p.text...)
		if column++; column == len(t.row) {
			if err := readRow(); err != nil {
				return err
			}
			column = 0
		}
	}
	if column != 0 {
		return cutShort(fmt.Sprintf("the last row of _%s has %d of its %d values", t.category, column, len(t.row)))
	}
	// CIF has no end mark, but the archives put a # line after every category.
	if t.category == "atom_site" && p.kind == endToken && afterComment && !p.afterComment && len(p.sequences) > 0 {
		return cutShort("its atoms stop without the # line that ends its other tables (add one if they are all there)")
	}
	return nil
}

// rowReader returns what takes in the table's current row.
func (p *cifParser) rowReader(t *cifTable) func() error {
	if t.category == "atom_site" {
		return p.atomReader(t)
	}
	return func() error {
		p.readHeader(t)
		return nil
	}
}

func (p *cifParser) readHeader(t *cifTable) {
	switch t.category {
	case "entry":
		p.Entry = t.text("id")
	case "struct":
		p.Title = t.text("title")
		p.noteProvenance(p.Title)
	case "struct_keywords":
		p.Keywords = t.text("pdbx_keywords")
	case "exptl":
		p.Method = t.text("method")
	case "software":
		p.noteProvenance(t.text("name"))
	case "ma_qa_metric":
		p.noteProvenance(t.text("name") + t.text("type"))
	case "pdbx_struct_mod_residue":
		p.parents[t.text("label_comp_id", "auth_comp_id")] = t.text("parent_comp_id")
	case "entity_poly_seq":
		// Alternatives at one place repeat its number.
		if entity := t.text("entity_id"); t.text("num") != strconv.Itoa(len(p.sequences[entity])) {
			p.sequences[entity] = append(p.sequences[entity], t.text("mon_id"))
		}
	case "struct_conn":
		if strings.EqualFold(t.text("conn_type_id"), "disulf") {
			var bond [2]ResidueID
			for i, partner := range []string{"ptnr1_", "ptnr2_"} {
				number, _ := strconv.Atoi(t.text(partner+"auth_seq_id", partner+"label_seq_id")) // a bad one names no cysteine
				bond[i] = ResidueID{t.text(partner+"auth_asym_id", partner+"label_asym_id"), number, t.text("pdbx_" + partner + "pdb_ins_code")}
			}
			p.Disulphides = append(p.Disulphides, bond)
		}
	}
}

func (p *cifParser) atomReader(t *cifTable) func() error {
	var (
		x, y, z              = t.column("cartn_x"), t.column("cartn_y"), t.column("cartn_z")
		name, residue        = t.column("label_atom_id", "auth_atom_id"), t.column("label_comp_id", "auth_comp_id")
		chain, labelChain    = t.column("auth_asym_id"), t.column("label_asym_id")
		number, ordinal      = t.column("auth_seq_id"), t.column("label_seq_id")
		insertion, alternate = t.column("pdbx_pdb_ins_code"), t.column("label_alt_id")
		group, element       = t.column("group_pdb"), t.column("type_symbol")
		entity, model        = t.column("label_entity_id"), t.column("pdbx_pdb_model_num")
		bFactor              = t.column("b_iso_or_equiv")
	)
	either := func(preferred, other int) []byte {
		if value := t.at(preferred); len(value) > 0 {
			return value
		}
		return t.at(other)
	}
	readSite := func() (*site, error) {
		s := &site{residue: p.intern(t.at(residue)), labelChain: p.intern(t.at(labelChain)), sequenceKey: p.intern(t.at(entity)), hetero: string(t.at(group)) == "HETATM"}
		s.Chain, s.Insertion = p.intern(either(chain, labelChain)), p.intern(t.at(insertion))
		if text := either(number, ordinal); len(text) > 0 {
			parsed, err := strconv.ParseInt(string(text), 10, 32)
			if err != nil {
				return nil, fmt.Errorf("the residue number is %q; want a whole number", text)
			}
			s.Number = int(parsed)
		}
		if p.sequences[s.sequenceKey] != nil {
			s.ordinal, _ = strconv.Atoi(string(t.at(ordinal))) // 0 if there is none
		}
		return s, nil
	}
	var (
		siteColumns    = []int{residue, chain, labelChain, number, ordinal, insertion, group}
		latest         *site
		key, latestKey []byte // their values, joined
	)
	return func() error {
		if min(x, y, z, name, residue, max(number, ordinal)) < 0 {
			return errors.New("_atom_site lacks Cartesian coordinates, or the names of atoms or residues, or their numbers")
		}
		if name := t.at(model); p.Models == 0 || string(name) != p.modelName {
			p.enterModel(string(name))
		}
		if p.model != p.Model || isHydrogen(t.at(name), t.at(element)) {
			return nil
		}
		position, err := parsePosition(t.at(x), t.at(y), t.at(z))
		if err != nil {
			return err
		}
		key = key[:0]
		for _, column := range siteColumns {
			key = append(append(key, t.at(column)...), ' ')
		}
		if !bytes.Equal(key, latestKey) {
			if latest, err = readSite(); err != nil {
				return err
			}
			key, latestKey = latestKey, key
		}
		return p.add(atom{latest, nameOf(t.at(name)), len(t.at(alternate)) > 0, position, parseBFactor(t.at(bFactor))})
	}
}

// enterModel numbers the models as they appear. A file that is sorted by chain returns to each.
func (p *cifParser) enterModel(name string) {
	if p.models[name] == 0 {
		p.Models++
		p.models[name] = p.Models
	}
	p.modelName, p.model = name, p.models[name]
}
