// Package protein holds what every method shares: residues, DSSP states,
// labelled chains and structure fractions, and the files that carry them.
package protein

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AminoAcids is the order of the 20 standard residues in every table and
// profile. It is PSI-BLAST's.
const AminoAcids = "ARNDCQEGHILKMFPSTWYV"

// Unknown is the Index of a letter that is not in AminoAcids.
const Unknown = len(AminoAcids)

// MaxResidues is the length of the longest sequence that is accepted.
const MaxResidues = 100_000

// Residues is a sequence in upper-case one-letter code, A to Z.
type Residues string

// ParseResidues reads one-letter code in either case. Spaces and a final * are
// dropped, and a * inside is X.
func ParseResidues(text string) (Residues, error) {
	letters := strings.ReplaceAll(strings.TrimRight(strings.ToUpper(withoutPadding(text)), "*"), "*", "X")
	for i, letter := range letters {
		if letter < 'A' || letter > 'Z' {
			return "", fmt.Errorf("residue %d is %q; want one-letter code", i+1, letter)
		}
	}
	if len(letters) > MaxResidues {
		return "", errTooLong
	}
	return Residues(letters), nil
}

// isBlank includes the invisible characters that come with pasted text.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r)
}

// isPadding adds the quotes that a spreadsheet puts around a line.
func isPadding(r rune) bool { return r == '"' || isBlank(r) }

func withoutPadding(text string) string {
	for i := range len(text) {
		if text[i] <= '"' || text[i] >= utf8.RuneSelf {
			return strings.Join(strings.FieldsFunc(text, isPadding), "")
		}
	}
	return text
}

var indexOf = func() (table [256]uint8) {
	for letter := range table {
		table[letter] = uint8(Unknown)
	}
	for i, letter := range AminoAcids {
		table[letter] = uint8(i)
	}
	// Selenocysteine and pyrrolysine behave as the residues they derive from.
	table['U'], table['O'] = table['C'], table['K']
	return table
}()

// Index returns a letter's place in AminoAcids. U counts as C and O as K;
// B, J, X and Z are Unknown.
func Index(letter byte) int { return int(indexOf[letter]) }

// FirstDifference returns the first place at which two sequences of one length
// differ, or -1. Programs replace unknown residues as they please, so those
// match anything.
func (r Residues) FirstDifference(other Residues) int {
	for i := range len(r) {
		if a, b := Index(r[i]), Index(other[i]); a != b && max(a, b) != Unknown {
			return i
		}
	}
	return -1
}

// residueMass is the average mass in daltons of each of AminoAcids within a
// chain, then that of an unknown residue.
var residueMass = [Unknown + 1]float64{
	71.0788, 156.1875, 114.1038, 115.0886, 103.1388, 128.1307, 129.1155, 57.0519, 137.1411, 113.1594,
	113.1594, 128.1741, 131.1926, 147.1766, 97.1167, 87.0782, 101.1051, 186.2132, 163.1760, 99.1326,
	110,
}

// Mass returns the chain's average molar mass in g/mol.
func (r Residues) Mass() float64 {
	const water = 18.0153
	mass := water
	for i := range len(r) {
		mass += residueMass[Index(r[i])]
	}
	return mass
}

// looksLikeNucleotides reports 30 or more letters, 95% of them ACGTUN.
func (r Residues) looksLikeNucleotides() bool {
	if len(r) < 30 {
		return false
	}
	others := 0
	for i := range len(r) {
		if strings.IndexByte("ACGTUN", r[i]) < 0 {
			if others++; 20*others > len(r) {
				return false
			}
		}
	}
	return true
}

// looksLikeThreeLetterCode reports four or more triplets that all name residues.
func (r Residues) looksLikeThreeLetterCode() bool {
	const codes = "ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL SEC PYL XAA MSE"
	if len(r) < 12 || len(r)%3 != 0 {
		return false
	}
	for i := 0; i < len(r); i += 3 {
		if !strings.Contains(codes, string(r[i:i+3])) {
			return false
		}
	}
	return true
}

// Sequence is all that a predictor may know about a chain.
type Sequence struct {
	ID       string
	Residues Residues
	Profile  Profile // nil, or one row per residue
}
