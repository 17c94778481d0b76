package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"pleat/eval"
)

// WriteScores writes the pooled and per-class scores, or each chain's if perChain.
func WriteScores(w io.Writer, format Format, r eval.Report, perChain bool) error {
	all := []*eval.Scores{r.Three}
	if r.Eight != nil {
		all = append(all, r.Eight)
	}
	switch {
	case format == JSON:
		return WriteJSON(w, scoresJSON(all))
	case format == TSV && perChain:
		return chainScores(all, func(v float64) string { return Fixed(v, 4) }).WriteTSV(w)
	case format == TSV:
		t := Table{Header: []string{"metric", "value"}}
		for _, m := range metrics(all) {
			t.Add(m.name, strings.TrimSuffix(Fixed(m.value, 6), ".000000"))
		}
		return t.WriteTSV(w)
	}
	sections := []string{fmt.Sprintf("%s, %s scored. Scores are percentages.", plural(len(r.Three.Chains), "chain"), plural(r.Three.Residues(), "residue"))}
	for _, s := range all {
		sections = append(sections, summaryScores(s).String(), "Observed (rows) against predicted\n"+confusionTable(s.Confusion, strings.Split(string(s.Alphabet), "")).String())
	}
	if perChain {
		sections = append(sections, chainScores(all, percent).String())
	}
	return WriteSections(w, sections...)
}

func percent(share float64) string { return Fixed(100*share, 1) }

type metric struct {
	name  string
	value float64
}

// metrics flattens the scores. Those of eight states have _8 in their names.
func metrics(all []*eval.Scores) []metric {
	var list []metric
	for _, s := range all {
		for _, m := range eval.Metrics {
			list = append(list, metric{s.Name(m), s.Pooled[m].Value()})
		}
	}
	list = append(list, metric{"chains", float64(len(all[0].Chains))}, metric{"residues", float64(all[0].Residues())})
	for i, s := range all {
		suffix := [...]string{"", "_8"}[i]
		for _, m := range eval.Metrics {
			list = append(list, metric{s.Name(m) + "_chain_mean", s.ChainMean(m)})
		}
		for k, state := range s.Alphabet {
			for _, m := range eval.Metrics {
				list = append(list, metric{fmt.Sprintf("%s_%c", s.Name(m), state), s.ByState[k][m].Value()})
			}
			list = append(list,
				metric{fmt.Sprintf("precision%s_%c", suffix, state), s.Confusion.Precision(k)},
				metric{fmt.Sprintf("matthews%s_%c", suffix, state), s.Confusion.Matthews(k)})
		}
		for k, observed := range s.Alphabet {
			for j, predicted := range s.Alphabet {
				list = append(list, metric{fmt.Sprintf("confusion%s_%c_as_%c", suffix, observed, predicted), float64(s.Confusion[k][j])})
			}
		}
	}
	return list
}

func scoresJSON(all []*eval.Scores) map[string]any {
	object := map[string]any{}
	for _, m := range metrics(all) {
		object[m.name] = Number(m.value)
	}
	var chains []map[string]any
	for i, chain := range all[0].Chains {
		row := map[string]any{"id": chain.ID, "residues": chain.Total[eval.Q].Whole}
		for _, s := range all {
			for _, m := range eval.Metrics {
				row[s.Name(m)] = Number(s.Chains[i].Total[m].Value())
			}
		}
		chains = append(chains, row)
	}
	object["per_chain"] = chains
	return object
}

func summaryScores(s *eval.Scores) Table {
	t := Table{Header: []string{"", fmt.Sprintf("Q%d", len(s.Alphabet)), "SOV99", "SOV_refine", "precision", "Matthews r"}}
	row := func(name string, value func(eval.Metric) float64, more ...string) {
		cells := []string{name}
		for _, m := range eval.Metrics {
			cells = append(cells, percent(value(m)))
		}
		t.Add(append(cells, more...)...)
	}
	row("pooled", func(m eval.Metric) float64 { return s.Pooled[m].Value() })
	row("chain mean", s.ChainMean)
	for k, state := range s.Alphabet {
		row(string(state), func(m eval.Metric) float64 { return s.ByState[k][m].Value() }, percent(s.Confusion.Precision(k)), Fixed(s.Confusion.Matthews(k), 3))
	}
	return t
}

func confusionTable(c eval.Confusion, classes []string) Table {
	t := Table{Header: append([]string{""}, classes...)}
	for k, counts := range c {
		row := []string{classes[k]}
		for _, count := range counts {
			row = append(row, strconv.Itoa(count))
		}
		t.Add(row...)
	}
	return t
}

func chainScores(all []*eval.Scores, format func(float64) string) Table {
	t := Table{Header: []string{"id", "residues"}}
	for _, s := range all {
		for _, m := range eval.Metrics {
			t.Header = append(t.Header, s.Name(m))
		}
	}
	for i, chain := range all[0].Chains {
		row := []string{chain.ID, Fixed(chain.Total[eval.Q].Whole, 0)}
		for _, s := range all {
			for _, m := range eval.Metrics {
				row = append(row, format(s.Chains[i].Total[m].Value()))
			}
		}
		t.Add(row...)
	}
	return t
}
