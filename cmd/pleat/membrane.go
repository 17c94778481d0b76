package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"pleat/hmm/membrane"
	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence/protein"
)

type membraneCommand struct {
	*app
	input   *fastaFiles
	methods *methodFlags[membrane.Chain, membrane.Predictor]
	out     *output
}

func (a *app) newMembraneCommand() *cobra.Command {
	c := &membraneCommand{app: a}
	cmd := &cobra.Command{
		Use:   "membrane FASTA...",
		Short: "Predict membrane helices, sides, signal peptides and barrels",
		Long: `Predict each protein's topology: inside (I, the cytoplasm), outside (O), membrane
helix (M), signal peptide (S), and for a barrel strand (B) and periplasm (P). Its class
is GLOB, SP, TM, SP+TM or BETA, and its confidence is the probability that the whole
topology is right. Give whole precursors: a signal peptide is sought only at the start.

The format tsv has a row for each protein, and posteriors one for each residue. 3line
and deeptmhmm-gff3 are DeepTMHMM's layouts; gff3 is true GFF3.`,
		Example: `  pleat membrane protein.fasta --plot topology.svg
  pleat membrane proteome.fasta.gz -o topologies.tsv
  pleat membrane proteome.fasta --format tmhmm-short`,
		Args: needs(1, -1, "one or more FASTA files, or - for standard input"),
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().SortFlags = false
	c.methods = addMethodFlags(a, cmd, analysis.MembraneMethods, a.loadTopologies)
	c.input = a.addFASTAFlags(cmd)
	c.out = a.addOutput(cmd, report.Posteriors, report.ThreeLine, report.GFF3, report.DeepTMHMMGFF3,
		report.TMHMMShort, report.TMHMMLong, report.PhobiusShort, report.PhobiusLong).withPlot(cmd, "each topology and its probabilities")
	return cmd
}

func (a *app) loadTopologies(ctx context.Context, names ...string) ([]membrane.Chain, error) {
	store, err := a.store()
	if err != nil {
		return nil, err
	}
	return store.Topologies(ctx, names...)
}

func (c *membraneCommand) run(ctx context.Context, paths []string) error {
	models, err := c.methods.models(ctx)
	if err != nil {
		return err
	}
	if len(models) > 1 && !report.HoldsSeveralTopologies(c.out.format) {
		return usagef("%s holds one method's answer; use table, tsv, json, posteriors or gff3", c.out.format)
	}
	for _, m := range models {
		c.warnUnexplained(m.Name, m.Model.Unexplained())
	}
	c.input.paths = paths
	first := &firstSequences{SequenceReader: c.input}
	err = c.streamSequences(ctx, first, c.out, report.TopologyFrame(c.out.format), func(dst []byte, seq protein.Sequence) ([]byte, error) {
		topologies, err := analysis.PredictTopologies(models, seq)
		return report.AppendTopologies(dst, c.out.format, topologies...), err
	})
	if err != nil {
		return err
	}
	if c.out.plotPath != "" && first.more {
		c.warn(fmt.Sprintf("the plot shows only the first %d sequences", len(first.kept)))
	}
	return c.out.plot(func() report.Figure {
		var all []analysis.ChainTopology
		for _, seq := range first.kept {
			topologies, _ := analysis.PredictTopologies(models, seq) // a failure was reported above
			all = append(all, topologies...)
		}
		return report.TopologyFigure(all...)
	})
}
