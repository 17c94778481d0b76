package segments

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"pleat/sequence/protein"
)

// Word is a short string of residues that is typical of a place.
type Word struct {
	// Place is helix, strand or coil, or a boundary such as helix-start.
	Place string `json:"place"`
	// Text has a | where the boundary falls.
	Text string `json:"word"`
	// Count is how often the word is at the place, and Total how often it is anywhere.
	Count int `json:"count"`
	Total int `json:"total"`
	// Enrichment is Count over what chance would give.
	Enrichment float64 `json:"enrichment"`
	// Score is the log-likelihood ratio G² (Dunning 1993), which does not favour rare words.
	Score float64 `json:"score"`
}

// StateNames holds the name of each of protein.Three.
var StateNames = [len(protein.Three)]string{"helix", "strand", "coil"}

// site is a place, and for a boundary, how many of a word's residues precede it.
type site struct {
	place string
	cut   int
}

// TypicalWords returns, for each state and each boundary of helices and strands,
// the top words of the given length by Score.
func TypicalWords(chains []protein.Chain, reduction protein.Reduction, length, top int) []Word {
	anywhere, at := countWords(chains, cmp.Or(reduction, DefaultReduction), length)
	total := func(counts map[string]int) (sum int) {
		for _, count := range counts {
			sum += count
		}
		return sum
	}
	all, byPlace := total(anywhere), map[string][]Word{}
	for s, counts := range at {
		here := total(counts)
		for text, count := range counts {
			w := Word{Place: s.place, Text: text, Count: count, Total: anywhere[text]}
			if w.Enrichment = float64(count) * float64(all) / float64(here) / float64(w.Total); w.Enrichment <= 1 {
				continue
			}
			if w.Score = likelihoodRatio(count, w.Total, here, all); s.cut >= 0 {
				w.Text = text[:s.cut] + "|" + text[s.cut:]
			}
			byPlace[s.place] = append(byPlace[s.place], w)
		}
	}
	var words []Word
	for _, place := range []string{"helix", "helix-start", "helix-end", "strand", "strand-start", "strand-end", "coil"} {
		found := byPlace[place]
		slices.SortFunc(found, func(a, b Word) int { return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Text, b.Text)) })
		words = append(words, found[:min(top, len(found))]...)
	}
	return words
}

func countWords(chains []protein.Chain, reduction protein.Reduction, length int) (anywhere map[string]int, at map[site]map[string]int) {
	anywhere, at = map[string]int{}, map[site]map[string]int{}
	add := func(s site, word string) {
		if at[s] == nil {
			at[s] = map[string]int{}
		}
		at[s][word]++
	}
	for _, chain := range chains {
		states := string(chain.States.Reduce(reduction))
		for i := 0; i+length <= len(states); i++ {
			word, under := string(chain.Residues[i:i+length]), states[i:i+length]
			if strings.ContainsRune(under, protein.Masked) || strings.ContainsAny(word, "BJXZ") {
				continue
			}
			if anywhere[word]++; strings.Count(under, under[:1]) == length {
				add(site{StateNames[protein.Three.Index(under[0])], -1}, word)
			}
			for j := max(i, 1); j <= i+length && j < len(states); j++ {
				before, after := protein.Three.Index(states[j-1]), protein.Three.Index(states[j])
				if before == after || before < 0 || after < 0 {
					continue
				}
				if states[j-1] != 'C' {
					add(site{StateNames[before] + "-end", j - i}, word)
				}
				if states[j] != 'C' {
					add(site{StateNames[after] + "-start", j - i}, word)
				}
			}
		}
	}
	return anywhere, at
}

// likelihoodRatio returns G² of the two-by-two table with one cell, its two margins and the total.
func likelihoodRatio(both, first, second, all int) float64 {
	sum := func(counts ...int) (s float64) {
		for _, n := range counts {
			if n > 0 {
				s += float64(n) * math.Log(float64(n))
			}
		}
		return s
	}
	return 2 * (sum(both, first-both, second-both, all-first-second+both, all) - sum(first, all-first, second, all-second))
}
