package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"pleat/internal/analysis"
)

// WriteBench writes each method's figures, and their paired differences.
func WriteBench(w io.Writer, format Format, r analysis.BenchResult) error {
	switch format {
	case JSON:
		return WriteJSON(w, struct {
			Task string `json:"task"`
			analysis.Design
			Methods     []any `json:"methods"`
			Differences []any `json:"differences"`
		}{r.Task, r.Design, scoredJSON(r.Methods), scoredJSON(r.Differences)})
	case TSV:
		t := Table{Header: []string{"method", "protocol", "metric", "value", "low", "high", "fitting", "tested", "failed", "overlap"}}
		for _, s := range slices.Concat(r.Methods, r.Differences) {
			fitting, overlap := string(s.Fitting), strconv.Itoa(s.Overlap)
			if s.Fitting == "" {
				fitting = "difference"
			}
			if s.Overlap < 0 {
				overlap = missing
			}
			for _, f := range s.Figures {
				t.Add(s.Method, string(r.Protocol), f.Metric, Fixed(f.Value, 4), Fixed(f.Low, 4), Fixed(f.High, 4), fitting, strconv.Itoa(r.Tested), strconv.Itoa(s.Failed), overlap)
			}
		}
		return t.WriteTSV(w)
	}
	design := fmt.Sprintf("%s, %s: %s in %s, tested in %s; %s.", r.Task, r.Protocol, plural(r.Tested, "protein"), plural(r.Groups, "group"), plural(r.Folds, "fold"), r.Grouping)
	if r.Extra > 0 {
		design += fmt.Sprintf(" %d more are trained on where no relative is tested.", r.Extra)
	}
	var fittings Table
	for _, s := range r.Methods {
		note := s.Note
		if s.Failed > 0 {
			note = strings.TrimPrefix(fmt.Sprintf("%s; no answer for %s, which the figures leave out", note, plural(s.Failed, "protein")), "; ")
		}
		fittings.Add(s.Method, string(s.Fitting), note)
	}
	differences := ""
	if len(r.Differences) > 0 {
		differences = "Paired differences; * marks an interval that excludes zero\n" + figureTables(r.Differences)
	}
	return WriteSections(w, wrap(design, 100), fittings.String(), figureTables(r.Methods), differences, "Brackets hold 95% bootstrap intervals over groups of proteins.")
}

// figureTables has a row for each metric and a column for each method, three methods to a table.
func figureTables(all []analysis.Scored) string {
	var tables []string
	for methods := range slices.Chunk(all, 3) {
		t := Table{Header: []string{"metric"}}
		for column, s := range methods {
			t.Header = append(t.Header, s.Method)
			for _, f := range s.Figures {
				row := slices.IndexFunc(t.Rows, func(cells []string) bool { return cells[0] == f.Metric })
				if row < 0 {
					row = len(t.Rows)
					t.Add(append([]string{f.Metric}, make([]string, len(methods))...)...)
				}
				cell := fmt.Sprintf("%6s (%s, %s)", Fixed(f.Value, 3), Fixed(f.Low, 3), Fixed(f.High, 3))
				if s.Fitting == "" && (f.Low > 0 || f.High < 0) {
					cell += " *"
				}
				t.Rows[row][1+column] = cell
			}
		}
		tables = append(tables, t.String())
	}
	return strings.Join(tables, "\n")
}

func scoredJSON(all []analysis.Scored) []any {
	objects := []any{}
	for _, s := range all {
		figures := map[string]any{}
		for _, f := range s.Figures {
			figures[f.Metric] = map[string]Number{"value": Number(f.Value), "low": Number(f.Low), "high": Number(f.High)}
		}
		object := map[string]any{"method": s.Method, "metrics": figures}
		if s.Fitting != "" {
			object["fitting"], object["failed"], object["note"], object["overlap"] = s.Fitting, s.Failed, s.Note, nil
			if s.Overlap >= 0 {
				object["overlap"] = s.Overlap
			}
		}
		if s.Confusion != nil {
			object["confusion"] = s.Confusion
		}
		objects = append(objects, object)
	}
	return objects
}

// WriteFolds lists each item's cluster and fold, in the form that --clusters reads.
func WriteFolds(w io.Writer, members []analysis.FoldMember) error {
	t := Table{Header: []string{"id", "cluster", "fold"}}
	for i, m := range members {
		if m.Cluster == "" {
			m.Cluster = m.Name + "#" + strconv.Itoa(i+1)
		}
		t.Add(m.Name, m.Cluster, strconv.Itoa(m.Fold))
	}
	return t.WriteTSV(w)
}
