package main

import (
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
)

func (a *app) newRootCommand() *cobra.Command {
	root := newGroup("pleat", "Protein secondary structure from circular dichroism and from sequence")
	root.Example = `  pleat compare --cd sample.txt --concentration 0.2mg/ml --path-length 1mm --sequence protein.fasta
  pleat predict proteome.fasta --format 3line`
	root.SilenceErrors, root.SilenceUsage = true, true
	flags := root.PersistentFlags()
	flags.IntVar(&a.threads, "threads", runtime.GOMAXPROCS(0), "processors to use; results are the same for any number")
	flags.Uint64Var(&a.seed, "seed", 1, "seed for everything random")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "print no warnings or progress")

	addCommands(root, "Analyse a protein:", a.newCompareCommand(), a.newServeCommand(), a.newCDCommand(), a.newPredictCommand(),
		a.newMembraneCommand(), a.newClassCommand(), a.newSegmentsCommand(), a.newAssignCommand())
	addCommands(root, "Explore:", a.newModesCommand(), a.newHMMCommand())
	addCommands(root, "Fit and judge methods:", a.newScoreCommand(), a.newBenchCommand(), a.newTrainCommand(), a.newDataCommand())
	root.AddCommand(a.newVersionCommand())
	root.Version = analysis.Version()
	takeOnce(root)
	return root
}

func addCommands(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// newGroup returns a command that only holds others.
func newGroup(name, short string) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Args: cobra.ArbitraryArgs, SuggestionsMinimumDistance: 2,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				cmd.SetOut(cmd.ErrOrStderr())
				_ = cmd.Help() // it never fails
				return usagef("a command is needed")
			}
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return usagef("unknown command %q; did you mean %q?", args[0], near[0])
			}
			var names []string
			for _, command := range cmd.Commands() {
				names = append(names, command.Name())
			}
			return usagef("unknown command %q; use one of %s", args[0], strings.Join(names, ", "))
		},
	}
}
