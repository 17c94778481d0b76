// Package vsm treats stretches of protein as documents in a vector space, after
// Ganapathiraju et al. (2003). A Vocabulary turns residues into words, a Space
// weights the words by entropy and may reduce them by SVD, and an Index finds the
// documents with the greatest cosines. The methods are its subpackages.
package vsm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pleat/sequence/protein"
)

// MaxWords bounds the size of a vocabulary.
const MaxWords = 256

// Vocabulary says which words each residue holds.
type Vocabulary struct {
	Name  string   `json:"name"`
	Words []string `json:"words"`
	// Counts gives, for each of protein.AminoAcids, how often it holds each word.
	Counts [protein.Unknown][]float64 `json:"counts"`
}

// The built-in vocabularies. Each is a list of words and their residues, with a
// residue repeated for each copy that it holds.
const (
	aminoAcids = "A=A R=R N=N D=D C=C Q=Q E=E G=G H=H I=I L=L K=K M=M F=F P=P S=S T=T W=W Y=Y V=V"
	// Electron donors and acceptors, after Dwyer (2001).
	electronicTypes = "donor=DEAP weak-donor=ILV ambivalent=GHSW weak-acceptor=TMFQY acceptor=KRN cysteine=C"
	// The groups of the side chains.
	chemicalGroups = "CH3=AIILLMTVV CH2=RRRNDCQQEEHILKKKKMMFSWY CH=ILTV CH2-ring=PPP CH-aromatic=HHFFFFFWWWWWYYYY C-aromatic=HFWWWYY " +
		"OH=STY SH=C S=M COO=DE CO=NQ NH2=RNQ NH3=K NH=RHW N-aromatic=H C-guanidino=R NH2+=R H=G"
)

// BuiltIn returns the vocabulary named aa, types or chem.
func BuiltIn(name string) (v Vocabulary, ok bool) {
	list := ""
	switch strings.ToLower(name) {
	case "aa", "amino-acids":
		v.Name, list = "aa", aminoAcids
	case "types", "electronic":
		v.Name, list = "types", electronicTypes
	case "chem", "chemical", "groups":
		v.Name, list = "chem", chemicalGroups
	}
	for entry := range strings.FieldsSeq(list) {
		word, residues, _ := strings.Cut(entry, "=")
		_ = v.addWord(word, residues) // the lists are constants
	}
	return v, list != ""
}

// AminoAcids returns the vocabulary whose words are the residues.
func AminoAcids() Vocabulary {
	v, _ := BuiltIn("aa")
	return v
}

func (v *Vocabulary) addWord(word, residues string) error {
	if len(v.Words) == MaxWords {
		return fmt.Errorf("there are more than the limit of %d words", MaxWords)
	} else if slices.Contains(v.Words, word) {
		return fmt.Errorf("the word %.40q is repeated; give each word once", word)
	}
	v.Words = append(v.Words, word)
	for k := range v.Counts {
		v.Counts[k] = append(v.Counts[k], 0)
	}
	for _, letter := range strings.ToUpper(residues) {
		k := strings.IndexRune(protein.AminoAcids, letter)
		if k < 0 {
			return fmt.Errorf("%q is not one of the 20 residues; want a word and then its residues, as in: aromatic FWY", letter)
		}
		v.Counts[k][len(v.Words)-1]++
	}
	return nil
}

// Check reports a vocabulary that cannot be used.
func (v Vocabulary) Check() error {
	if len(v.Words) < 2 || len(v.Words) > MaxWords {
		return fmt.Errorf("a vocabulary needs 2 to %d words, and this has %d; give a word and its residues on each line, as in: aromatic FWY", MaxWords, len(v.Words))
	}
	for _, counts := range v.Counts {
		if len(counts) != len(v.Words) || floats.Min(counts) < 0 || floats.Max(counts) > 1e6 {
			return errors.New("each residue needs a count from 0 to a million for each word")
		}
	}
	return nil
}

// Count returns how often each word occurs in residues. Unknown residues hold none.
func (v Vocabulary) Count(residues protein.Residues) []float64 {
	counts := make([]float64, len(v.Words))
	for i := range len(residues) {
		if k := protein.Index(residues[i]); k != protein.Unknown {
			floats.Add(counts, v.Counts[k])
		}
	}
	return counts
}
