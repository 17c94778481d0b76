package protein

// Class is a kind of structure whose share of a protein can be estimated.
type Class uint8

// The first six classes are those of CD reference sets (Sreerama, Venyaminov
// and Woody, 1999). Helix and Sheet each join two of them.
const (
	RegularHelix Class = iota
	DistortedHelix
	RegularStrand
	DistortedStrand
	Turn  // DSSP's T
	Other // B, S, coil and unresolved residues
	Helix // H, G and I
	Sheet // E
)

// Summary lists the four classes that every source of fractions reports.
var Summary = [...]Class{Helix, Sheet, Turn, Other}

// Six lists the classes of a Composition.
var Six = [...]Class{RegularHelix, DistortedHelix, RegularStrand, DistortedStrand, Turn, Other}

// Classes lists Summary and then the parts of helix and sheet.
var Classes = [...]Class{Helix, Sheet, Turn, Other, RegularHelix, DistortedHelix, RegularStrand, DistortedStrand}

func (c Class) String() string {
	return [...]string{"regular-helix", "distorted-helix", "regular-strand", "distorted-strand", "turn", "other", "helix", "sheet"}[c]
}

// MarshalText gives the class's name.
func (c Class) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// Composition holds the fractions of the six classes, indexed by Class.
type Composition [Other + 1]float64

// NewComposition takes the six classes, or the four of Summary. With four, all
// helix and sheet count as regular.
func NewComposition(fractions []float64) Composition {
	if len(fractions) == len(Summary) {
		return Composition{RegularHelix: fractions[0], RegularStrand: fractions[1], Turn: fractions[2], Other: fractions[3]}
	}
	return Composition(fractions)
}

// Of returns the fraction of any class.
func (c Composition) Of(class Class) float64 {
	switch class {
	case Helix:
		return c[RegularHelix] + c[DistortedHelix]
	case Sheet:
		return c[RegularStrand] + c[DistortedStrand]
	}
	return c[class]
}

// Composition counts eight-state labels into the six classes. Four residues
// of each helix and two of each strand are its distorted ends.
func (s States) Composition() Composition {
	var c Composition
	for run := range s.Reduce("HHHECTCC").Segments() {
		n := float64(run.Len()) / float64(len(s))
		switch run.State {
		case 'H':
			ends := min(n, 4/float64(len(s)))
			c[DistortedHelix] += ends
			c[RegularHelix] += n - ends
		case 'E':
			ends := min(n, 2/float64(len(s)))
			c[DistortedStrand] += ends
			c[RegularStrand] += n - ends
		case 'T':
			c[Turn] += n
		default:
			c[Other] += n
		}
	}
	return c
}

// Fraction is an estimate for one class. Low and High bound its 95% interval.
type Fraction struct {
	Class Class   `json:"class"`
	Value float64 `json:"fraction"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// HalfWidth is that of the interval before it was cut to 0–1.
	HalfWidth float64 `json:"-"`
}

// NewFraction returns value ± halfWidth, with the interval cut to 0–1.
func NewFraction(class Class, value, halfWidth float64) Fraction {
	return Fraction{class, value, max(0, value-halfWidth), min(1, value+halfWidth), halfWidth}
}

// Holds reports whether the interval contains x.
func (f Fraction) Holds(x float64) bool { return f.Low <= x && x <= f.High }

// Fractions lists estimates in the order of Classes: the first four or all.
type Fractions []Fraction

// Of returns the estimate for a class, or a zero Fraction if there is none.
func (fs Fractions) Of(class Class) Fraction {
	for _, f := range fs {
		if f.Class == class {
			return f
		}
	}
	return Fraction{}
}
