package class

import (
	"math"
	"strings"

	"pleat/sequence/protein"
)

// StatePredictor returns, for each residue in turn, the probabilities of protein.Eight.
type StatePredictor func(protein.Sequence) ([]float32, error)

// The three states, in the order of protein.Three.
const (
	helix = iota
	strand
	coil
)

// structureFeatures describes predicted structure: how much there is of each
// state, how its elements follow each other, and which residues they are made of.
// Stored models depend on the order.
func structureFeatures(residues protein.Residues, probabilities []float32) []float64 {
	n := float64(len(residues))
	three, states := make([][3]float64, len(residues)), make([]byte, len(residues))
	var eight [len(protein.Eight)]float64
	for i := range three {
		for k, p := range probabilities[i*len(eight):][:len(eight)] {
			eight[k] += float64(p) / n
			three[i][protein.Three.Index(protein.Standard[k])] += float64(p)
		}
		best := coil
		for s, p := range three[i] {
			if p > three[i][best] {
				best = s
			}
		}
		states[i] = protein.Three[best]
	}
	f := []float64{math.Log(n), 100 / (100 + n)}
	for _, share := range eight {
		f = append(f, math.Sqrt(share))
	}
	f = appendCertainty(f, three)
	f = appendElements(f, three, protein.States(states))
	f = appendSpacing(f, three)
	return appendMakeUp(f, residues, three)
}

// appendCertainty adds how much helix and strand there is at several levels of
// confidence, and the surest stretch of each.
func appendCertainty(f []float64, three [][3]float64) []float64 {
	n := float64(len(three))
	for s, span := range [...]int{helix: 8, strand: 4} {
		var sum, likely, sure, window, surest float64
		for i, p := range three {
			sum, likely, sure = sum+p[s], likely+p[s]*p[s]*p[s], sure+math.Pow(p[s], 10)
			if window += p[s]; i >= span {
				window -= three[i-span][s]
			}
			surest = max(surest, window/float64(span))
		}
		f = append(f, sum/n, math.Sqrt(likely/n), math.Sqrt(sure/n), math.Log1p(likely), math.Log1p(sure), surest)
	}
	return f
}

// appendElements adds the lengths of helices and strands, and the words that
// they spell: α/β domains repeat strand-helix-strand, and α+β have hairpins.
func appendElements(f []float64, three [][3]float64, states protein.States) []float64 {
	shortest := [...]int{helix: 4, strand: 2}
	var (
		word                  []byte
		count, total, longest [2]float64
		hairpins, loops       float64
		last                  protein.Segment
	)
	for segment := range states.Segments() {
		s := protein.Three.Index(segment.State)
		if s == coil || segment.Len() < shortest[s] {
			continue
		}
		count[s], total[s], longest[s] = count[s]+1, total[s]+float64(segment.Len()), max(longest[s], float64(segment.Len()))
		if s == strand && last.State == segment.State {
			if segment.Start-last.End <= 5 {
				hairpins++
			} else {
				loops++
			}
		}
		word, last = append(word, segment.State), segment
	}
	elements := float64(len(word) + 1)
	for s := range count {
		f = append(f, math.Log1p(count[s]), count[s]/elements, math.Log1p(longest[s]), longest[s]/float64(len(three)), math.Log1p(total[s]/max(1, count[s])))
	}
	f = append(f, hairpins/elements, math.Log1p(hairpins), loops/elements)
	for _, motif := range []string{"HH", "HE", "EH", "EHE", "HEH", "EEE", "EEH", "HEE", "HHH", "EHEHE"} {
		found := 0.0
		for i := range word {
			if strings.HasPrefix(string(word[i:min(len(word), i+len(motif))]), motif) {
				found++
			}
		}
		f = append(f, math.Sqrt(found/elements))
	}
	return f
}

// appendSpacing adds how often one state follows another at each distance, which
// says the same as the elements without trusting any one of them.
func appendSpacing(f []float64, three [][3]float64) []float64 {
	running := make([][2]float64, len(three)+1)
	for i, p := range three {
		running[i+1] = [2]float64{running[i][helix] + p[helix]*p[helix], running[i][strand] + p[strand]*p[strand]}
	}
	// mean is the level of a state from one offset up to another, around residue i.
	mean := func(s, i, from, to int) float64 {
		clip := func(j int) int { return max(0, min(len(three), j)) }
		return (running[clip(i+to)][s] - running[clip(i+from)][s]) / float64(to-from)
	}
	strands := running[len(three)][strand] + 1
	for _, band := range [...][2]int{{5, 12}, {12, 20}, {20, 34}, {34, 60}} {
		var sums [3]float64
		for i, p := range three {
			weight := p[strand] * p[strand] / strands
			sums[0] += weight * mean(strand, i, band[0], band[1])
			sums[1] += weight * mean(helix, i, band[0], band[1])
			sums[2] += weight * mean(helix, i, -band[1], -band[0])
		}
		f = append(f, math.Sqrt(sums[0]), math.Sqrt(sums[1]), math.Sqrt(sums[2]))
	}
	var crossover, flanked float64
	for i, p := range three {
		weight := p[strand] * p[strand] / strands * mean(helix, i, 6, 20)
		crossover += weight * mean(strand, i, 20, 36)
		flanked += weight * mean(helix, i, -20, -6)
	}
	return append(f, math.Sqrt(crossover), math.Sqrt(flanked))
}

// appendMakeUp adds the composition, and that of each state by groups. Parallel
// strands are buried on both sides, and so are richer in valine and isoleucine.
func appendMakeUp(f []float64, residues protein.Residues, three [][3]float64) []float64 {
	var within [3][protein.Unknown + 1]float64
	totals := [3]float64{3, 3, 3} // shrinks the make-up of a state that is nearly absent
	for i, p := range three {
		for s := range within {
			within[s][protein.Index(residues[i])] += p[s] * p[s]
			totals[s] += p[s] * p[s]
		}
	}
	for _, share := range composition(residues) {
		f = append(f, math.Sqrt(share))
	}
	for s := range within {
		for _, group := range []string{"VI", "LM", "FYW", "A", "G", "ST", "DN", "EQ", "KR"} {
			sum := 0.0
			for i := range len(group) {
				sum += within[s][protein.Index(group[i])] + 3.0/float64(protein.Unknown)
			}
			f = append(f, sum/totals[s])
		}
	}
	return f
}

// composition returns the share of each of protein.AminoAcids among the known residues.
func composition(residues protein.Residues) []float64 {
	counts := make([]float64, protein.Unknown+1)
	for i := range len(residues) {
		counts[protein.Index(residues[i])]++
	}
	known := max(1, float64(len(residues))-counts[protein.Unknown])
	for k := range counts {
		counts[k] /= known
	}
	return counts[:protein.Unknown]
}
