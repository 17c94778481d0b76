// Package class assigns a protein domain to one of SCOP's four structural classes.
//
// Every method describes a sequence by a vector of Features, then classes that
// vector by a Rule. The cepstral method is linear-prediction cepstra with
// Mahalanobis distances; the most accurate is predicted structure with
// logistic regression.
package class

import (
	"fmt"
	"slices"
	"strings"

	"pleat/sequence/protein"
)

// Class is a structural class.
type Class int

// The classes, in the order of SCOP's letters a to d.
const (
	AllAlpha       Class = iota
	AllBeta              // mainly strands
	AlphaSlashBeta       // alternating, with parallel sheets
	AlphaPlusBeta        // segregated, with antiparallel sheets
)

// Count is the number of classes.
const Count = 4

// Names holds the name of each class.
var Names = [Count]string{"all-alpha", "all-beta", "alpha/beta", "alpha+beta"}

func (c Class) String() string { return Names[c] }

// MarshalText gives the name, for JSON.
func (c Class) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

var decoration = strings.NewReplacer("α", "alpha", "β", "beta", "all", "", "mainly", "", "proteins", "", "-", "", "–", "", "_", "", " ", "", "\u00a0", "")

// Parse accepts a name in any common spelling, or a SCOP letter.
func Parse(text string) (Class, error) {
	plain := decoration.Replace(strings.ToLower(text))
	if code, found := strings.CutPrefix(plain, "alphaandbeta("); found { // SCOP's own names
		plain = strings.TrimSuffix(code, ")")
	}
	for c, spellings := range [Count][]string{{"a", "alpha"}, {"b", "beta"}, {"c", "alpha/beta", "a/b"}, {"d", "alpha+beta", "a+b"}} {
		if slices.Contains(spellings, plain) {
			return Class(c), nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a class; want %s, or SCOP's letters a to d", text, strings.Join(Names[:], ", "))
}

// Domain is a sequence of known class.
type Domain struct {
	protein.Sequence
	Class Class
	// Cluster is shared by homologues. It is empty when they are not known.
	Cluster string
}

// Prediction is a model's answer. One of its two slices is nil, and the other
// has a value for each class.
type Prediction struct {
	Class Class
	// Probabilities come from the Logistic rule, and sum to 1.
	Probabilities []float64
	// Distances come from the other rules, and the least wins. That of a class
	// with no training member is infinite.
	Distances []float64
}
