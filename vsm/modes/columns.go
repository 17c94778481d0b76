package modes

import (
	"slices"
	"strconv"
	"strings"

	"pleat/internal/table"
)

// textColumns reports the columns in which text outnumbers numbers among the first cells.
func textColumns(rows []table.Row, width int) []bool {
	enough := max(8, min(200, 200_000/width)) // cells of each
	text := make([]bool, width)
	for j := range text {
		lead, seen := 0, 0
		for i := 0; i < len(rows) && seen < enough; i++ {
			if cell := rows[i].Cell(j); table.IsNumber(cell) {
				lead, seen = lead-1, seen+1
			} else if !IsMissing(cell) {
				lead, seen = lead+1, seen+1
			}
		}
		text[j] = lead > 0
	}
	return text
}

func (s *sheet) heading(column int) string { return table.Row{Cells: s.headings}.Cell(column) }

// columns holds the places of each kind. Blank ones have nothing in them so far.
type columns struct{ labels, values, blank []int }

func (s *sheet) sortColumns() (c columns) {
	text, leading := textColumns(s.rows, s.width), s.Labels
	if leading == Detect {
		leading = s.countLabels(text)
	}
	for j := range s.width {
		switch {
		case j < leading || text[j] || s.Labels == Detect && namesIDs(s.heading(j)):
			c.labels = append(c.labels, j)
		case slices.ContainsFunc(s.rows, func(row table.Row) bool { return !IsMissing(row.Cell(j)) }):
			c.values = append(c.values, j)
		default:
			c.blank = append(c.blank, j)
		}
	}
	return c
}

// countLabels counts the leading columns that are labels. Numbers among those of
// text are ids, and so are those under a heading that says so.
func (s *sheet) countLabels(text []bool) (leading int) {
	for leading = s.width / 2; leading > 0 && !text[leading-1]; {
		leading--
	}
	if leading == 0 && s.opensWithLabels() {
		leading = 1
	} else if leading == 0 && s.opensWithAxis() {
		leading = 1
		s.warnf(0, "the first column runs in even steps, and is taken for labels; pass --labels 0 if it is data")
	}
	for leading > 0 && leading < s.width && (text[leading] || s.annotations(leading) > 0) {
		leading += max(1, s.annotations(leading))
	}
	return leading
}

// opensWithAxis reports a first column that counts rows or wavelengths.
func (s *sheet) opensWithAxis() bool {
	const fewest = 6 // rows; fewer may step evenly by chance
	values := make([]float64, len(s.rows))
	for i, row := range s.rows {
		var err error
		if values[i], err = s.Number(row, 0); err != nil {
			return false
		}
	}
	return len(values) >= fewest && stepsEvenly(values)
}

// names returns the headings at places, and numbers those that have none.
func (s *sheet) names(places []int, prefix string) []string {
	named := make([]string, len(places))
	for k, j := range places {
		if named[k] = strings.Clone(s.heading(j)); named[k] == "" { // a copy lets the file's text be freed
			named[k] = prefix + strconv.Itoa(k+1)
		}
	}
	return named
}

// opensWithLabels reports a first heading that is not one of the series.
func (s *sheet) opensWithLabels() bool {
	return len(s.headings) > 1 && (s.headings[0] == "" || namesLabels(s.headings[0]) || !table.IsNumber(s.headings[0]) && table.IsNumber(s.headings[1]))
}

// things are what rows commonly are.
var things = []string{"gene", "orf", "row", "probe", "probeset", "transcript", "feature", "protein", "sample", "entrez", "ensembl", "otu", "tax", "clone", "spot"}

// namesIDs reports a heading above names, even if those are numbers, wherever it stands.
func namesIDs(heading string) bool {
	lower := strings.ToLower(heading)
	for _, suffix := range []string{"id", "ids", "id_ref", "name", "names", "symbol"} {
		if stem, found := strings.CutSuffix(lower, suffix); found {
			// Not lipid or plasmid, but GeneID, Geneid and entrez_id.
			return stem == "" || strings.ContainsAny(stem[len(stem)-1:], " ._") || slices.Contains(things, stem) || strings.HasSuffix(heading, "ID") && heading != strings.ToUpper(heading)
		}
	}
	return lower == "index" || strings.HasPrefix(lower, "unnamed: ") // pandas's old index
}

// namesLabels reports the same of a first heading, which may also name an axis.
func namesLabels(heading string) bool {
	word, _, _ := strings.Cut(strings.ToLower(heading), "(") // a unit
	word = strings.TrimSuffix(strings.TrimSpace(word), "s")
	return namesIDs(heading) || strings.HasPrefix(word, "wavelength") || slices.Contains(things, word) ||
		slices.Contains([]string{"#", "nm", "lambda", "λ", "time", "temperature", "accession", "label"}, word)
}

// annotations returns how many columns from this one on describe a gene, as featureCounts, BED and PCL files have.
func (s *sheet) annotations(column int) int {
	is := func(j int, heading string) bool { return strings.EqualFold(s.heading(j), heading) }
	switch {
	case is(column, "start") && is(column+1, "end"):
		return 2
	case is(column, "gweight"), is(column, "length") && is(column-1, "strand"):
		return 1
	}
	return 0
}
