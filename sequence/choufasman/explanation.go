package choufasman

import "pleat/sequence/protein"

// Explanation records how the rules arrived at States.
type Explanation struct {
	// Candidates lists the helices in order, then the strands.
	Candidates []Candidate    `json:"candidates"`
	Overlaps   []Overlap      `json:"overlaps"`
	Turns      []Turn         `json:"turns"`
	States     protein.States `json:"states"`
}

// Structure is Helix or Strand.
type Structure string

// The structures that nucleate and grow.
const (
	Helix  Structure = "helix"
	Strand Structure = "strand"
)

// Span runs from Start, counted from 0, up to but excluding End.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Region is a span with its mean propensities.
type Region struct {
	Span
	Helix  float64 `json:"mean_helix"`
	Strand float64 `json:"mean_strand"`
	Turn   float64 `json:"mean_turn"`
}

// Candidate is what grew from one or more nuclei (rules 1 to 3).
type Candidate struct {
	Structure Structure `json:"structure"`
	Region
	// Nuclei are the runs of nucleating windows. The rest of Region is extension.
	Nuclei []Span `json:"nuclei"`
	// Rejected is the reason that the candidate was dropped, or empty if it was kept.
	Rejected string `json:"rejected,omitempty"`
}

// Overlap is claimed by a kept helix and a kept strand (rule 4).
type Overlap struct {
	Region
	Winner Structure `json:"winner"`
}

// Turn is four residues that become coil (rule 5). Turns may overlap.
type Turn struct {
	Region
	// Bend is the product of the residues' bend frequencies.
	Bend float64 `json:"bend"`
}
