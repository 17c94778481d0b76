package sets

import (
	"io"
	"slices"
	"strings"

	"pleat/internal/input"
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
	id, cluster, fold := 1, 0, -1
	members, number := map[string]Membership{}, 0
	for line := range strings.Lines(text) {
		number++
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n,;\"", r) })
		heading := func(name string) int {
			return slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(cell, name) })
		}
		switch {
		case len(cells) == 0 || cells[0][0] == '#':
		case heading("id") >= 0 && heading("cluster") >= 0:
			id, cluster, fold = heading("id"), heading("cluster"), heading("fold")
			clear(members) // whatever came before was a title
		case len(cells) <= max(id, cluster, fold):
			if len(members) > 0 {
				return nil, input.Errorf(file, number, "want an id and its cluster")
			}
		default:
			member := Membership{Cluster: cells[cluster]}
			if fold >= 0 {
				member.Fold = cells[fold]
			}
			members[cells[id]] = member
		}
	}
	if len(members) == 0 {
		return nil, input.Errorf(file, 0, "the file holds no clusters; want the columns id and cluster")
	}
	return members, nil
}
