package protein

import "fmt"

// Frequencies has a share for each of AminoAcids.
type Frequencies = [len(AminoAcids)]float32

// Profile gives, for each residue, the frequencies of AminoAcids among its
// homologues. Each row sums to 1.
type Profile []Frequencies

// Normalise scales each row of counts to sum to 1. An empty row gets its own
// residue, or equal shares if that is unknown.
func (p Profile) Normalise(residues Residues) {
	for i := range p {
		row, own := &p[i], Index(residues[i])
		var sum float32
		for _, value := range row {
			sum += value
		}
		for k := range row {
			switch {
			case sum > 0:
				row[k] /= sum
			case own == Unknown:
				row[k] = 1 / float32(len(row))
			case own == k:
				row[k] = 1
			}
		}
	}
}

// parsePercentages reads a line of digits and blanks.
func parsePercentages(line string) (row Frequencies, err error) {
	count := 0
	for i := 0; i < len(line); i++ {
		if line[i] < '0' {
			continue
		}
		value := 0
		for ; i < len(line) && line[i] >= '0'; i++ {
			if value = 10*value + int(line[i]-'0'); value > 100 {
				return row, fmt.Errorf("number %d of the row is over 100; want the percentages of %s", count+1, AminoAcids)
			}
		}
		row[count%len(row)] = float32(value)
		count++
	}
	if count != len(row) {
		return row, fmt.Errorf("the row has %d numbers; want the percentages of %s", count, AminoAcids)
	}
	return row, nil
}
