package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pleat/cd"
	"pleat/data/sets"
	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence/protein"
)

func (a *app) newDataCommand() *cobra.Command {
	group := newGroup("data", "List, download and export public data sets")
	group.Long = `Data sets are named with --data. A name resolves under $PLEAT_DATA if that is set.
Otherwise it is downloaded on first use to your cache folder, from a pinned
address, and checked against its hash.`
	list := &cobra.Command{Use: "list", Short: "List the data sets", Args: cobra.NoArgs}
	out := a.addOutput(list)
	list.RunE = func(*cobra.Command, []string) error {
		store, err := a.store()
		if err != nil {
			return err
		}
		return out.write(func(w io.Writer) error { return report.WriteCatalogue(w, out.format, store) })
	}
	group.AddCommand(list, a.newExportCommand(), &cobra.Command{
		Use: "fetch SET...", Short: "Download data sets now, to work offline later", Args: needs(1, -1, "the names of data sets"),
		RunE: func(cmd *cobra.Command, names []string) error {
			return a.eachSet(names, func(store sets.Store, set sets.Set) error {
				err := store.Fetch(cmd.Context(), set)
				if err == nil {
					a.note("%s is in %s", set.Name, store.Dir)
				}
				return err
			})
		},
	}, &cobra.Command{
		Use: "path [SET...]", Short: "Print where a set's files are or belong, or the folder of them all",
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) == 0 {
				store, err := a.store()
				if err == nil {
					_, err = fmt.Fprintln(a.stdout, store.Dir)
				}
				return err
			}
			return a.eachSet(names, func(store sets.Store, set sets.Set) error {
				for _, file := range set.Files {
					if _, err := fmt.Fprintln(a.stdout, store.Path(file)); err != nil {
						return err
					}
				}
				return nil
			})
		},
	})
	return group
}

func (a *app) newExportCommand() *cobra.Command {
	out, format := &output{app: a}, ""
	cmd := &cobra.Command{
		Use:   "export SET",
		Short: "Write a data set as a file of your own would be",
		Long: `Write a set in the form that --data reads: 3line for states and topologies, FASTA
with classes for domains, and a table for CD references.`,
		Example: `  pleat data export cb513 -o cb513.3line
  pleat data export cb513 -o cb513.fasta    # the sequences alone, for another predictor`,
		Args: needs(1, 1, "the name of a data set"),
		RunE: func(cmd *cobra.Command, names []string) error {
			extension := filepath.Ext(strings.TrimSuffix(out.path, ".gz"))
			return a.eachSet(names, func(store sets.Store, set sets.Set) error {
				own := map[string]string{"cd": "tsv", "sequence": "3line", "membrane": "3line", "class": "fasta"}[set.Task]
				if format != "" && format != "fasta" && format != own {
					return usagef("--format is %q, and %s is written as %s", format, set.Name, own)
				}
				sequencesOnly := format == "fasta" || format == "" && set.Task != "class" && slices.Contains([]string{".fasta", ".fa", ".faa"}, extension)
				return out.write(func(w io.Writer) error { return store.Export(cmd.Context(), w, set, sequencesOnly) })
			})
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "fasta, for the sequences without their labels")
	cmd.Flags().StringVarP(&out.path, "output", "o", "", "write to `FILE` in place of standard output")
	return cmd
}

func (a *app) eachSet(names []string, do func(sets.Store, sets.Set) error) error {
	store, err := a.store()
	if err != nil {
		return err
	}
	for _, name := range names {
		set, found := findSet(name)
		if !found {
			return usagef("there is no data set %q; `pleat data list` names them", name)
		}
		if err := do(store, set); err != nil {
			return err
		}
	}
	return nil
}

func findSet(name string) (sets.Set, bool) {
	for _, set := range sets.Catalogue() {
		if strings.EqualFold(set.Name, name) {
			return set, true
		}
	}
	return sets.Set{}, false
}

// isFile tells a path that exists from the name of a data set, or a slip for one.
func isFile(name string) bool {
	_, isSet := findSet(name)
	_, err := os.Stat(name)
	return name == "-" || err == nil && !isSet
}

func (a *app) store() (sets.Store, error) {
	store, err := sets.DefaultStore()
	store.Open, store.Downloading = a.open, func(url string) { a.note("downloading %s", url) }
	return store, err
}

func (a *app) loadReferences(ctx context.Context, names ...string) ([]cd.Reference, error) {
	store, err := a.store()
	if err != nil {
		return nil, err
	}
	return store.References(ctx, names...)
}

// loadRelatedReferences also says which references are homologues.
func (a *app) loadRelatedReferences(ctx context.Context, names ...string) ([]cd.Reference, error) {
	references, err := a.loadSequencedReferences(ctx, names...)
	if err != nil {
		return nil, err
	}
	return references, analysis.ClusterReferences(ctx, references, a.threads)
}

func (a *app) loadSequencedReferences(ctx context.Context, names ...string) ([]cd.Reference, error) {
	store, err := a.store()
	if err != nil {
		return nil, err
	}
	references, err := store.References(ctx, names...)
	if err != nil {
		return nil, err
	}
	return references, store.AddSequences(ctx, references)
}

func (a *app) loadChains(ctx context.Context, names ...string) ([]protein.Chain, error) {
	store, err := a.store()
	if err != nil {
		return nil, err
	}
	return store.Chains(ctx, names...)
}
