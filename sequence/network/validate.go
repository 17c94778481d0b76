package network

import (
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"pleat/sequence/protein"
)

const (
	lowestTemperature  = 0.5
	highestTemperature = 8
)

// Score is a calibrated model's result on the validation chains.
type Score struct {
	Loss   float64 // nats per residue
	Q3, Q8 float64 // of the likeliest states; Q8 is 0 without eight-state labels
}

// verdict is the network's answer for one labelled residue.
type verdict struct {
	logits     [states]float32
	state      uint8
	threeState bool
}

// calibrate sets the temperature that gives the chains the least loss (Guo et
// al., 2017), and returns the score there.
func (m *Model) calibrate(chains []protein.Chain, threads int) Score {
	verdicts := m.verdicts(chains, threads)
	// A sample fixes one number well enough, and the search is then cheaper than the network.
	var sample []verdict
	for i := 0; i < len(verdicts); i += 1 + len(verdicts)/50_000 {
		sample = append(sample, verdicts[i])
	}
	low, high := float32(lowestTemperature), float32(highestTemperature)
	for high/low > 1.005 {
		m.temperature = float32(math.Sqrt(float64(low * high)))
		if score(sample, m.temperature).Loss < score(sample, m.temperature*1.001).Loss {
			high = m.temperature
		} else {
			low = m.temperature
		}
	}
	return score(verdicts, m.temperature)
}

func (m *Model) verdicts(chains []protein.Chain, threads int) []verdict {
	if threads < 1 {
		threads = runtime.GOMAXPROCS(0)
	}
	byChain := make([][]verdict, len(chains))
	var group errgroup.Group
	group.SetLimit(threads)
	for n, chain := range chains {
		group.Go(func() error {
			m.run(chain.Sequence, func(i int, outputs []float32) {
				if state := protein.Eight.Index(chain.States[i]); state >= 0 {
					byChain[n] = append(byChain[n], verdict{[states]float32(outputs), uint8(state), chain.ThreeState})
				}
			})
			return nil
		})
	}
	_ = group.Wait() // no task fails
	return slices.Concat(byChain...)
}

func score(verdicts []verdict, temperature float32) Score {
	var sum Score
	var unused [states]float32
	eightState := 0
	for _, v := range verdicts {
		b := newBelief(v.logits[:], temperature)
		sum.Loss += stateLoss(unused[:], &b, int(v.state), v.threeState)
		if three := b.three(); likeliest(three[:]) == reduced[v.state] {
			sum.Q3++
		}
		if !v.threeState {
			eightState++
			if likeliest(b[:]) == int(v.state) {
				sum.Q8++
			}
		}
	}
	n := float64(len(verdicts))
	return Score{Loss: sum.Loss / n, Q3: sum.Q3 / n, Q8: sum.Q8 / float64(max(eightState, 1))}
}

func likeliest(probabilities []float32) (best int) {
	for i, p := range probabilities {
		if p > probabilities[best] {
			best = i
		}
	}
	return best
}
