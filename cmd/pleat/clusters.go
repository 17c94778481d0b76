package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pleat/data/sets"
	"pleat/sequence/protein"
)

// clusterFlags say which chains are homologues, and which are held out.
type clusterFlags struct {
	app  *app
	path string
	fold string
}

func (a *app) addClusterFlags(cmd *cobra.Command) *clusterFlags {
	f := &clusterFlags{app: a}
	cmd.Flags().StringVar(&f.path, "clusters", "", "a `FILE` of homologues: columns id, cluster and optionally fold, or mmseqs2's cluster table")
	return f
}

func (f *clusterFlags) withValidationFold(cmd *cobra.Command) *clusterFlags {
	cmd.Flags().StringVar(&f.fold, "validation-fold", "", "the `FOLD` of --clusters that is held out of training")
	return f
}

// members returns the cluster file's rows, or nil without one.
func (f *clusterFlags) members() (map[string]sets.Membership, error) {
	if f.path == "" {
		if f.fold != "" {
			return nil, usagef("--validation-fold needs --clusters")
		}
		return nil, nil
	}
	return read(f.app, f.path, sets.ReadClusters)
}

// split loads chains, gives each its cluster, and sets the validation fold
// apart. A chain that the cluster file lacks is trained on.
func (f *clusterFlags) split(ctx context.Context, data []string) (train, validation []protein.Chain, err error) {
	members, err := f.members()
	if err != nil {
		return nil, nil, err
	}
	chains, err := f.app.loadChains(ctx, data...)
	if err != nil {
		return nil, nil, err
	}
	if members != nil && !slices.ContainsFunc(chains, func(c protein.Chain) bool { return members[c.ID].Cluster != "" }) {
		return nil, nil, fmt.Errorf("%s lists none of the chains; want their ids under the heading id, beside a column headed cluster", displayName(f.path))
	}
	for _, chain := range chains {
		member, listed := members[chain.ID]
		if listed {
			chain.Cluster = member.Cluster
		}
		if f.fold != "" && member.Fold == f.fold {
			validation = append(validation, chain)
		} else {
			train = append(train, chain)
		}
	}
	if f.fold != "" && validation == nil {
		return nil, nil, fmt.Errorf("%s puts none of the chains in fold %s", f.path, f.fold)
	}
	return train, validation, nil
}
