package hmm

import "strings"

const labelLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

// LabelSet is a set of label letters. Sets combine with | and &^.
type LabelSet uint64

// AnyLabel leaves a residue unlabelled.
const AnyLabel = ^LabelSet(0)

// SetOf returns the set of the given letters. Other characters add nothing.
func SetOf(letters string) LabelSet {
	var set LabelSet
	for i := range len(letters) {
		if k := strings.IndexByte(labelLetters, letters[i]); k >= 0 {
			set |= 1 << k
		}
	}
	return set
}

// Allow turns one label for each residue into Evidence.Allowed. A character that
// is no letter or digit, such as '?' or '.', leaves its residue unlabelled.
//
// With slack above 0 a residue may also take the labels of the residues that
// near, so each boundary can move that far either way.
func Allow(labels string, slack int) []LabelSet {
	allowed := make([]LabelSet, len(labels))
	for i := range allowed {
		if allowed[i] = SetOf(labels[max(0, i-slack):min(len(labels), i+slack+1)]); SetOf(labels[i:i+1]) == 0 {
			allowed[i] = AnyLabel
		}
	}
	return allowed
}
