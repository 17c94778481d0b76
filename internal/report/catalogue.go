package report

import (
	"io"

	"pleat/data/sets"
)

// WriteCatalogue lists the data sets, and whether the store holds each.
func WriteCatalogue(w io.Writer, format Format, store sets.Store) error {
	t := Table{Header: []string{"name", "task", "here", "contents", "credit"}}
	for _, set := range sets.Catalogue() {
		here := "no"
		if store.Has(set) {
			here = "yes"
		}
		t.Add(set.Name, set.Task, here, set.Summary, set.Credit)
	}
	if format != Text {
		return t.Write(w, format)
	}
	t.Header = t.Header[:4]
	for i := range t.Rows {
		t.Rows[i] = t.Rows[i][:4]
	}
	return WriteSections(w, t.String(), "Folder: "+store.Dir+"\n--format tsv adds the credit for each set.")
}
