package network

import (
	"pleat/sequence"
	"pleat/sequence/protein"
)

// switchCost is how many more residues must be expected to be right before a
// path takes another boundary. On validation chains this value adds two points
// of SOV by removing doubtful fragments, and leaves Q3 as it was.
const switchCost = 0.15

// smooth returns the three-state path with the greatest sum of probabilities,
// less switchCost for each change of state.
func smooth(p sequence.Prediction) protein.States {
	const n = len(protein.Three)
	length := len(p.Probabilities) / n
	// Each byte of path first holds the leading state before its residue, and
	// a bit for each state that is better reached from there than by staying.
	const leaderShift = n
	path := make([]byte, length)
	var scores [n]float32 // relative to the leader's
	leader := 0
	for i := range length {
		path[i] = byte(leader << leaderShift)
		lead := scores[leader]
		for s, probability := range p.Row(i) {
			if scores[s] -= lead; scores[s] < -switchCost {
				scores[s] = -switchCost
				path[i] |= 1 << s
			}
			scores[s] += probability
		}
		leader = likeliest(scores[:])
	}
	state := leader
	for i := length - 1; i >= 0; i-- {
		step := path[i]
		path[i] = protein.Three[state]
		if step&(1<<state) != 0 {
			state = int(step >> leaderShift)
		}
	}
	return protein.States(path)
}
