package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"pleat/hmm"
	"pleat/internal/analysis"
	"pleat/internal/report"
)

func (a *app) newHMMSampleCommand() *cobra.Command {
	var count, length int
	cmd := &cobra.Command{
		Use: "sample MODEL", Short: "Make up labelled sequences from a model",
		Long: `Draw random sequences from a model, with the labels that emitted them. The same
--seed gives the same sequences. The 3line format can be trained on.`,
		Example: "  pleat hmm sample trained.yaml --count 100 --length 250 -o simulated.3line",
		Args:    needs(1, 1, "a model"),
	}
	cmd.Flags().IntVarP(&count, "count", "n", 1, "how many sequences")
	cmd.Flags().IntVar(&length, "length", 0, "residues in each (default: until the path takes an arc to end, or 300 if there is none)")
	out := a.addOutput(cmd, report.ThreeLine, report.HMMFASTA)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if count < 1 || cmd.Flags().Changed("length") && length < 1 {
			return usagef("--count and --length must be 1 or more")
		}
		if extension := filepath.Ext(strings.TrimSuffix(out.path, ".gz")); !cmd.Flags().Changed("format") && (extension == ".fa" || extension == ".faa") {
			out.format = report.HMMFASTA
		}
		model, err := a.readHMM(args[0])
		if err != nil {
			return err
		}
		sampler, err := model.NewSampler(length)
		if errors.Is(err, hmm.ErrNoEnd) {
			const typicalProtein = 300
			sampler, err = model.NewSampler(typicalProtein)
		}
		if err != nil {
			return err
		}
		records, random := report.HMMSamples(out.format, model), rand.New(rand.NewPCG(a.seed, 0))
		body := func(w io.Writer) (err error) {
			for k := 1; k <= count && err == nil; k++ {
				var sample analysis.HMMDecoding
				sample.ID = fmt.Sprint("simulated", k)
				if sample.Residues, sample.Path, err = sampler.Draw(random); err == nil {
					_, err = w.Write(records.Append(nil, sample))
				}
				err = errors.Join(err, cmd.Context().Err())
			}
			return err
		}
		return out.write(func(w io.Writer) error { return records.Frame().Write(w, body) })
	}
	return cmd
}
