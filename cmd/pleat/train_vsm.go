package main

import (
	"context"
	"encoding"
	"strings"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
	"pleat/vsm/class"
)

func (a *app) newTrainVSMCommands() []*cobra.Command {
	return []*cobra.Command{a.newTrainClassCommand(""), a.newTrainClassCommand(string(class.LPCC)), a.newTrainSegmentsCommand()}
}

// newTrainClassCommand returns the trainer of one class method, or with no name, of any.
func (a *app) newTrainClassCommand(method string) *cobra.Command {
	var (
		cmd      *cobra.Command
		tuning   *analysis.ClassTuning
		excluded []string
	)
	name, short := method, "Fit the cepstral method for the structural class"
	if method == "" {
		name, short = "class", "Fit a method for the structural class"
	}
	cmd = a.newTrainer(name, short, func(ctx context.Context, data []string) (encoding.BinaryMarshaler, error) {
		chosen, err := oneMethod(analysis.ClassMethods, method)
		if err != nil {
			return nil, err
		}
		if err := checkClassTuning(cmd, *tuning, chosen.Name); err != nil {
			return nil, err
		}
		domains, err := a.loadUnrelatedDomains(ctx, data, excluded)
		if err != nil {
			return nil, err
		}
		return tuning.Options(chosen.Name, a.threads).Fit(ctx, domains)
	})
	cmd.Long = short + `.
Your own data are FASTA with headers such as ">name all-alpha" or ">name a.1.1.2",
or a table with the headings id, sequence and class.`
	if method == "" {
		cmd.Flags().StringVar(&method, "method", analysis.ClassMethods[0].Name, "the method's `NAME`")
		cmd.Long += "\n\nMethods:\n" + listMethods(analysis.ClassMethods)
	}
	cmd.Flags().StringArrayVar(&excluded, "exclude", nil, "leave out the copies and homologues of this test `SET`")
	tuning = addClassTuningFlags(cmd)
	return cmd
}

func (a *app) loadUnrelatedDomains(ctx context.Context, data, excluded []string) ([]class.Domain, error) {
	domains, err := a.loadDomains(ctx, data...)
	if err != nil || excluded == nil {
		return domains, err
	}
	tests, err := a.loadDomains(ctx, excluded...)
	if err != nil {
		return nil, err
	}
	kept, err := analysis.UnrelatedDomains(ctx, domains, tests, a.threads)
	if err == nil {
		a.note("left out %d of %d domains", len(domains)-len(kept), len(domains))
	}
	return kept, err
}

func (a *app) newTrainSegmentsCommand() *cobra.Command {
	var (
		cmd      *cobra.Command
		flags    *segmentTuningFlags
		names    []string
		clusters *clusterFlags
		settings analysis.Settings
	)
	cmd = a.newTrainer("segments", "Fit a method that calls whole segments", func(ctx context.Context, data []string) (encoding.BinaryMarshaler, error) {
		tuning, err := flags.first()
		if err != nil {
			return nil, err
		}
		method, err := oneMethod(tuning.Methods(), impliedSegmentMethods(cmd, names)...)
		if err != nil {
			return nil, err
		}
		if err := checkSegmentFlags(cmd, []string{method.Name}); err != nil {
			return nil, err
		}
		chains, heldOut, err := clusters.split(ctx, data)
		if err != nil {
			return nil, err
		} else if heldOut != nil {
			chains = heldOut
		}
		return method.Fit(ctx, chains, settings)
	})
	cmd.Long = cmd.Short + ". A model of vsm or lsa holds the segments themselves.\n\nMethods:\n" + listMethods(analysis.SegmentMethods)
	cmd.Flags().StringSliceVar(&names, "method", nil, "the method's `NAME` (default "+analysis.SegmentMethods[0].Name+")")
	flags = a.addSegmentTuningFlags(cmd, false)
	addSegmentReductionFlag(cmd, &settings.Reduction)
	clusters = a.addClusterFlags(cmd).withValidationFold(cmd)
	cmd.Flag("validation-fold").Usage = "learn only from this `FOLD` of --clusters, which the network was not trained on"
	return cmd
}

func addWindowRankFlag(cmd *cobra.Command, rank *int) {
	addParsed(cmd, rank, "rank", "lsa: the `NUMBER` of latent dimensions (default: all 20)", countUpTo(len(protein.AminoAcids)))
}

func oneMethod[S, M any](table analysis.Methods[S, M], names ...string) (method analysis.Method[S, M], err error) {
	chosen, err := table.Select(names...)
	if err != nil {
		return method, err
	} else if len(chosen) > 1 {
		return method, usagef("a model file holds one method; use one of %s", strings.Join(table.Names(), ", "))
	}
	return chosen[0], nil
}
