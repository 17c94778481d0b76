package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence/dssp"
	"pleat/sequence/structure"
)

type assignCommand struct {
	*app
	options analysis.AssignOptions
	style   report.AssignmentStyle
	out     *output
}

func (a *app) newAssignCommand() *cobra.Command {
	c := &assignCommand{app: a}
	cmd := &cobra.Command{
		Use:   "assign STRUCTURE...",
		Short: "Assign each residue's state from coordinates, as DSSP does",
		Long: `Assign DSSP's states from PDB or mmCIF files, or from every such file in a folder.

  H  α helix      E  strand           T  turn   P  polyproline II
  G  3-10 helix   B  isolated bridge  S  bend   C  coil
  I  π helix                                    X  unresolved

Fractions are of the full sequence, and unresolved residues count as other.`,
		Example: `  pleat assign 1aki.cif --plot track.svg
  pleat assign model.pdb --format dssp
  pleat assign structures/ -o labels.3line
  pleat assign structures/ --fractions -o fractions.tsv`,
		Args: needs(1, -1, "one or more PDB or mmCIF files or folders, or - for standard input"),
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().SortFlags = false
	addStructureFlags(cmd, &c.options)
	cmd.Flags().BoolVar(&c.style.FractionsOnly, "fractions", false, "give only the fractions: helix, sheet and the six CD classes")
	addParsed(cmd, &c.style.MinConfidence, "min-plddt", "3line: mask the residues of a predicted model whose pLDDT is below `N`", numberIn(0, 100, ""))
	c.out = a.addOutput(cmd, report.ThreeLine, report.DSSP).withPlot(cmd, "the states along each chain")
	return cmd
}

// addStructureFlags avoids --model and --chains, which mean something else.
func addStructureFlags(cmd *cobra.Command, options *analysis.AssignOptions) {
	cmd.Flags().StringSliceVar(&options.Chains, "structure-chain", nil, "take only the chains with these `IDS`, such as A,B")
	addParsed(cmd, &options.Model, "structure-model", "take the `N`th model of an ensemble or trajectory (default 1)", countUpTo(1e9))
}

func (c *assignCommand) checkFlags() error {
	switch c.style.Format = c.out.format; {
	case c.style.FractionsOnly && (c.out.format == report.ThreeLine || c.out.format == report.DSSP):
		return usagef("--fractions writes table, tsv or json")
	case c.style.MinConfidence > 0 && c.out.format != report.ThreeLine:
		return usagef("--min-plddt needs --format 3line")
	case c.options.Chains != nil && c.out.format == report.DSSP:
		return usagef("the dssp format holds every chain; drop --structure-chain, or use --format tsv")
	}
	return nil
}

func (c *assignCommand) run(ctx context.Context, paths []string) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	files, err := structureFiles(paths, structure.HasExtension)
	if err != nil {
		return err
	}
	type record struct {
		analysis.Assigned
		text []byte
		err  error
	}
	work := func(path string) (r record) {
		if r.Assigned, r.err = read(c.app, path, c.options.Read); r.err == nil {
			r.text, r.err = c.style.Append(nil, r.Assigned)
		}
		return r
	}
	var plotted []dssp.Chain
	chains := 0
	writeAll := func(w io.Writer) error {
		err := analysis.InOrder(ctx, c.threads, analysis.Each(files), work, func(r record) error {
			switch {
			case r.err != nil && len(files) == 1:
				return r.err
			case r.err != nil:
				c.skip(r.err)
				return nil //nolint:nilerr // the other files go on
			}
			c.warnAll(r.Structure.Warnings)
			plotted, chains = append(plotted, r.Chains[:min(len(r.Chains), report.MostPanels-len(plotted))]...), chains+len(r.Chains)
			_, err := w.Write(r.text)
			return err
		})
		if err == nil && chains == 0 {
			return errNothingWritten
		}
		return err
	}
	if err := c.out.write(func(w io.Writer) error { return c.style.Frame().Write(w, writeAll) }); err != nil {
		return err
	}
	if c.out.plotPath != "" && chains > len(plotted) {
		c.warn(fmt.Sprintf("the plot shows only the first %d chains", len(plotted)))
	}
	return c.out.plot(func() report.Figure { return report.AssignmentFigure(plotted) })
}

func (a *app) warnAll(warnings []string) {
	for _, warning := range warnings {
		a.warn(warning)
	}
}

// structureFiles replaces each folder by the wanted files in and under it, in
// order of name.
func structureFiles(paths []string, wanted func(name string) bool) ([]string, error) {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		before := len(files)
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && entry.Name()[0] != '.' && wanted(name) {
				files = append(files, filepath.Join(path, name))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s %w", path, errNoStructures)
		}
	}
	return files, nil
}

var errNoStructures = errors.New("has no structures; their names must end in .pdb, .ent or .cif, with or without .gz")
