package eval

import "pleat/sequence/protein"

// tallyStates scores one chain, and returns a tally for each state of the
// alphabet. Both strings must be masked alike.
func tallyStates(observed, predicted protein.States, alphabet protein.Alphabet, lambda float64) []Tally {
	truths, guesses := unmaskedSegments(observed), unmaskedSegments(predicted)
	perResidue := refinedAllowance(truths, lambda)
	tallies := make([]Tally, len(alphabet))
	for _, truth := range truths {
		for len(guesses) > 0 && guesses[0].End <= truth.Start {
			guesses = guesses[1:]
		}
		length := float64(truth.Len())
		tally := Tally{Q: {Whole: length}}
		met := 0
		for _, guess := range guesses {
			if guess.Start >= truth.End {
				break
			}
			if guess.State != truth.State {
				continue
			}
			met++
			shared := float64(min(truth.End, guess.End) - max(truth.Start, guess.Start))
			span := float64(max(truth.End, guess.End) - min(truth.Start, guess.Start))
			allowance99 := min(span-shared, shared, float64(truth.Len()/2), float64(guess.Len()/2))
			allowanceRefined := min(span-shared, perResidue*length*shared/span)
			tally[Q].Part += shared
			tally[SOV99].Part += length * (shared + allowance99) / span
			tally[SOVRefine].Part += length * (shared + allowanceRefined) / span
		}
		// A segment counts once for each prediction that meets it, and once if none does.
		tally[SOV99].Whole = length * float64(max(met, 1))
		tally[SOVRefine].Whole = tally[SOV99].Whole
		state := alphabet.Index(truth.State)
		tallies[state] = tallies[state].Plus(tally)
	}
	return tallies
}

// refinedAllowance returns SOV_refine's allowance for the whole chain,
// λK / Σ(length/L)², divided by the L residues that share it. K is the number
// of states observed.
func refinedAllowance(observed []protein.Segment, lambda float64) float64 {
	var residues, squares float64
	states := map[byte]bool{}
	for _, segment := range observed {
		length := float64(segment.Len())
		residues += length
		squares += length * length
		states[segment.State] = true
	}
	return lambda * float64(len(states)) * residues / squares
}

func unmaskedSegments(states protein.States) []protein.Segment {
	var segments []protein.Segment
	for segment := range states.Segments() {
		if segment.State != protein.Masked {
			segments = append(segments, segment)
		}
	}
	return segments
}
