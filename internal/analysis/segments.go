package analysis

import (
	"context"
	"errors"
	"io"

	"pleat/sequence/protein"
	"pleat/vsm/segments"
)

// SegmentedChain is a sequence and the spans to call. A span's state is its
// label or its predicted state, and Masked for a range.
type SegmentedChain struct {
	protein.Sequence
	Spans []protein.Segment
	// Calls holds, for each method, a call for each span.
	Calls []Named[[]segments.Call]
}

// Segmenter cuts chains into spans and calls them. It is safe for concurrent use.
type Segmenter struct {
	Models []Named[segments.Classifier]
	// Ranges, unless nil, gives the spans. Otherwise they are the runs of a
	// chain's labels, or if it has none, of the network's prediction.
	Ranges    segments.Ranges
	Reduction protein.Reduction
}

// Label returns a chain with its own states, or else with predicted ones unless there are Ranges.
func (s Segmenter) Label(chain protein.Chain) (protein.Chain, error) {
	if chain.States != "" || s.Ranges != nil {
		return chain, nil
	}
	p, err := predictWithNetwork(chain.Sequence, protein.Three)
	chain.States = p.States
	return chain, err
}

// cut returns a chain's spans, and the network's probabilities if it was asked for them.
func (s Segmenter) cut(chain protein.Chain) (spans []protein.Segment, probabilities []float32, err error) {
	switch {
	case s.Ranges != nil:
		spans, err = s.Ranges.Of(chain.Sequence)
		return spans, nil, err
	case chain.States != "":
		return segments.Spans(chain.States, s.Reduction), nil, nil
	}
	p, err := predictWithNetwork(chain.Sequence, protein.Three)
	return segments.Spans(p.States, s.Reduction), p.Probabilities, err
}

// Call returns each model's calls on a chain's spans.
func (s Segmenter) Call(chain protein.Chain) (SegmentedChain, error) {
	spans, probabilities, err := s.cut(chain)
	c := SegmentedChain{Sequence: chain.Sequence, Spans: spans}
	for i := 0; i < len(s.Models) && len(spans) > 0 && err == nil; i++ {
		var calls []segments.Call
		if regression, ok := s.Models[i].Model.(*segments.Regression); ok && probabilities != nil {
			calls = regression.ClassifyPredicted(chain.Residues, probabilities, spans)
		} else {
			calls, err = s.Models[i].Model.Classify(chain.Sequence, spans)
		}
		c.Calls = append(c.Calls, Named[[]segments.Call]{s.Models[i].Name, calls})
	}
	if err != nil {
		return c, &protein.RecordError{ID: chain.ID, Err: err}
	}
	return c, nil
}

// FitTogether refits each library's space to its references and the chains' spans alike.
func (s *Segmenter) FitTogether(chains []protein.Chain) (err error) {
	var queries []segments.Reference
	for _, chain := range chains {
		spans, _, _ := s.cut(chain) // Call reports a failure
		for _, span := range spans {
			queries = append(queries, segments.Reference{Residues: chain.Residues[span.Start:span.End]})
		}
	}
	for i, m := range s.Models {
		if library, ok := m.Model.(*segments.Library); ok {
			if s.Models[i].Model, err = library.Together(queries); err != nil {
				return err
			}
		}
	}
	return nil
}

// ChainSource sends chains to InOrder.
type ChainSource = func(send func(protein.Chain) error) error

// UnlabelledChains returns the source of r's sequences. A bad record goes to skip.
func UnlabelledChains(r SequenceReader, skip func(...error)) ChainSource {
	return func(send func(protein.Chain) error) error {
		for {
			seq, err := r.Read()
			if _, skippable := errors.AsType[*protein.RecordError](err); skippable {
				skip(err)
				continue
			} else if errors.Is(err, io.EOF) {
				return nil
			} else if err == nil {
				err = send(protein.Chain{Sequence: seq})
			}
			if err != nil {
				return err
			}
		}
	}
}

// EachChain passes what work makes of each chain to emit, in order. A chain on which it fails goes to skip.
func EachChain[R any](ctx context.Context, threads int, source ChainSource, work func(protein.Chain) (R, error), emit func(R) error, skip func(...error)) error {
	type outcome struct {
		result R
		err    error
	}
	return InOrder(ctx, threads, source, func(chain protein.Chain) (o outcome) {
		o.result, o.err = work(chain)
		return o
	}, func(o outcome) error {
		if o.err != nil {
			skip(o.err)
			return nil //nolint:nilerr // the rest go on
		}
		return emit(o.result)
	})
}

// LatentMap places segments and words on the second and third latent
// dimensions. The first has loadings of one sign, so it contrasts no words.
type LatentMap struct {
	Method     string
	References [len(protein.Three)][][2]float64 // a sample of each state's
	Queries    [][2]float64
	Words      []Named[[2]float64]
}

// LatentMaps returns a map for each of the models that has a space.
func (s Segmenter) LatentMaps(chains []SegmentedChain) (maps []LatentMap) {
	const (
		sampled  = 2400
		shortest = 3 // residues; shorter segments pile up on a few points
	)
	for _, m := range s.Models {
		library, ok := m.Model.(*segments.Library)
		if !ok {
			continue
		}
		vocabulary, references, latent := library.Vocabulary(), library.References(), LatentMap{Method: m.Name}
		place := func(counts []float64) [2]float64 { return [2]float64(library.Space().Latent(counts, 3)[1:]) }
		for i := 0; i < len(references); i += 1 + len(references)/sampled {
			if r, state := references[i], protein.Three.Index(references[i].State); r.Len() >= shortest {
				latent.References[state] = append(latent.References[state], place(vocabulary.Count(r.Residues)))
			}
		}
		for _, chain := range chains {
			for _, span := range chain.Spans {
				latent.Queries = append(latent.Queries, place(vocabulary.Count(chain.Residues[span.Start:span.End])))
			}
		}
		for w, word := range vocabulary.Words {
			alone := make([]float64, len(vocabulary.Words))
			alone[w] = 1
			latent.Words = append(latent.Words, Named[[2]float64]{word, place(alone)})
		}
		maps = append(maps, latent)
	}
	return maps
}
