package profile

import (
	"strings"

	"pleat/internal/input"
)

// parseBlocks reads the first alignment of a Stockholm or Clustal file. Both
// have a title, then lines of a name and a piece of its row.
func parseBlocks(text, name string, format Format) (alignment, error) {
	var rows []*row
	byName := map[string]*row{}
	begun, closed := false, format == Clustal
	for number, line := range lines(text) {
		if !begun {
			begun = recognise(line) == format
			continue
		}
		if line == "//" {
			closed = true
			break
		}
		if line[0] == '#' || strings.Trim(line, "*:. \t") == "" { // annotation, or Clustal's conservation
			continue
		}
		id := strings.Fields(line)[0]
		if byName[id] == nil {
			byName[id] = &row{name: id, line: number}
			rows = append(rows, byName[id])
		}
		if err := byName[id].extend(line[len(id):]); err != nil {
			return nil, &input.ParseError{File: name, Line: number, Err: err}
		}
	}
	if !closed {
		return nil, &input.ParseError{File: name, Err: errUnfinished}
	}
	return newAlignment(rows, name, "each sequence needs its own name and one line in every block")
}
