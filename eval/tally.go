package eval

// Ratio is a score kept as a numerator and a denominator, so that it can be
// pooled over chains.
type Ratio struct{ Part, Whole float64 }

// Value returns the score, or NaN if Whole is zero.
func (r Ratio) Value() float64 { return r.Part / r.Whole }

// Plus pools two ratios.
func (r Ratio) Plus(other Ratio) Ratio { return Ratio{r.Part + other.Part, r.Whole + other.Whole} }

// Metric is a way to compare predicted with observed states.
type Metric int

const (
	// Q is the share of residues predicted correctly: Q3 or Q8.
	Q Metric = iota
	// SOV99 is the segment overlap of Zemla, Venclovas, Fidelis and Rost (1999).
	SOV99
	// SOVRefine is the segment overlap of Liu and Wang (2018).
	SOVRefine
)

// Metrics lists every Metric.
var Metrics = [...]Metric{Q, SOV99, SOVRefine}

// Tally holds one ratio for each Metric. The Whole of Q is the number of
// residues scored.
type Tally [len(Metrics)]Ratio

// Plus pools two tallies.
func (t Tally) Plus(other Tally) Tally {
	for m := range t {
		t[m] = t[m].Plus(other[m])
	}
	return t
}
