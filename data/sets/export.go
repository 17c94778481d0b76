package sets

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"pleat/cd"
	"pleat/sequence/protein"
	"pleat/vsm/class"
)

// Export writes a set in the form that --data reads as a user's own file. With
// sequencesOnly it writes FASTA, for another program to predict from.
func (s Store) Export(ctx context.Context, w io.Writer, set Set, sequencesOnly bool) error {
	out := bufio.NewWriter(w)
	record := func(seq protein.Sequence, attributes, labels string) {
		if sequencesOnly || labels == "" {
			fmt.Fprintf(out, ">%s\n%s\n", seq.ID, seq.Residues)
		} else {
			fmt.Fprintf(out, ">%s%s\n%s\n%s\n", seq.ID, attributes, seq.Residues, labels)
		}
	}
	switch set.Task {
	case "cd":
		references, err := s.References(ctx, set.Name)
		if err == nil {
			err = s.AddSequences(ctx, references)
		}
		if err != nil {
			return err
		}
		if !sequencesOnly {
			writeReferences(out, references)
		}
		for _, r := range references {
			if sequencesOnly && r.Residues != "" {
				record(protein.Sequence{ID: r.Accession + " " + r.Name, Residues: r.Residues}, "", "")
			}
		}
	case "sequence":
		chains, err := s.Chains(ctx, set.Name)
		if err != nil {
			return err
		}
		for _, c := range chains {
			record(c.Sequence, map[bool]string{true: " states=3", false: " states=8"}[c.ThreeState], string(c.States))
		}
	case "membrane":
		chains, err := s.Topologies(ctx, set.Name)
		if err != nil {
			return err
		}
		for _, c := range chains {
			record(c.Sequence, "", string(c.Topology))
		}
	case "class":
		domains, err := s.Domains(ctx, set.Name)
		if err != nil {
			return err
		}
		for _, d := range domains {
			if !sequencesOnly {
				d.ID += " class=" + class.Names[d.Class]
				if d.Cluster != "" {
					d.ID += " cluster=" + d.Cluster
				}
			}
			record(d.Sequence, "", "")
		}
	}
	return out.Flush()
}

// writeReferences writes what ReadReferences reads. A catalogue set has one range.
func writeReferences(out *bufio.Writer, references []cd.Reference) {
	row := func(label any, cell func(cd.Reference) any) {
		line := fmt.Sprint(label)
		for _, r := range references {
			line += fmt.Sprint("\t", cell(r))
		}
		out.WriteString(strings.TrimRight(line, "\t") + "\n")
	}
	row("nm", func(r cd.Reference) any { return r.Name })
	span := references[0].Spectrum.Range()
	for nm := span.High; nm >= span.Low; nm-- {
		row(nm, func(r cd.Reference) any { return r.Spectrum.At(nm) })
	}
	for _, class := range protein.Six {
		row(class, func(r cd.Reference) any { return float32(r.Composition[class]) })
	}
	row("sequence", func(r cd.Reference) any { return r.Residues })
}
