package kernel

// Substitutions scores each pair of letters, which are codes below 32.
type Substitutions [32][32]int8

// WindowReach is half the length of the windows that ScoreWindows compares.
const WindowReach = 16

// Window is the letters around a centre, which is the one at WindowReach.
type Window = [2 * WindowReach]uint8

// ScoreWindows compares query with the window of text around each centre. Each
// half is summed from its outer end inward, in an int8 that begins at start and
// saturates. A start of -128 thus gives the best stretch that ends at the centre.
// A score is what the two halves have gained.
func ScoreWindows(scores []int16, query *Window, text []uint8, centres []int32, s *Substitutions, start int8) {
	for _, centre := range centres {
		_ = (*Window)(text[centre-WindowReach:]) // the assembly checks no bounds
	}
	active.scoreWindows(scores[:len(centres)], query, text, centres, s, start)
}

func scoreWindowsGo(scores []int16, query *Window, text []uint8, centres []int32, s *Substitutions, start int8) {
	for n, centre := range centres {
		window := (*Window)(text[centre-WindowReach:])
		left, right := int(start), int(start)
		for k := range WindowReach {
			mirror := len(window) - 1 - k
			left = min(max(left+int(s[query[k]%32][window[k]%32]), -128), 127)
			right = min(max(right+int(s[query[mirror]%32][window[mirror]%32]), -128), 127)
		}
		scores[n] = int16(left + right - 2*int(start))
	}
}

// BandReach is how far an alignment may stray from the diagonal of its Band.
const BandReach = 20

const bandWidth = 2*BandReach + 1

// Band is where a query may be aligned to Target.
type Band struct {
	Target []uint8
	// Diagonal is a position in Target less that in the query.
	Diagonal int
	Score    int
}

// rows returns the part of a query that the band meets.
func (b *Band) rows(query []uint8) (from, to int) {
	return max(0, -b.Diagonal-BandReach), min(len(query), len(b.Target)-b.Diagonal+BandReach)
}

// Gaps makes a gap of n letters cost Open + n·Extend.
type Gaps struct{ Open, Extend int8 }

// ScoreBands sets the Score of each band to that of its best local alignment,
// by Gotoh's recurrence.
func ScoreBands(bands []Band, query []uint8, s *Substitutions, g Gaps) {
	active.scoreBands(bands, query, s, g)
}

func scoreBandsGo(bands []Band, query []uint8, s *Substitutions, g Gaps) {
	open, extend := int(g.Open), int(g.Extend)
	for n := range bands {
		b := &bands[n]
		// Column k of both arrays is on the diagonal that is k-BandReach from the band's.
		var scores, gaps [bandWidth + 1]int
		best := 0
		for i, to := b.rows(query); i < to; i++ {
			first := i + b.Diagonal - BandReach
			row, score, across := &s[query[i]%32], 0, 0
			for k := max(0, -first); k < min(bandWidth, len(b.Target)-first); k++ {
				across = max(across, score-open) - extend
				gaps[k] = max(gaps[k+1], scores[k+1]-open) - extend
				score = max(max(0, gaps[k], scores[k]+int(row[b.Target[first+k]%32])), across)
				scores[k], best = score, max(best, score)
			}
		}
		b.Score = best
	}
}
