package segments

import "strings"

// IsLabelled tells the start of a 3line file from that of FASTA: the second half
// of its first record is nearly all states. A slip in the labels still counts,
// so that it is reported, not read as residues.
func IsLabelled(start string) bool {
	var body []string
	headers := 0
	for line := range strings.Lines(start) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == ';' {
			continue
		} else if line[0] != '>' {
			body = append(body, line)
		} else if headers++; len(body) > 0 {
			break
		}
	}
	if headers == 0 || len(body) == 0 || len(body)%2 != 0 {
		return false
	}
	residues, labels := strings.Join(body[:len(body)/2], ""), strings.ToUpper(strings.Join(body[len(body)/2:], ""))
	share := func(letters string) float64 {
		count := 0
		for _, letter := range letters {
			count += strings.Count(labels, string(letter))
		}
		return float64(count) / float64(len(labels))
	}
	const common = "HECX-_~. ?" // a linker or a tag is spelt in state letters, but is not mostly these and as long
	if len(labels) == len(residues) {
		return share(common+"GIBTSLP") >= 0.9 && share(common+"L") >= 0.3
	}
	return share(common+"GIBTSLP") >= 0.9 && share(common) >= 0.5 && 4*len(labels) >= 3*len(residues)
}
