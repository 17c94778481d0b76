package neighbours

import (
	"pleat/sequence"
	"pleat/sequence/homology"
	"pleat/sequence/protein"
)

// Lifted is a predictor improved by the homologues in a library.
type Lifted struct {
	library *Model
	base    sequence.Predictor
}

// Lift returns base, improved by this library.
func (m *Model) Lift(base sequence.Predictor) *Lifted { return &Lifted{m, base} }

// Homologue is a chain of the library that shaped a prediction.
type Homologue struct {
	ID       string  `json:"id"`
	Identity float64 `json:"identity"`
	// Coverage is the share of the query that the alignment spans.
	Coverage float64 `json:"coverage"`
	EValue   float64 `json:"e_value"`
}

var significant = homology.Criteria{MaxEValue: 1e-3}

// Predict implements sequence.Predictor.
func (l *Lifted) Predict(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, error) {
	prediction, _, err := l.PredictWithHomologues(seq, alphabet)
	return prediction, err
}

// PredictWithHomologues also returns the homologues used, the most significant
// first. A residue that none of them covers keeps the base prediction exactly.
func (l *Lifted) PredictWithHomologues(seq protein.Sequence, alphabet protein.Alphabet) (sequence.Prediction, []Homologue, error) {
	base, err := l.base.Predict(seq, alphabet)
	if err != nil {
		return base, nil, err
	}
	// A long query has room for more domains, each with homologues of its own.
	hits := l.library.index.Search(seq.Residues, significant, 10+len(seq.Residues)/100)
	if len(hits) == 0 {
		return base, nil, nil
	}
	homologues := make([]Homologue, len(hits))
	for i, hit := range hits {
		homologues[i] = Homologue{l.library.chains[hit.Target].ID, hit.Identity, hit.QueryCoverage, hit.EValue}
	}
	return l.library.blend(base, l.library.gather(seq.Residues, hits)), homologues, nil
}
