package class

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"pleat/internal/input"
	"pleat/internal/table"
	"pleat/sequence/protein"
	"pleat/vsm/internal/headed"
)

// ReadDomains reads sequences with their classes, in either of two forms.
//
// In FASTA the class follows the id, alone or as class=NAME, and cluster=NAME
// marks homologues. A SCOP code such as a.1.1.2 gives both, with the superfamily
// as the cluster; domains of SCOP's other classes are left out.
//
// A table, of text or xlsx, has the headings sequence and class, and optionally id and cluster.
func ReadDomains(r io.Reader, file string) ([]Domain, error) {
	text, err := headed.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	read := readTable
	for line := range strings.Lines(text) {
		if isHeader(line) {
			read = readFASTA
			break
		}
	}
	domains, err := read(text, file)
	if err == nil && len(domains) == 0 {
		err = input.Errorf(file, 0, "the file holds no domain of the four classes; want FASTA with headers such as >name all-alpha, or a table with the headings id, sequence and class")
	}
	return domains, err
}

func isHeader(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), ">") }

// errOtherClass marks SCOP's multi-domain, membrane and small proteins.
var errOtherClass = errors.New("not one of the four classes")

func isSCOPCode(label string) bool {
	code := strings.Split(label, ".")
	return len(code) > 1 && len(code[0]) == 1 && unicode.IsLetter(rune(code[0][0])) && code[1] != "" && !strings.Contains(label, " ") && strings.Trim(code[1], "0123456789") == ""
}

func (d *Domain) setLabel(label string) (err error) {
	if !isSCOPCode(label) {
		d.Class, err = Parse(label)
		return err
	}
	code := strings.Split(strings.ToLower(label), ".")
	if d.Class, err = Parse(code[0]); err != nil {
		return errOtherClass
	}
	d.Cluster = cmp.Or(d.Cluster, strings.Join(code[:min(3, len(code))], "."))
	return nil
}

func readFASTA(text, file string) ([]Domain, error) {
	records, err := protein.NewFASTAReader(strings.NewReader(text), file)
	if err != nil {
		return nil, err
	}
	records.ForceProtein = true
	var domains []Domain
	number := 0
	for line := range strings.Lines(text) {
		if number++; !isHeader(line) {
			continue
		}
		var d Domain
		if d.Sequence, err = records.Read(); err != nil {
			return nil, err
		}
		switch err := d.setHeader(strings.Fields(strings.TrimSpace(line)[1:])); {
		case err == nil:
			domains = append(domains, d)
		case !errors.Is(err, errOtherClass):
			return nil, &input.ParseError{File: file, Line: number, Err: err}
		}
	}
	return domains, nil
}

// setHeader takes the words of a header, the id first.
func (d *Domain) setHeader(fields []string) error {
	if len(fields) > 0 && fields[0] != d.ID {
		return errors.New("there is text before the first header; remove it, or start its lines with #")
	}
	description := strings.Join(fields[min(1, len(fields)):], " ")
	if _, after, found := strings.Cut(d.ID, "|"); description == "" && found && strings.ContainsAny(after, "-/+.=") {
		description = after
	}
	var words []string
	named := ""
	for _, word := range strings.FieldsFunc(description, func(r rune) bool { return strings.ContainsRune(` |,;"[]`, r) }) {
		switch key, value, _ := strings.Cut(word, "="); {
		case value != "" && strings.EqualFold(key, "class"):
			named = value
		case value != "" && strings.EqualFold(key, "cluster"):
			d.Cluster = value
		default:
			words = append(words, word)
		}
	}
	if named != "" {
		return d.setLabel(named)
	} else if words == nil {
		return errors.New("the header has no class; write it after the name, as in >name all-alpha")
	}
	label, err := findLabel(words)
	if err != nil {
		return err
	}
	return d.setLabel(label)
}

// findLabel finds the class at the start of a description, or spelt out at its end.
// A letter, or a bare alpha or beta, may as well name a chain or a subunit, so it
// counts only as the first word, and only if nothing after it says otherwise.
func findLabel(words []string) (string, error) {
	const longest = 5 // words, as in Alpha and beta proteins (a/b)
	var first, last string
	others := 0
	for i := 0; i < len(words) && !isSpeltOut(first); i++ {
		for n := min(longest, len(words)-i); n > 0; n-- {
			phrase := strings.Join(words[i:i+n], " ")
			if _, err := Parse(phrase); err != nil && !isSCOPCode(phrase) {
				continue
			}
			if i == 0 {
				first = phrase
			} else if len(phrase) > 1 {
				others++
			}
			if i += n - 1; i == len(words)-1 {
				last = phrase
			}
			break
		}
	}
	switch isChain := len(first) == 1 && first < "a"; {
	case first != "" && others == 0:
		return first, nil
	case isSpeltOut(last) && others == 1 && (first == "" || isChain):
		return last, nil
	}
	return "", fmt.Errorf("%.60q does not name one class; want %s, or SCOP's letters a to d, after the name or as class=", strings.Join(words, " "), strings.Join(Names[:], ", "))
}

func isSpeltOut(label string) bool {
	label = strings.ToLower(label)
	return strings.ContainsAny(label, "/+.") || strings.HasPrefix(label, "all") || strings.HasPrefix(label, "mainly")
}

// columns locates the cells of a table. A missing one is -1.
type columns struct{ id, sequence, class, cluster int }

// findColumns prefers a whole heading, and otherwise takes one that ends in the
// word. It fails if two could be the class, as the true and a predicted one could.
func findColumns(h headed.Headings) (c columns, err error) {
	endsIn := func(words ...string) func(string) bool {
		return func(heading string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(heading, word) })
		}
	}
	find := func(whole []string, endings ...string) int {
		if place := h.Find(whole...); place >= 0 {
			return place
		}
		return slices.IndexFunc(h, endsIn(endings...))
	}
	classes := []string{"class", "sccs", "label"}
	c = columns{
		id:       find([]string{"id", "name", "domain", "entry", "accession", "pdb", "protein"}, " id", "_id", "pdbid", "name"),
		sequence: find([]string{"sequence", "seq", "residues"}, "sequence", "seq"),
		class:    find(classes[:2], classes...),
		cluster:  find([]string{"cluster"}, "cluster"),
	}
	if c.class >= 0 && h.Find(classes[:2]...) < 0 {
		if other := slices.IndexFunc(h[c.class+1:], endsIn(classes...)); other >= 0 {
			err = fmt.Errorf("both %q and %q could hold the class; head the true one class", h[c.class], h[c.class+1+other])
		}
	}
	return c, err
}

func readTable(text, file string) ([]Domain, error) {
	headings, rows := headed.Split(text, func(h headed.Headings) bool {
		c, _ := findColumns(h)
		return c.sequence >= 0 && c.class >= 0
	})
	layout, err := findColumns(headings)
	if err != nil {
		return nil, &input.ParseError{File: file, Err: err}
	}
	var domains []Domain
	for _, row := range rows {
		switch d, err := layout.domain(row, len(domains)+1); {
		case err == nil:
			domains = append(domains, d)
		case !errors.Is(err, errOtherClass):
			return nil, &input.ParseError{File: file, Line: row.Line, Err: err}
		}
	}
	return domains, nil
}

func (c columns) domain(row table.Row, place int) (d Domain, err error) {
	if d.ID = row.Cell(c.id); d.ID == "" {
		d.ID = fmt.Sprintf("sequence%d", place)
	}
	if d.Residues, err = protein.ParseResidues(row.Cell(c.sequence)); err != nil {
		return d, err
	} else if d.Residues == "" || row.Cell(c.sequence) == "NA" {
		return d, errors.New("the sequence is empty; fill it in or delete the row")
	}
	if row.Cell(c.cluster) != "NA" {
		d.Cluster = row.Cell(c.cluster)
	}
	err = d.setLabel(row.Cell(c.class))
	return d, err
}
