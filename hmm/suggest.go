package hmm

import (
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
