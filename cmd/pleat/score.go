package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"pleat/eval"
	"pleat/internal/report"
	"pleat/sequence/protein"
	"pleat/sequence/psipred"
)

func (a *app) newScoreCommand() *cobra.Command {
	var (
		scoring  eval.Scoring
		perChain bool
	)
	cmd := &cobra.Command{
		Use:   "score TRUTH PREDICTION...",
		Short: "Score predicted states: Q3, Q8, SOV99 and SOV_refine",
		Long: `Score predictions against the true states, pooled over chains and per class.

TRUTH is a 3line file or a data set's name; predictions are 3line, .ss2 or .horiz.
Chains are matched by id (by sequence if a file has none), and each true chain
must have a prediction. Residues whose true state is X are not scored.`,
		Example: `  pleat predict truth.3line --format 3line | pleat score truth.3line -`,
		Args:    needs(2, -1, "a file of true states and a file of predictions"),
	}
	addReductionFlag(cmd, &scoring.Reduction)
	cmd.Flags().BoolVar(&perChain, "per-chain", false, "give each chain's scores (JSON always does)")
	out := a.addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		truth, err := a.loadChains(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		predictions, err := a.readPredictions(args[1:])
		if err != nil {
			return err
		}
		pairs, err := eval.Match(truth, predictions)
		if err != nil {
			return fmt.Errorf("%s against %s: %w", displayName(args[1]), displayName(args[0]), err)
		}
		scores, err := scoring.Score(pairs)
		if err != nil {
			return fmt.Errorf("%s: %w", displayName(args[0]), err)
		}
		return out.write(func(w io.Writer) error { return report.WriteScores(w, out.format, scores, perChain) })
	}
	return cmd
}

func addReductionFlag(cmd *cobra.Command, reduction *protein.Reduction) {
	addParsed(cmd, reduction, "reduction", "the `RULE` from eight states to three: standard (HGI, EB; default), jpred (H, EB), casp (HG, EB) or strict (H, E)", protein.ParseReduction)
}

func (a *app) readPredictions(paths []string) ([]protein.Chain, error) {
	var all []protein.Chain
	for _, path := range paths {
		chains, err := read(a, path, psipred.ReadChains)
		if err != nil {
			return nil, err
		}
		all = append(all, chains...)
	}
	return all, nil
}
