package segments

import (
	"context"
	"fmt"
	"slices"

	"pleat/internal/modelfile"
	"pleat/sequence/protein"
	"pleat/vsm"
)

// LibraryKind names a Library in a model file.
const LibraryKind = "segment-library"

// The usual number of neighbours, and the most.
const (
	DefaultK = 25
	MaxK     = 1000
)

// DefaultRank returns the usual number of latent dimensions for a vocabulary.
func DefaultRank(v vsm.Vocabulary) int { return min(10, max(2, 2*len(v.Words)/3)) }

// LibraryOptions configures a Library.
type LibraryOptions struct {
	Vocabulary vsm.Vocabulary `json:"vocabulary"`
	K          int            `json:"k"`
	// Rank is the number of latent dimensions. Zero keeps the plain space.
	Rank      int               `json:"rank"`
	Reduction protein.Reduction `json:"-"`
	// Corpus, unless nil, fits the space in place of the references. Its states are not read.
	Corpus []Reference `json:"-"`
}

// Library is a set of reference segments in a vector space.
type Library struct {
	options    LibraryOptions
	references []Reference
	space      *vsm.Space
	vectors    [][]float64
	index      *vsm.Index
}

// Fit takes the segments of chains as references.
func (o LibraryOptions) Fit(ctx context.Context, chains []protein.Chain) (*Library, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return o.index(Cut(chains, o.Reduction))
}

func (o LibraryOptions) index(references []Reference) (l *Library, err error) {
	if err := o.Vocabulary.Check(); err != nil {
		return nil, err
	} else if o.K < 1 || o.K > MaxK {
		return nil, fmt.Errorf("k is %d; want 1 to %d", o.K, MaxK)
	} else if len(references) == 0 {
		return nil, errNoSegments
	}
	l = &Library{options: o, references: references, vectors: o.count(references)}
	corpus := l.vectors
	if o.Corpus != nil {
		corpus = o.count(o.Corpus)
	}
	if l.space, err = vsm.NewSpace(corpus, o.Rank); err != nil {
		return nil, err
	}
	for i, counts := range l.vectors {
		l.vectors[i] = l.space.Vector(counts)
	}
	l.index = vsm.NewIndex(l.vectors)
	return l, nil
}

func (o LibraryOptions) count(references []Reference) [][]float64 {
	counts := make([][]float64, len(references))
	for i, r := range references {
		counts[i] = o.Vocabulary.Count(r.Residues)
	}
	return counts
}

// Together returns the library whose space is fitted to its references and the queries alike.
func (l *Library) Together(queries []Reference) (*Library, error) {
	o := l.options
	o.Corpus = slices.Concat(l.references, queries)
	return o.index(l.references)
}

// Vocabulary returns the library's words. Do not modify it.
func (l *Library) Vocabulary() vsm.Vocabulary { return l.options.Vocabulary }

// References returns the library's segments. Do not modify them.
func (l *Library) References() []Reference { return l.references }

// Space returns the library's space.
func (l *Library) Space() *vsm.Space { return l.space }

// Classify implements Classifier.
func (l *Library) Classify(seq protein.Sequence, spans []protein.Segment) ([]Call, error) {
	queries := make([][]float64, len(spans))
	for i, span := range spans {
		queries[i] = l.space.Vector(l.options.Vocabulary.Count(seq.Residues[span.Start:span.End]))
	}
	calls := make([]Call, len(spans))
	for i, nearest := range l.index.Nearest(queries, l.options.K) {
		calls[i] = l.vote(nearest)
	}
	return calls, nil
}

// LeaveOneOut calls each of the References by the others, those of its own chain included.
func (l *Library) LeaveOneOut() []Call {
	calls := make([]Call, len(l.references))
	for i, nearest := range l.index.Nearest(l.vectors, l.options.K+1) {
		nearest = slices.DeleteFunc(nearest, func(n vsm.Neighbour) bool { return n.Place == i })
		calls[i] = l.vote(nearest[:min(len(nearest), l.options.K)])
	}
	return calls
}

// vote gives a tie to the state with the nearest member.
func (l *Library) vote(nearest []vsm.Neighbour) Call {
	call := Call{Shares: make([]float64, len(protein.Three)), Neighbours: make([]Neighbour, len(nearest))}
	for i, n := range nearest {
		call.Neighbours[i] = Neighbour{&l.references[n.Place], n.Cosine}
		call.Shares[protein.Three.Index(call.Neighbours[i].State)]++
	}
	most := slices.Max(call.Shares)
	for _, n := range slices.Backward(call.Neighbours) {
		if call.Shares[protein.Three.Index(n.State)] == most {
			call.State = n.State
		}
	}
	for s := range call.Shares {
		call.Shares[s] /= float64(len(nearest))
	}
	return call
}

type librarySettings struct {
	LibraryOptions
	References []storedReference `json:"references"`
}

type storedReference struct {
	Chain    string           `json:"c"`
	Start    int              `json:"i"`
	State    byte             `json:"s"`
	Residues protein.Residues `json:"r"`
}

// MarshalBinary returns the model file. It holds the segments themselves, and
// the space is fitted to them again on loading.
func (l *Library) MarshalBinary() ([]byte, error) {
	s := librarySettings{LibraryOptions: l.options}
	for _, r := range l.references {
		s.References = append(s.References, storedReference{r.Chain, r.Start, r.State, r.Residues})
	}
	return modelfile.Encode(LibraryKind, s)
}

// DecodeLibrary reads a model file.
func DecodeLibrary(data []byte) (*Library, error) {
	var s librarySettings
	if _, err := modelfile.Decode(data, LibraryKind, &s); err != nil {
		return nil, err
	}
	references := make([]Reference, len(s.References))
	for i, r := range s.References {
		if protein.Three.Index(r.State) < 0 {
			return nil, modelfile.Damagedf("state %q", r.State)
		}
		references[i] = Reference{r.Chain, protein.Segment{State: r.State, Start: r.Start, End: r.Start + len(r.Residues)}, r.Residues}
	}
	return s.index(references)
}
