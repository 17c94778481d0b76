package protein

import (
	"fmt"
	"iter"
	"strings"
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

// Reduce returns s in three states. Masked residues stay masked.
func (s States) Reduce(r Reduction) States {
	reduced := []byte(s)
	for i, state := range reduced {
		if k := Eight.Index(state); k >= 0 {
			reduced[i] = r[k]
		}
	}
	return States(reduced)
}

// ParseStates reads labels in either case. Programs write coil in many ways
// (C, L, P, -, _, ~, . and a space), and a masked residue as X or ?.
func ParseStates(labels string) (States, error) {
	states := make([]byte, 0, len(labels))
	for _, label := range strings.ToUpper(labels) {
		switch {
		case strings.ContainsRune(string(Eight), label):
			states = append(states, byte(label))
		case strings.ContainsRune("LP-_~. ", label):
			states = append(states, 'C')
		case label == Masked || label == '?':
			states = append(states, Masked)
		default:
			return "", fmt.Errorf("label %d is %q; the states are %s, and X for unknown", len(states)+1, label, Eight)
		}
	}
	return States(states), nil
}
