package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
must have a prediction. Residues whose true state is X are not scored.

TRUTH may also be a PDB, mmCIF or DSSP file, or a folder of them. Its chains are
then aligned to the predictions, and those that have none are left out.`,
		Example: `  pleat predict truth.3line --format 3line | pleat score truth.3line -
  pleat score 1aki.cif lysozyme.ss2`,
		Args: needs(2, -1, "a file of true states and a file of predictions"),
	}
	addReductionFlag(cmd, &scoring.Reduction)
	cmd.Flags().BoolVar(&perChain, "per-chain", false, "give each chain's scores (JSON always does)")
	out := a.addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		truth, fromStructures, err := a.loadTruth(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		predictions, err := a.readPredictions(args[1:]...)
		if err != nil {
			return err
		}
		match := eval.Match
		if fromStructures {
			match = a.matchToStructures
		}
		pairs, err := match(truth, predictions)
		if err != nil {
			return fmt.Errorf("%s against %s: %w", strings.Join(args[1:], ", "), displayName(args[0]), err)
		}
		if slices.ContainsFunc(pairs, func(p eval.Pair) bool {
			return strings.Count(string(p.Predicted), "X") > strings.Count(string(p.Observed), "X")
		}) {
			a.warn("the predictions have X where the truth does not, which counts as wrong; is the truth the first argument?")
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

// readPredictions reads files, and the .ss2, .horiz and .3line files of folders.
// PSIPRED writes both of its formats for each chain, so only one is taken.
func (a *app) readPredictions(paths ...string) ([]protein.Chain, error) {
	var files []string
	for _, path := range paths {
		inside := []string{path}
		entries, _ := os.ReadDir(path) // none, if it is a file
		for _, extension := range []string{".horiz", ".ss2", ".3line"} {
			var matches []string
			for _, entry := range entries {
				if strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".gz"), extension) {
					matches = append(matches, filepath.Join(path, entry.Name()))
				}
			}
			if matches != nil {
				inside = matches
			}
		}
		files = append(files, inside...)
	}
	var all []protein.Chain
	for _, path := range files {
		chains, err := read(a, path, psipred.ReadChains)
		if err != nil {
			return nil, err
		}
		all = append(all, chains...)
	}
	return all, nil
}
