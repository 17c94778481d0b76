package analysis

import (
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pleat/internal/input"
	"pleat/sequence/dssp"
	"pleat/sequence/protein"
	"pleat/sequence/structure"
)

// LowConfidence is the pLDDT below which AlphaFold's authors distrust the backbone.
const LowConfidence = 70

// Assigned is a structure with its states.
type Assigned struct {
	*dssp.Assignment
	Chains []dssp.Chain // those chosen
}

// AssignOptions chooses the part of a file to report.
type AssignOptions struct {
	Model int // from 1; zero means the first
	// Chains are the author's ids, or none for all. Hydrogen bonds to the other
	// chains still count.
	Chains []string
}

// ReadStructure assigns states to every chain of the first model of a PDB or
// mmCIF file, which errors call name.
func ReadStructure(r io.Reader, name string) (Assigned, error) { return AssignOptions{}.Read(r, name) }

// Read is ReadStructure for the chosen model and chains.
func (o AssignOptions) Read(r io.Reader, name string) (Assigned, error) {
	s, err := structure.Options{Model: o.Model}.Read(r, name)
	if err != nil {
		return Assigned{}, err
	}
	assignment, err := dssp.Assign(s)
	if err != nil {
		return Assigned{}, err
	}
	a := Assigned{assignment, assignment.Chains()}
	var ids []string
	for _, chain := range a.Chains {
		ids = append(ids, chain.AuthorID)
	}
	for _, id := range o.Chains {
		if !slices.Contains(ids, id) {
			return Assigned{}, input.Errorf(name, 0, "there is no protein chain %q; the chains are %s", id, strings.Join(ids, ", "))
		}
	}
	if len(o.Chains) > 0 {
		a.Chains = slices.DeleteFunc(a.Chains, func(c dssp.Chain) bool { return !slices.Contains(o.Chains, c.AuthorID) })
	}
	return a, nil
}

// Name is the file's, without its folder and extensions.
func (a Assigned) Name() string { return structure.Stem(a.Structure.File) }

// Composition is that of the chains together. Unresolved residues count as other.
func (a Assigned) Composition() protein.Composition {
	states := make([]protein.States, len(a.Chains))
	for i, chain := range a.Chains {
		states[i] = chain.States
	}
	return pooledComposition(states)
}

func pooledComposition(chains []protein.States) (pooled protein.Composition) {
	for _, states := range chains {
		own := states.Composition()
		floats.AddScaled(pooled[:], float64(len(states)), own[:])
	}
	floats.Scale(1/floats.Sum(pooled[:]), pooled[:])
	return pooled
}

// Unsure marks the resolved residues of a predicted chain whose pLDDT is below limit.
func Unsure(chain dssp.Chain, limit float64) []bool {
	unsure := make([]bool, len(chain.States))
	for i, confidence := range chain.Confidence {
		unsure[i] = confidence < limit && chain.States[i] != protein.Masked
	}
	return unsure
}

// MaskWhere returns states with the marked residues masked.
func MaskWhere(states protein.States, marked []bool) protein.States {
	masked := []byte(states)
	for i, mark := range marked {
		if mark {
			masked[i] = protein.Masked
		}
	}
	return protein.States(masked)
}

// Construct returns the protein that the structure is of: each different
// sequence in proportion, so that two copies in a crystal are one chain.
func (a Assigned) Construct() []protein.Sequence {
	copies := map[protein.Residues]int{}
	for _, chain := range a.Chains {
		if len(chain.Residues) > 1 {
			copies[chain.Residues]++
		}
	}
	common := 0 // divisor
	for _, count := range copies {
		for count != 0 {
			common, count = count, common%count
		}
	}
	var construct []protein.Sequence
	taken := map[protein.Residues]int{}
	for _, chain := range a.Chains {
		if taken[chain.Residues]*common < copies[chain.Residues] {
			taken[chain.Residues]++
			construct = append(construct, chain.Sequence)
		}
	}
	return construct
}
