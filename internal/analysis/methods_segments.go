package analysis

import (
	"cmp"
	"context"

	"pleat/sequence/protein"
	"pleat/vsm"
	"pleat/vsm/segments"
)

type segmentMethod = Method[protein.Chain, segments.Classifier]

// The methods that keep a library of reference segments.
const (
	SegmentsVSM = "vsm"
	SegmentsLSA = "lsa"
)

const segmentsNetwork = "network"

// SegmentMethods give the state of a stretch whose boundaries are known.
var SegmentMethods = SegmentTuning{}.Methods()

// SegmentTuning holds the settings of vsm and lsa. A zero field is the default.
type SegmentTuning struct {
	Vocabulary vsm.Vocabulary
	K, Rank    int
}

// Methods returns SegmentMethods, which then fit with these settings.
func (t SegmentTuning) Methods() Methods[protein.Chain, segments.Classifier] {
	return Methods[protein.Chain, segments.Classifier]{
		segmentRegression("logistic", "segments", "regression on a segment's residues, length and boundaries", false),
		segmentRegression(segmentsNetwork, "segments-network", "the same with the network's prediction; the best on real boundaries", true),
		t.library(SegmentsVSM, "a vote of the nearest segments, by entropy-weighted word counts"),
		t.library(SegmentsLSA, "the same in the latent space of an SVD"),
	}
}

func segmentRegression(name, file, summary string, readsNetwork bool) segmentMethod {
	decode := func(data []byte) (segments.Classifier, error) {
		return as[segments.Classifier](segments.DecodeRegression(data, networkStates(protein.Three)))
	}
	return segmentMethod{
		Name: name, Summary: summary, Kind: segments.RegressionKind, Decode: decode, Sketched: true,
		Fit: func(ctx context.Context, chains []protein.Chain, s Settings) (segments.Classifier, error) {
			o := segments.RegressionOptions{Reduction: s.Reduction}
			if readsNetwork {
				o.States = networkStates(protein.Three)
			}
			return as[segments.Classifier](o.Fit(ctx, chains))
		},
		Owns:    func(m segments.Classifier) bool { return m.(*segments.Regression).ReadsStates() == readsNetwork },
		Shipped: func() (segments.Classifier, error) { return embedded(file, decode) },
	}
}

func (t SegmentTuning) library(name, summary string) segmentMethod {
	const defaultData = "cb513"
	return stored(segmentMethod{
		Name: name, Summary: summary + " (--data " + defaultData + ")", DefaultData: defaultData,
		Fit: func(ctx context.Context, chains []protein.Chain, s Settings) (segments.Classifier, error) {
			return as[segments.Classifier](t.options(name, s.Reduction).Fit(ctx, chains))
		},
		Owns: func(m segments.Classifier) bool {
			return (m.(*segments.Library).Space().Rank() > 0) == (name == SegmentsLSA)
		},
	}, segments.LibraryKind, segments.DecodeLibrary)
}

func (t SegmentTuning) options(method string, reduction protein.Reduction) segments.LibraryOptions {
	o := segments.LibraryOptions{Vocabulary: t.Vocabulary, K: cmp.Or(t.K, segments.DefaultK), Reduction: reduction}
	if o.Vocabulary.Words == nil {
		o.Vocabulary = vsm.AminoAcids()
	}
	if method == SegmentsLSA {
		o.Rank = cmp.Or(t.Rank, segments.DefaultRank(o.Vocabulary))
	}
	return o
}

// IsSegmentLibrary reports the methods that read a SegmentTuning.
func IsSegmentLibrary(method string) bool { return method == SegmentsVSM || method == SegmentsLSA }
