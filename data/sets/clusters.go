package sets

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"pleat/internal/input"
	"pleat/internal/table"
)

// Membership places a chain among its homologues.
type Membership struct {
	Cluster string
	Fold    string // empty if the file has no such column
}

// ReadClusters reads a table with the columns id, cluster and optionally fold.
// Without those headings it is mmseqs2's: a representative, then a member.
func ReadClusters(r io.Reader, file string) (map[string]Membership, error) {
	text, err := input.ReadText(r, file, input.MaxFile)
	if err != nil {
		return nil, err
	}
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes = commonDelimiter(text), -1, true
	rows.TrimLeadingSpace = rows.Comma == ' '
	id, cluster, fold, headings := 1, 0, -1, 0
	members := map[string]Membership{}
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, &input.ParseError{File: file, Err: err}
		}
		row := table.Row{Cells: cells}
		for i, cell := range cells {
			cells[i] = strings.Trim(cell, " \t\u00a0\"")
		}
		if rows.Comma == ' ' {
			row.Cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
		}
		heading := func(name string) int {
			return slices.IndexFunc(row.Cells, func(cell string) bool { return strings.EqualFold(strings.TrimLeft(cell, "# "), name) })
		}
		if len(row.Cells) == headings+1 && headings > 0 { // R's row names have no heading
			row.Cells = row.Cells[1:]
		}
		switch names := strings.Fields(row.Cell(id)); {
		case heading("id") >= 0 && heading("cluster") >= 0:
			if row.Cells[0] == "#" && rows.Comma == ' ' {
				row.Cells = row.Cells[1:]
			}
			id, cluster, fold, headings = heading("id"), heading("cluster"), heading("fold"), len(row.Cells)
			clear(members) // whatever came before was a title
		case strings.TrimSpace(row.Text()) == "" || strings.HasPrefix(row.Cells[0], "#"):
		case len(names) > 0 && row.Cell(cluster) != "":
			members[names[0]] = Membership{row.Cell(cluster), row.Cell(fold)}
		case len(members) > 0:
			line, _ := rows.FieldPos(0)
			return nil, input.Errorf(file, line, "want an id and its cluster")
		}
	}
	if len(members) == 0 {
		return nil, input.Errorf(file, 0, "the file holds no clusters; want the columns id and cluster")
	}
	return members, nil
}

// commonDelimiter returns the one that most lines could have, or else a space.
// table.Parse goes by numbers, and these files may have none.
func commonDelimiter(text string) rune {
	lines := len(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }))
	for _, delimiter := range "\t;," {
		if 2*strings.Count(text, string(delimiter)) >= lines {
			return delimiter
		}
	}
	return ' '
}
