package sets

import (
	"bytes"
	"context"

	"pleat/vsm/class"
)

var classSets = []entry[class.Domain]{
	{Set{"25pdb", "class", "1,673 domains under 25% identity", "Kurgan and Homaeian 2006; Kurgan, Cios and Chen 2008", []string{"class/25PDB.csv"}}, parseDomains},
	{Set{"astral", "class", "12,550 domains of SCOPe 2.06 under 40% identity, with their superfamilies", "Fox, Brenner and Chandonia (SCOPe, ASTRAL)", []string{"class/astral-scopedom-seqres-gd-sel-gs-bib-40-2.06.fa"}}, parseDomains},
}

func parseDomains(files [][]byte) ([]class.Domain, error) {
	return class.ReadDomains(bytes.NewReader(files[0]), "its file")
}

// Domains returns the classed domains of the named sets or files.
func (s Store) Domains(ctx context.Context, names ...string) ([]class.Domain, error) {
	return load(ctx, s, classSets, names, class.ReadDomains)
}
