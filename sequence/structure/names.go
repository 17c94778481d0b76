package structure

import (
	"strings"
	"sync"
)

type aminoAcid struct {
	letter   byte
	modified bool
}

// aminoAcids is keyed by residue name.
var aminoAcids = sync.OnceValue(func() map[string]aminoAcid {
	const (
		// Force fields name each protonation state.
		standard = "A:ALA R:ARG,ARN N:ASN D:ASP,ASH,ASPP,ASPH C:CYS,CYX,CYM,CYS2,CYSH Q:GLN E:GLU,GLH,GLUP,GLUH G:GLY " +
			"H:HIS,HID,HIE,HIP,HSD,HSE,HSP,HISA,HISB,HISD,HISE,HISH I:ILE L:LEU K:LYS,LYN,LSN,LYSH M:MET F:PHE P:PRO S:SER T:THR W:TRP Y:TYR V:VAL " +
			"B:ASX Z:GLX X:UNK"
		// The commonest, for files that do not name the parents.
		modified = "M:MSE,FME,CXM,SME U:SEC O:PYL S:SEP T:TPO Y:PTR,TYS P:HYP Q:PCA E:CGU K:MLY,MLZ,M3L,ALY,KCX,LLP " +
			"C:CSO,CSD,CME,OCS,CSX,CAS,SMC,YCM N:MEN H:HIC,NEP"
	)
	table := map[string]aminoAcid{}
	for i, list := range []string{standard, modified} {
		for group := range strings.FieldsSeq(list) {
			for name := range strings.SplitSeq(group[2:], ",") {
				table[name] = aminoAcid{group[0], i == 1}
			}
		}
	}
	return table
})

// identify returns X for a name that neither the table nor the file explains.
func (b *builder) identify(name string) (kind aminoAcid, known bool) {
	name = strings.ToUpper(name)
	if kind, known = aminoAcids()[name]; known {
		return kind, true
	}
	if len(name) == 4 && (name[0] == 'N' || name[0] == 'C') { // Amber's termini
		if kind, known = aminoAcids()[name[1:]]; known {
			return kind, true
		}
	}
	if len(name) == 4 { // as GROMACS's LYSN and HIS1
		if kind, known = aminoAcids()[name[:3]]; known {
			return kind, true
		}
	}
	if kind, known = aminoAcids()[b.parents[name]]; known {
		return aminoAcid{kind.letter, true}, true
	}
	return aminoAcid{'X', true}, false
}

// isCap reports a group that files list in a sequence but that is no residue.
func isCap(name string) bool { return name == "ACE" || name == "NH2" || name == "NME" || name == "FOR" }

// isHydrogen goes by the element if there is one. No heavy atom of a standard
// amino acid has a name that starts with H or D.
func isHydrogen(name, element []byte) bool {
	if len(element) > 0 && element[0] >= 'A' {
		return len(element) == 1 && (element[0] == 'H' || element[0] == 'D')
	}
	for _, c := range name {
		if c < '0' || c > '9' {
			return c == 'H' || c == 'D'
		}
	}
	return true
}
