package main

import "github.com/spf13/cobra"

func (a *app) newCDCommand() *cobra.Command {
	group := newGroup("cd", "Work with circular dichroism spectra")
	group.AddCommand(a.newEstimateCommand(), a.newConvertCommand(), a.newMeltCommand(), a.newSimulateCommand())
	return group
}
