package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/report"
	"pleat/sequence/protein"
	"pleat/vsm/class"
)

func (a *app) newClassCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "class FASTA...",
		Short: "Predict each domain's structural class",
		Long: `Predict SCOP's structural class: all-alpha, all-beta, alpha/beta or alpha+beta.
A class belongs to one globular domain, so split long chains first. The default
gives probabilities. The other methods give distances, of which the least wins.`,
		Example: `  pleat class protein.fasta --plot class.svg
  pleat class proteome.fasta -o classes.tsv
  pleat class protein.fasta --method lpcc --order 8 --data 25pdb`,
		Args: needs(1, -1, "one or more FASTA files, or - for standard input"),
	}
	cmd.Flags().SortFlags = false
	methods := addMethodFlags(a, cmd, analysis.ClassMethods, a.loadDomains)
	tuning := addClassTuningFlags(cmd)
	input := a.addFASTAFlags(cmd)
	out := a.addOutput(cmd).withPlot(cmd, "each class's probability or distance")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *tuning != (analysis.ClassTuning{}) && methods.data == nil {
			return usagef("--rule, --order, --scale and --demean change how a method is fitted; add --data, such as --data astral")
		}
		chosen, err := analysis.ClassMethods.Select(methods.names...)
		if err != nil {
			return err
		}
		if err := checkClassTuning(cmd, *tuning, chosen.Names()...); err != nil {
			return err
		}
		methods.table = tuning.Methods()
		models, err := methods.models(cmd.Context())
		if err != nil {
			return err
		}
		input.paths = paths
		return a.writeClasses(cmd.Context(), models, input, out)
	}
	return cmd
}

func (a *app) writeClasses(ctx context.Context, models []analysis.Named[*class.Model], input analysis.SequenceReader, out *output) error {
	first := &firstSequences{SequenceReader: input}
	err := a.streamSequences(ctx, first, out, report.ClassFrame(out.format), func(dst []byte, seq protein.Sequence) ([]byte, error) {
		calls, err := analysis.CallClasses(models, seq)
		return report.AppendClasses(dst, out.format, calls), err
	})
	if err != nil || out.plotPath == "" {
		return err
	}
	if first.more {
		a.warn(fmt.Sprintf("the plot shows only the first %d sequences", len(first.kept)))
	}
	var shown []analysis.ClassCall
	for _, seq := range first.kept {
		calls, _ := analysis.CallClasses(models, seq) // a failure has been reported
		shown = append(shown, calls...)
	}
	if shown == nil {
		return nil
	}
	return out.plot(func() report.Figure { return report.ClassFigure(shown, len(models)) })
}

const (
	classRules  = "mahalanobis, gaussian, euclidean (the cepstral distance) or logistic"
	classScales = "eiip, oobatake-ooi, their mean, oobm770101 to oobm770105, or several joined by +"
	classDemean = "lpcc, cepstrum, acf: subtract each sequence's mean from its signal"
)

func parseClassName[T class.Rule | class.Scale](text string) (T, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if name == "" {
		return "", errors.New("a name is missing")
	}
	return T(name), nil
}

func addClassTuningFlags(cmd *cobra.Command) *analysis.ClassTuning {
	t := &analysis.ClassTuning{}
	addParsed(cmd, &t.Rule, "rule", "class the features by this `RULE`: "+classRules, parseClassName)
	addParsed(cmd, &t.Order, "order", "lpcc, cepstrum, acf: the `NUMBER` of coefficients (default 4, and 30 for acf)", countUpTo(class.MaxOrder))
	addParsed(cmd, &t.Scale, "scale", "lpcc, cepstrum, acf: the `SCALE`: "+classScales, parseClassName)
	cmd.Flags().BoolVar(&t.Demean, "demean", false, classDemean)
	return t
}

// checkClassTuning refuses settings that are out of range, or that none of the methods reads.
func checkClassTuning(cmd *cobra.Command, tuning analysis.ClassTuning, methods ...string) error {
	spectral := false
	for _, method := range methods {
		options := tuning.Options(method, 0)
		if err := options.Check(); err != nil {
			return usageError{err}
		}
		spectral = spectral || options.Features.Spectral()
	}
	if changed := cmd.Flags().Changed; !spectral && (changed("order") || changed("scale") || changed("demean")) {
		return usagef("--order, --scale and --demean need --method lpcc, cepstrum or acf")
	}
	return nil
}

func (a *app) loadDomains(ctx context.Context, names ...string) ([]class.Domain, error) {
	store, err := a.store()
	if err != nil {
		return nil, err
	}
	return store.Domains(ctx, names...)
}
