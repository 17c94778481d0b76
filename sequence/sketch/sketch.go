// Package sketch remembers a training set just well enough to recognise its
// chains and their near copies, from about 85% identity, without holding them.
//
// It is a Bloom filter over the one 8-mer in eight that a hash selects, so no
// sequence can be read back from it.
package sketch

import (
	"iter"

	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// Kind names a sketch in its file.
const Kind = "sketch"

const (
	wordLength  = 8
	sampling    = 8  // one word in this many is kept
	bitsPerWord = 10 // with the probes below, 1% of unseen words seem known
	probes      = 5
)

// Sketch is immutable and safe for concurrent use.
type Sketch struct{ bits []byte }

// New returns the sketch of chains.
func New(chains []protein.Chain) *Sketch {
	distinct := map[uint64]bool{}
	for _, chain := range chains {
		for word := range words(chain.Residues) {
			distinct[word] = true
		}
	}
	s := &Sketch{make([]byte, 64+len(distinct)*bitsPerWord/8)}
	for word := range distinct {
		for i := range probes {
			bit := s.bit(word, i)
			s.bits[bit/8] |= 1 << (bit % 8)
		}
	}
	return s
}

// Recognises reports whether a quarter of the sequence's sampled words, and
// more than a tag could supply, are in the sketch.
func (s *Sketch) Recognises(residues protein.Residues) bool {
	sampled, known := 0, 0
	for word := range words(residues) {
		sampled++
		found := true
		for i := range probes {
			bit := s.bit(word, i)
			found = found && s.bits[bit/8]&(1<<(bit%8)) != 0
		}
		if found {
			known++
		}
	}
	return 4*known >= sampled && (known >= 4 || known >= 2 && known == sampled)
}

func (s *Sketch) bit(word uint64, probe int) uint64 {
	return mix(word+uint64(probe)) % uint64(8*len(s.bits))
}

// words yields the hashes of the sampled words.
func words(residues protein.Residues) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		var word uint64 // the last eight letters, a byte each
		for i := range len(residues) {
			word = word<<8 | uint64(residues[i])
			if hash := mix(word); i >= wordLength-1 && hash%sampling == 0 && !yield(hash) {
				return
			}
		}
	}
}

// mix is SplitMix64's finaliser. Stored sketches depend on it.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// MarshalBinary returns the sketch's file.
func (s *Sketch) MarshalBinary() ([]byte, error) {
	return modelfile.Encode(Kind, nil, modelfile.Bytes("bits", s.bits))
}

// Decode reads what MarshalBinary wrote.
func Decode(data []byte) (*Sketch, error) {
	file, err := modelfile.Decode(data, Kind, nil)
	if err != nil {
		return nil, err
	}
	bits, err := file.Bytes("bits")
	if err == nil && len(bits) == 0 {
		err = modelfile.Damagedf("empty sketch")
	}
	return &Sketch{bits}, err
}
