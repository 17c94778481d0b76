package neighbours

import (
	"math"

	"pleat/sequence"
	"pleat/sequence/homology"
	"pleat/sequence/protein"
)

// These were chosen on held-out clusters of the training set.
const (
	voters       = 30  // windows for each position
	typicalScore = 20  // of a window whose vote counts 1
	temperature  = 14  // the gain in score that multiplies a vote by e
	spread       = 5   // residues: the standard deviation of a vote's falloff
	priorVotes   = 10  // shared out as the library's states are
	sharpness    = 2.8 // the power of the votes that gives calibrated odds
)

// Predict implements sequence.Predictor. Each window of the query finds its
// nearest windows in the library, and each of those votes for the states of
// all its residues: more so the higher its score and the nearer its centre.
func (m *Model) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	known := &m.three
	if alphabet == protein.Eight {
		if known = &m.eight; known.shares == nil {
			return sequence.Prediction{}, sequence.ErrThreeStatesOnly
		}
	}
	var falloff [2*homology.WindowReach + 1]float64
	for place := range falloff {
		falloff[place] = math.Exp(-math.Pow(float64(place-homology.WindowReach)/spread, 2) / 2)
	}
	n, states := len(seq.Residues), len(alphabet)
	votes := make([]float64, n*states)
	for centre, windows := range m.index.NearestWindows(seq.Residues, voters) {
		for _, w := range windows {
			weight := math.Exp(float64(w.Score-typicalScore) / temperature)
			for offset := max(-centre, -homology.WindowReach); offset <= min(n-1-centre, homology.WindowReach); offset++ {
				if state, ok := known.at(w.Target, w.Centre+offset); ok {
					votes[(centre+offset)*states+state] += weight * falloff[offset+homology.WindowReach]
				}
			}
		}
	}
	probabilities := make([]float32, 0, len(votes))
	for ; len(votes) > 0; votes = votes[states:] {
		for state, share := range known.shares {
			votes[state] = math.Pow(votes[state]/share+priorVotes, sharpness) * share
		}
		probabilities = appendNormalised(probabilities, votes[:states])
	}
	return sequence.FromProbabilities(alphabet, probabilities), nil
}
