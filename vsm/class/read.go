package class

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// ReadDomains reads sequences with their classes, in either of two forms.
//
// In FASTA the class follows the id, alone or as class=NAME, and cluster=NAME
// marks homologues. A SCOP code such as a.1.1.2 gives both, with the superfamily
// as the cluster; domains of SCOP's other classes are left out.
//
// A table has the headings sequence and class, and optionally id and cluster.
func ReadDomains(r io.Reader, file string) ([]Domain, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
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

func (d *Domain) setLabel(label string) (err error) {
	code := strings.Split(strings.ToLower(label), ".")
	if len(code) < 2 || len(code[0]) != 1 || strings.Trim(code[1], "0123456789") != "" {
		d.Class, err = Parse(label)
		return err
	}
	if d.Class, err = Parse(code[0]); err != nil {
		return errOtherClass
	}
	d.Cluster = strings.Join(code[:min(3, len(code))], ".")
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

func (d *Domain) setHeader(fields []string) error {
	if len(fields) < 2 {
		return errors.New("the header has no class; write it after the name, as in >name all-alpha")
	}
	if fields[0] != d.ID {
		return errors.New("there is text before the first header; remove it, or start its lines with #")
	}
	value := func(key string) string {
		if i := slices.IndexFunc(fields, func(f string) bool { return strings.HasPrefix(strings.ToLower(f), key) }); i >= 0 {
			return fields[i][len(key):]
		}
		return ""
	}
	label := value("class=")
	if label == "" {
		label = fields[1]
	}
	err := d.setLabel(label)
	if cluster := value("cluster="); cluster != "" {
		d.Cluster = cluster
	}
	return err
}

// columns locates the cells of a table. A missing one is -1.
type columns struct {
	delimiter                    rune
	id, sequence, class, cluster int
}

func (c columns) split(line string) []string {
	if c.delimiter == ' ' {
		line = strings.Join(strings.Fields(line), " ")
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = c.delimiter, true, c.delimiter != '\t'
	cells, _ := reader.Read() // with lazy quotes, one line cannot be malformed
	return cells
}

func findColumns(line string) (c columns, ok bool) {
	for _, c.delimiter = range "\t;,| " {
		cells := c.split(strings.ToLower(line))
		ending := func(words ...string) int {
			return slices.IndexFunc(cells, func(cell string) bool {
				return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(strings.TrimSpace(cell), word) })
			})
		}
		c.id, c.sequence, c.class, c.cluster = ending("id", "name"), ending("sequence", "seq"), ending("class", "sccs"), ending("cluster")
		if c.sequence >= 0 && c.class >= 0 {
			return c, true
		}
	}
	return c, false
}

func readTable(text, file string) ([]Domain, error) {
	var (
		domains []Domain
		layout  columns
		headed  bool
		number  int
	)
	for line := range strings.Lines(text) {
		if number++; strings.Trim(line, " \t\n,;|\"") == "" || line[0] == '#' {
			continue
		}
		if !headed {
			layout, headed = findColumns(line) // whatever comes before is a title
			continue
		}
		switch d, err := layout.domain(line, len(domains)+1); {
		case err == nil:
			domains = append(domains, d)
		case !errors.Is(err, errOtherClass):
			return nil, &input.ParseError{File: file, Line: number, Err: err}
		}
	}
	return domains, nil
}

func (c columns) domain(line string, place int) (d Domain, err error) {
	cells := c.split(line)
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return strings.TrimSpace(cells[i])
	}
	if d.ID = cell(c.id); d.ID == "" {
		d.ID = fmt.Sprintf("sequence%d", place)
	}
	if d.Residues, err = protein.ParseResidues(cell(c.sequence)); err != nil {
		return d, err
	} else if d.Residues == "" {
		return d, errors.New("the sequence is empty; fill it in or delete the row")
	}
	if err = d.setLabel(cell(c.class)); cell(c.cluster) != "" {
		d.Cluster = cell(c.cluster)
	}
	return d, err
}
