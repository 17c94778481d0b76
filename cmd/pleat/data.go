package main

import (
	"context"
	"io"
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
	group := newGroup("data", "List and download public data sets")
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
	group.AddCommand(list, &cobra.Command{
		Use: "fetch SET...", Short: "Download data sets now, to work offline later", Args: needs(1, -1, "the names of data sets"),
		RunE: func(cmd *cobra.Command, names []string) error { return a.fetch(cmd.Context(), names) },
	})
	return group
}

func (a *app) fetch(ctx context.Context, names []string) error {
	store, err := a.store()
	if err != nil {
		return err
	}
	catalogue := sets.Catalogue()
	for _, name := range names {
		i := slices.IndexFunc(catalogue, func(s sets.Set) bool { return strings.EqualFold(s.Name, name) })
		if i < 0 {
			return usagef("there is no data set %q; `pleat data list` names them", name)
		}
		if err := store.Fetch(ctx, catalogue[i]); err != nil {
			return err
		}
		a.note("%s is in %s", catalogue[i].Name, store.Dir)
	}
	return nil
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
