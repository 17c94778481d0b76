package protein

import (
	"cmp"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

// States holds one DSSP letter per residue: those of Eight, or Masked.
type States string

// Masked is the state of a residue that is never trained on or scored.
const Masked = 'X'

// Alphabet lists states in the order of a prediction's probabilities.
type Alphabet string

const (
	// Three is helix, strand and coil.
	Three Alphabet = "HEC"
	// Eight is DSSP's α, 3₁₀ and π helix, strand, bridge, turn, bend and coil.
	Eight Alphabet = "HGIEBTSC"
)

// Index returns a state's place in the alphabet, or -1.
func (a Alphabet) Index(state byte) int { return strings.IndexByte(string(a), state) }

// Segment is a maximal run of one state, from Start up to but excluding End.
type Segment struct {
	State      byte
	Start, End int
}

// Len returns the number of residues.
func (s Segment) Len() int { return s.End - s.Start }

// Segments yields the runs of s in order, masked ones included.
func (s States) Segments() iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		for start, end := 0, 0; start < len(s); start = end {
			for end < len(s) && s[end] == s[start] {
				end++
			}
			if !yield(Segment{s[start], start, end}) {
				return
			}
		}
	}
}

// UsesEight reports whether s holds a state that Three lacks.
func (s States) UsesEight() bool { return strings.ContainsAny(string(s), "GIBTS") }

// Reduction maps eight states to three: it gives the reduced state for each
// letter of Eight.
type Reduction string

// The reductions in common use.
const (
	Standard Reduction = "HHHEECCC" // H, G, I → H; E, B → E
	JPred    Reduction = "HCCEECCC" // H → H; E, B → E
	CASP     Reduction = "HHCEECCC" // H, G → H; E, B → E
	Strict   Reduction = "HCCECCCC" // H → H; E → E
)

// ParseReduction returns the reduction named standard, jpred, casp or strict.
func ParseReduction(name string) (Reduction, error) {
	r, ok := map[string]Reduction{"standard": Standard, "jpred": JPred, "casp": CASP, "strict": Strict}[strings.ToLower(name)]
	if !ok {
		return "", fmt.Errorf("unknown reduction %q; use standard (HGI, EB), jpred (H, EB), casp (HG, EB) or strict (H, E)", name)
	}
	return r, nil
}

// Reduce returns s in three states. Masked residues stay masked, and the empty
// Reduction is Standard.
func (s States) Reduce(r Reduction) States {
	var table [256]byte
	for k, state := range []byte(cmp.Or(r, Standard)) {
		table[Eight[k]] = state
	}
	reduced := []byte(s)
	for i, state := range reduced {
		if to := table[state]; to != 0 {
			reduced[i] = to
		}
	}
	return States(reduced)
}

// stateOf gives the state that each character spells, or 0.
var stateOf = func() (table [256]byte) {
	for _, state := range []byte(Eight) {
		table[state], table[state-'A'+'a'] = state, state
	}
	for _, coil := range []byte("LlPp-_~. ") {
		table[coil] = 'C'
	}
	table['X'], table['x'], table['?'] = Masked, Masked, Masked
	return table
}()

// ParseStates reads labels in either case. Programs write coil in many ways
// (C, L, P, -, _, ~, . and a space), and a masked residue as X or ?.
func ParseStates(labels string) (States, error) {
	states := make([]byte, len(labels))
	for i := range states {
		if states[i] = stateOf[labels[i]]; states[i] == 0 {
			label, _ := utf8.DecodeRuneInString(labels[i:])
			return "", fmt.Errorf("label %d is %q; the states are %s, and X for unknown", i+1, label, Eight)
		}
	}
	return States(states), nil
}
