package choufasman

import (
	"context"
	"errors"
	"math"

	"pleat/sequence/protein"
)

// Options configures training.
type Options struct {
	// Reduction defines helix and strand. Empty means protein.Standard.
	Reduction protein.Reduction
}

// Fit counts a new table from chains. A turn is four residues whose middle two
// are DSSP's T. If no chain has one, the turn tables of 1978 are kept.
func (o Options) Fit(ctx context.Context, chains []protein.Chain) (*Model, error) {
	chains, err := protein.Labelled(chains)
	if err != nil {
		return nil, err
	}
	var helix, strand frequency
	var turns turnCounts
	for _, chain := range chains {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for i, state := range []byte(chain.States.Reduce(o.Reduction)) {
			if state != protein.Masked {
				helix.add(chain.Residues[i], state == 'H')
				strand.add(chain.Residues[i], state == 'E')
			}
		}
		if !chain.ThreeState {
			turns.add(chain)
		}
	}
	if !(helix.overall() > 0 && strand.overall() > 0) {
		return nil, errors.New("the chains need both helix (H) and strand (E) for their propensities to be counted")
	}

	model := &Model{table1978, publishedBendCutoff}
	for k := range model.table {
		model.table[k].Helix, model.table[k].Strand = helix.propensity(k), strand.propensity(k)
	}
	if rate := turns.atPlace[1].overall(); rate > 0 {
		// Bend frequencies scale with how common turns are, and so must their cutoff.
		model.bendCutoff *= math.Pow(rate/publishedTurnRate, turnLength)
		for k := range model.table {
			model.table[k].Turn = turns.anywhere.propensity(k)
			for place := range turnLength {
				model.table[k].Bend[place] = turns.atPlace[place].of(k)
			}
		}
	}
	return model, nil
}

// frequency counts how often each amino acid is in some structure.
type frequency struct {
	inside, all [protein.Unknown + 1]float64
}

func (f *frequency) add(residue byte, inside bool) {
	f.all[protein.Index(residue)]++
	if inside {
		f.inside[protein.Index(residue)]++
	}
}

func (f *frequency) overall() float64 {
	var inside, all float64
	for k := range protein.Unknown {
		inside, all = inside+f.inside[k], all+f.all[k]
	}
	return inside / all
}

// of adds one average residue, so that an amino acid never seen is indifferent.
func (f *frequency) of(k int) float64 { return (f.inside[k] + f.overall()) / (f.all[k] + 1) }

func (f *frequency) propensity(k int) float64 { return f.of(k) / f.overall() }

type turnCounts struct {
	anywhere frequency
	atPlace  [turnLength]frequency
}

func (t *turnCounts) add(chain protein.Chain) {
	for i := range len(chain.States) {
		if chain.States[i] == protein.Masked {
			continue
		}
		inTurn := false
		for place := range turnLength {
			start := i - place
			here := start >= 0 && start+turnLength <= len(chain.States) && chain.States[start+1:start+3] == "TT"
			t.atPlace[place].add(chain.Residues[i], here)
			inTurn = inTurn || here
		}
		t.anywhere.add(chain.Residues[i], inTurn)
	}
}
