package hmm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// suggest returns "; did you mean ...?" if one of the names is a slip away from wrong.
func suggest(wrong string, names []string) string {
	const longest = 64 // keeps the distances cheap
	best, nearest := "", min(3, (len(wrong)+1)/2)
	for _, name := range slices.Sorted(slices.Values(names)) {
		if max(len(wrong), len(name)) > longest {
			continue
		}
		if d := editDistance(strings.ToLower(wrong), strings.ToLower(name)); d < nearest {
			best, nearest = name, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// suggestTarget is suggest for an end of an arc, where YAML takes several slips for one name.
func suggestTarget(wrong string, names []string) string {
	switch {
	case strings.Contains(wrong, ","):
		return "; put a list in brackets, as in [" + wrong + "]"
	case strings.Contains(wrong, ":"):
		return "; put a space after the colon"
	case strings.EqualFold(wrong, "start"):
		return "; paths start at " + Begin
	case strings.EqualFold(wrong, "stop"):
		return "; paths finish at " + End
	}
	return suggest(wrong, names)
}

// suggestSetting is suggest for a key, with the words that textbooks use.
func suggestSetting(wrong string, known []string) string {
	switch word := strings.ToLower(wrong); {
	case strings.HasPrefix(word, "transition"):
		return "; transitions go in the section arcs"
	case strings.HasPrefix(word, "emission"):
		return "; emissions go in the section groups, under the name of a state or group"
	case word == Begin:
		return "; indent the arcs under \"arcs:\""
	}
	return cmp.Or(suggest(wrong, known), "; it takes "+strings.Join(known, ", "))
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
