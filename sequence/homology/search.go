package homology

import (
	"cmp"
	"iter"
	"slices"

	"pleat/sequence/protein"
)

// Hit is a local alignment of a query with a library sequence. A library
// sequence of more than 1,500 residues is aligned in parts, each its own hit.
type Hit struct {
	// Target is the sequence's place in the library.
	Target int
	// Score is the sum of BLOSUM62 scores and gap costs.
	Score  int
	EValue float64
	// Identity is the share of the alignment's columns, gaps included, that
	// hold the same residue twice.
	Identity float64
	// QueryCoverage and TargetCoverage are the shares that the alignment spans.
	QueryCoverage, TargetCoverage float64
	// Blocks are the stretches without gaps, in order.
	Blocks []Block
}

// Block pairs Length residues from Query and from Target, both counted from 0.
type Block struct{ Query, Target, Length int }

// Pairs yields each aligned position of the query with that of the target.
func (h Hit) Pairs() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for _, block := range h.Blocks {
			for k := range block.Length {
				if !yield(block.Query+k, block.Target+k) {
					return
				}
			}
		}
	}
}

// Criteria says which alignments count as homology.
type Criteria struct {
	MaxEValue   float64
	MinIdentity float64
	// MinCoverage must be met by the query or by the target.
	MinCoverage float64
}

// SameFamily is what Cluster and Overlapping ask for.
var SameFamily = Criteria{MaxEValue: 1e-3, MinIdentity: 0.25, MinCoverage: 0.5}

// Search returns up to limit of the query's best hits, the lowest E-value first.
func (x *Index) Search(query protein.Residues, c Criteria, limit int) []Hit {
	var hits []Hit
	for hit := range x.hits(query, c, len(x.text), func(int) bool { return len(hits) < limit }) {
		hits = append(hits, hit)
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Or(cmp.Compare(a.EValue, b.EValue), b.Score-a.Score) })
	return hits
}

// hits yields the accepted alignments with the text up to end, roughly the
// best first. It spends a full alignment only on targets that are wanted.
func (x *Index) hits(query protein.Residues, c Criteria, end int, wanted func(target int) bool) iter.Seq[Hit] {
	// An alignment that leaves its band can score this much more in full.
	const headroom = 20
	return func(yield func(Hit) bool) {
		codes := encode(query)
		for _, found := range x.candidates(codes, end) {
			if x.eValue(float64(found.score+headroom), len(query)) > c.MaxEValue {
				return
			}
			if !wanted(x.pieces[found.piece].sequence) {
				continue
			}
			if hit, accepted := x.align(codes, found, c); accepted && !yield(hit) {
				return
			}
		}
	}
}

// align takes the parts of a query and a piece that lie within a margin of each
// other along the candidate's diagonal. It reports whether they meet the criteria,
// and spends a path only on those that can.
func (x *Index) align(codes []uint8, found candidate, c Criteria) (Hit, bool) {
	const margin = 250
	p := x.pieces[found.piece]
	query, target := codes[wallWidth:len(codes)-wallWidth], x.text[p.origin:p.end]
	shift := found.diagonal + wallWidth - p.origin // from a position in query to one in target
	queryFrom, targetFrom := max(0, p.start-p.origin-shift-margin), max(p.start-p.origin, shift-margin)
	queryPart := query[queryFrom:min(len(query), len(target)-shift+margin)]
	targetPart := target[targetFrom:min(len(target), len(query)+shift+margin)]

	s := bestStretch(queryPart, targetPart)
	hit := Hit{Target: p.sequence, Score: s.score, EValue: x.eValue(float64(s.score)*compositionScale(queryPart, targetPart), len(query))}
	covers := func(querySpan, targetSpan int) bool {
		hit.QueryCoverage, hit.TargetCoverage = float64(querySpan)/float64(len(query)), float64(targetSpan)/float64(p.end-p.start)
		return max(hit.QueryCoverage, hit.TargetCoverage) >= c.MinCoverage
	}
	if s.score == 0 || hit.EValue > c.MaxEValue || !covers(s.queryTo-s.queryFrom, s.targetTo-s.targetFrom) {
		return hit, false
	}
	if hit.Blocks, _ = alignLocally(queryPart[s.queryFrom:s.queryTo], targetPart[s.targetFrom:s.targetTo]); len(hit.Blocks) == 0 {
		return hit, false
	}
	for i := range hit.Blocks {
		hit.Blocks[i].Query += queryFrom + s.queryFrom
		hit.Blocks[i].Target += targetFrom + s.targetFrom
	}
	paired, identical := 0, 0
	for i, j := range hit.Pairs() {
		if paired++; query[i] == target[j] && query[i] != unknown {
			identical++
		}
	}
	first, last := hit.Blocks[0], hit.Blocks[len(hit.Blocks)-1] // the path may leave out ends that score nothing
	querySpan, targetSpan := last.Query+last.Length-first.Query, last.Target+last.Length-first.Target
	hit.Identity = float64(identical) / float64(querySpan+targetSpan-paired)
	return hit, covers(querySpan, targetSpan) && hit.Identity >= c.MinIdentity
}
