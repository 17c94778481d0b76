package report

import (
	"io"

	"pleat/data/sets"
)

// WriteCatalogue lists the data sets, and whether the store holds each.
func WriteCatalogue(w io.Writer, format Format, store sets.Store) error {
	t := Table{Header: []string{"name", "task", "here", "licence", "contents", "credit"}}
	for _, set := range sets.Catalogue() {
		here := "no"
		if store.Has(set) {
			here = "yes"
		}
		t.Add(set.Name, set.Task, here, set.Licence(), set.Summary, set.Credit)
	}
	if format != Text {
		return t.Write(w, format)
	}
	t.Header = t.Header[:5]
	for i := range t.Rows {
		t.Rows[i] = t.Rows[i][:5]
	}
	return WriteSections(w, t.String(), "Folder: "+store.Dir+"\n--format tsv adds the credit for each set.")
}
